/**
 * @param {string} text gzip in base64
 * @returns {Promise<ArrayBuffer>}
 */
export function unpack(text) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < packed.length; index++) packed[index] = binary.charCodeAt(index);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
