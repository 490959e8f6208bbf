// The plans of recent hints, in a file, so that hints finish even if each is asked by a new process. Tables are not kept.

import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";

const PLANS = "recent-plans";

const file = () => join(process.env.JIUGONG_CACHE || join(homedir(), ".cache", "jiugong"), "node-plans");

/** @returns {Promise<[string, Uint8Array][]>} */
export async function load() {
  try {
    return [[PLANS, await readFile(file())]];
  } catch {
    return [];
  }
}

/**
 * It is done before the hint is answered, since the process may then exit.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function save(name, bytes) {
  if (name !== PLANS) return;
  try {
    const partial = `${file()}.${process.pid}`;
    mkdirSync(dirname(partial), { recursive: true });
    writeFileSync(partial, bytes);
    renameSync(partial, file());
  } catch {
    // Without a folder to write in, the plans last as long as the process.
  }
}
