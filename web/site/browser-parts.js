// In the static site this takes the place of the package's browser-parts.js. Nothing bundles the site, so the modules
// and the worker are plain files, which are smaller.

const FILES = { solver: "./jiugong_wasm_bg.wasm", images: "./jiugong_image_wasm_bg.wasm" };

/**
 * @param {import("./pool.js").Part} part
 * @returns {Promise<{ bytes: ArrayBuffer, startWorker: () => Worker }>}
 */
export async function loadParts(part) {
  const response = await fetch(new URL(FILES[part], import.meta.url));
  if (!response.ok) throw new Error(`${response.url} was not found`);
  const startWorker = () => new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  return { bytes: await response.arrayBuffer(), startWorker };
}
