// Images in requests: telling them from lists of cells, and putting the boards that they show in their place.

/** @import { ImageFile, ReadRecord } from "./index.js" */
/** @typedef {Record<string, unknown>} Fields */

/** How PNG, JPEG and WebP files begin, with a character for each byte. */
const SIGNATURE = /^(\x89PNG\r\n|\xff\xd8\xff|RIFF.{4}WEBP)/s;
const SIGNATURE_BYTES = 12;
/** A call takes only so many arguments. */
const CHUNK = 8192;

/**
 * @param {unknown} value
 * @returns {value is ImageFile}
 */
const isBytes = (value) => value instanceof Uint8Array || value instanceof ArrayBuffer || value instanceof Blob;

/**
 * A Uint8Array may also be a list of cells.
 * @param {unknown} value
 */
function isImage(value) {
  if (!(value instanceof Uint8Array)) return isBytes(value);
  return SIGNATURE.test(String.fromCharCode(...value.subarray(0, SIGNATURE_BYTES)));
}

/**
 * @param {string} name
 * @param {unknown} file
 */
async function base64(name, file) {
  if (file === undefined || file === null) return undefined;
  if (!isBytes(file)) throw new TypeError(`${name} takes a file's bytes: a Uint8Array, an ArrayBuffer or a Blob`);
  const bytes = new Uint8Array(file instanceof Blob ? await file.arrayBuffer() : file);
  let binary = "";
  for (let from = 0; from < bytes.length; from += CHUNK)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(from, from + CHUNK));
  return btoa(binary);
}

/**
 * A request as the `image` route takes it.
 * @param {Fields} request
 */
export async function encoded(request) {
  return { ...request, image: await base64("image", request.image), picture: await base64("picture", request.picture) };
}

/** @param {Fields} request */
export function hasImages({ start, goal }) {
  return isImage(start) || isImage(goal) || (Array.isArray(goal) && goal.some(isImage));
}

/**
 * Rows show their shape, so a goal of another shape than the start is refused.
 * @param {ReadRecord} record
 */
function rowsOf({ size, start }) {
  const [width, height] = size.split("x").map(Number);
  return Array.from({ length: height }, (_, row) => start.slice(row * width, (row + 1) * width));
}

/**
 * The request with boards in place of its images. Nobody will check them, so none may be in doubt.
 * @param {Fields} request
 * @param {(request: Fields) => Promise<ReadRecord>} readImage
 */
export async function withImagesRead({ picture, ...request }, readImage) {
  const { start, goal, size, lang } = request;
  const read = (/** @type {unknown} */ image) => readImage({ image, picture, size, lang, strict: true });
  const boardOf = async (/** @type {unknown} */ board) => (isImage(board) ? rowsOf(await read(board)) : board);
  request.goal = await (Array.isArray(goal) ? Promise.all(goal.map(boardOf)) : boardOf(goal));
  if (!isImage(start)) return request;
  const seen = await read(start);
  return { ...request, start: seen.start, size: seen.size, goal: request.goal ?? seen.goal };
}
