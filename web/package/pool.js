// Runs requests on workers. A page without special headers shares no memory with them, so a search cannot be told to
// stop: its worker is ended instead. The tables are therefore kept here, and handed to each new worker.

/** @import { Progress, Watch } from "./index.js" */
/** @import { FromWorker, ToWorker } from "./worker.js" */

/** @typedef {"solver" | "images"} Part each is a WebAssembly module, with a pool of its own */
/**
 * @template Table
 * @typedef {object} Thread
 * @property {(message: ToWorker<Table>) => void} post
 * @property {() => void} end
 * @property {(isBusy: boolean) => void} [hold] lets the process exit while the thread is idle
 */
/**
 * @template Table
 * @typedef {(hear: (message: FromWorker<Table>) => void, fail: (error: Error) => void) => Thread<Table>} Spawn
 */
/**
 * @template Table
 * @typedef {object} Platform
 * @property {number} memory bytes for each worker
 * @property {(part: Part) => Promise<{ bytes: BufferSource, spawn: Spawn<Table> }>} load gets the module and the workers' code
 * @property {{ load: () => Promise<[string, Table][]>, save: (name: string, table: Table) => void }} [store]
 */
/**
 * @typedef {object} Job
 * @property {string} route
 * @property {string} body
 * @property {Watch} watch
 * @property {(answer: string) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {boolean} [isDropped] its promise is rejected, though its worker may not have ended yet
 */
/**
 * @template Table
 * @typedef {{ thread: Thread<Table>, job?: Job, timer?: ReturnType<typeof setTimeout> }} Runner
 */

/** With two, a hint need not wait for a long search. */
const MAX_WORKERS = 2;
/** Milliseconds in which cancelled work may end by itself, which saves starting another worker. */
const GRACE = 300;
/** A module's memory never shrinks, so a worker that has been idle for this many milliseconds is ended. */
const IDLE_TIME = 30_000;
/** So is one whose memory has grown to this share of its limit. */
const WORN_SHARE = 0.5;

/** @template Table */
export class Pool {
  #part;
  #platform;
  /** @type {Promise<{ module: WebAssembly.Module, spawn: Spawn<Table> }> | undefined} */
  #loading;
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {Set<Runner<Table>>} */
  #runners = new Set();
  /** @type {Set<Job>} in order */
  #waiting = new Set();

  /**
   * @param {Part} part
   * @param {Platform<Table>} platform
   */
  constructor(part, platform) {
    this.#part = part;
    this.#platform = platform;
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {Watch} watch
   * @returns {Promise<string>}
   */
  ask(route, body, watch) {
    let cancel = () => {};
    return new Promise((resolve, reject) => {
      watch.signal?.throwIfAborted();
      const job = { route, body, watch, resolve, reject };
      cancel = () => this.#drop(job, watch.signal?.reason);
      watch.signal?.addEventListener("abort", cancel);
      this.#waiting.add(job);
      this.#dispatch();
    }).finally(() => watch.signal?.removeEventListener("abort", cancel));
  }

  async #load() {
    const { load, store } = this.#platform;
    const [{ bytes, spawn }, tables] = await Promise.all([load(this.#part), store?.load()]);
    this.#tables = new Map(tables);
    return { module: await WebAssembly.compile(bytes), spawn };
  }

  async #dispatch() {
    try {
      const { module, spawn } = await (this.#loading ??= this.#load());
      for (const job of this.#waiting) {
        const idle = [...this.#runners].find((runner) => !runner.job);
        const runner = idle ?? (this.#runners.size < MAX_WORKERS ? this.#spawn(module, spawn) : undefined);
        if (!runner) return;
        this.#waiting.delete(job);
        this.#assign(runner, job);
        runner.thread.post({ route: job.route, body: job.body });
      }
    } catch (error) {
      // The next request tries again.
      this.#loading = undefined;
      for (const job of this.#waiting) this.#drop(job, error);
    }
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Spawn<Table>} spawn
   */
  #spawn(module, spawn) {
    /** @type {Runner<Table>} */
    const runner = {
      thread: spawn(
        (message) => this.#hear(runner, message),
        (error) => {
          runner.job?.reject(error);
          this.#end(runner);
        },
      ),
    };
    this.#runners.add(runner);
    runner.thread.post({ part: this.#part, module, memory: this.#platform.memory, tables: this.#tables });
    return runner;
  }

  /**
   * @param {Runner<Table>} runner
   * @param {FromWorker<Table>} message
   */
  #hear(runner, message) {
    const { job } = runner;
    if ("table" in message) {
      this.#tables.set(message.name, message.table);
      this.#platform.store?.save(message.name, message.table);
      for (const other of this.#runners) if (other !== runner) other.thread.post(message);
    } else if ("answer" in message) {
      job?.resolve(message.answer);
      this.#assign(runner, undefined);
      // The next search may not fit in the holes that this one has left.
      if (message.bytes > this.#platform.memory * WORN_SHARE) this.#end(runner);
      else this.#dispatch();
    } else if (job && !job.isDropped) {
      this.#report(job, message.progress);
    }
  }

  /**
   * The caller's error belongs to the request. Thrown from a worker's event, it would end a Node process.
   * @param {Job} job
   * @param {Progress} progress
   */
  async #report(job, progress) {
    try {
      await job.watch.onProgress?.(progress);
    } catch (error) {
      this.#drop(job, error);
    }
  }

  /**
   * @param {Runner<Table>} runner
   * @param {Job | undefined} job
   */
  #assign(runner, job) {
    clearTimeout(runner.timer);
    runner.job = job;
    runner.thread.hold?.(job !== undefined);
    if (!job) this.#endAfter(runner, IDLE_TIME);
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #drop(job, reason) {
    if (job.isDropped) return;
    job.isDropped = true;
    job.reject(reason);
    this.#waiting.delete(job);
    for (const runner of this.#runners) if (runner.job === job) this.#endAfter(runner, GRACE);
  }

  /**
   * @param {Runner<Table>} runner
   * @param {number} milliseconds
   */
  #endAfter(runner, milliseconds) {
    runner.timer = setTimeout(() => this.#end(runner), milliseconds);
    // Only Node's timers have this.
    runner.timer.unref?.();
  }

  /** @param {Runner<Table>} runner */
  #end(runner) {
    clearTimeout(runner.timer);
    this.#runners.delete(runner);
    runner.thread.end();
    this.#dispatch();
  }
}
