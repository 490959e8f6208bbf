// Where a browser gets the WebAssembly modules and the workers. The static site has its own version of this file.

import { unpack } from "./unpack.js";

/** @param {string} script */
const addressOf = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/**
 * A page's Content-Security-Policy may forbid it, and only trying tells.
 * @returns {Promise<boolean>}
 */
async function canStartWorkerFromText() {
  const address = addressOf("postMessage(0); close();");
  try {
    await new Promise((resolve, reject) => {
      const worker = new Worker(address);
      worker.onmessage = resolve;
      worker.onerror = reject;
    });
    return true;
  } catch {
    return false;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {import("./pool.js").Part} part
 * @returns {Promise<{ bytes: ArrayBuffer, startWorker: () => Worker }>}
 */
export async function loadParts(part) {
  const { BROWSER_WORKER } = await import("./embedded.js");
  const [bytes, isTextAllowed] = await Promise.all([unpack(part), canStartWorkerFromText()]);
  if (isTextAllowed) {
    const address = addressOf(BROWSER_WORKER);
    return { bytes, startWorker: () => new Worker(address) };
  }
  // Some bundlers, such as Vite, know this form and bring the file along. Others leave no address to find it from.
  if (!import.meta.url) throw new Error("jiugong needs worker-src blob: in this page's Content-Security-Policy");
  return { bytes, startWorker: () => new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" }) };
}
