/**
 * Loads one of the embedded WebAssembly modules in a browser.
 * @param {import("./pool.js").Part} part
 * @returns {Promise<ArrayBuffer>}
 */
export async function unpack(part) {
  const { MODULE } = await (part === "images" ? import("./embedded-images.js") : import("./embedded.js"));
  const binary = atob(MODULE);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < packed.length; index++) packed[index] = binary.charCodeAt(index);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
