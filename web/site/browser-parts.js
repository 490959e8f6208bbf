// In the static site this takes the place of the package's browser-parts.js. Nothing bundles the site, so the module
// and the worker are plain files, which are smaller.

/** @returns {Promise<{ bytes: ArrayBuffer, startWorker: () => Worker }>} */
export async function loadParts() {
  const response = await fetch(new URL("./jiugong_wasm_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} was not found`);
  const startWorker = () => new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  return { bytes: await response.arrayBuffer(), startWorker };
}
