// Decoding, cropping and scaling images. The browser does it, so it also turns a photo upright and reads any format
// that it knows.

/** @typedef {[number, number][]} Corners clockwise from the top left, as shares of an image's sides */

const JPEG_QUALITY = 0.9;

/**
 * A rectangle about an image's centre.
 * @param {number} across its share of the width
 * @param {number} down its share of the height
 * @returns {Corners}
 */
export function centred(across, down) {
  const left = (1 - across) / 2;
  const top = (1 - down) / 2;
  return [
    [left, top],
    [1 - left, top],
    [1 - left, 1 - top],
    [left, 1 - top],
  ];
}

/** @param {Blob | string} source a file, or an address */
export async function decoded(source) {
  const address = source instanceof Blob ? URL.createObjectURL(source) : source;
  const image = Object.assign(new Image(), { src: address });
  try {
    await image.decode();
    return image;
  } finally {
    if (source instanceof Blob) URL.revokeObjectURL(address);
  }
}

/**
 * @param {HTMLImageElement | HTMLCanvasElement} image
 * @param {number} maxPixels
 * @param {Corners} crop a rectangle
 */
export function drawn(image, maxPixels, crop = centred(1, 1)) {
  const [[left, top], , [right, bottom]] = crop;
  const width = (right - left) * image.width;
  const height = (bottom - top) * image.height;
  const scale = Math.min(1, Math.sqrt(maxPixels / (width * height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(scale * width));
  canvas.height = Math.max(1, Math.round(scale * height));
  // This keeps the canvas off the graphics card, from which it would only be read back.
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, left * image.width, top * image.height, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * A PNG file, since JPEG would blur small digits.
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export function fileOf(canvas) {
  return new Promise((resolve, reject) =>
    canvas.toBlob((file) => (file ? resolve(file) : reject(new Error("the image could not be encoded")))),
  );
}

/**
 * A JPEG as a `data:` address, which is small enough for the tab's storage.
 * @param {HTMLCanvasElement} canvas
 */
export function addressOf(canvas) {
  return canvas.toDataURL("image/jpeg", JPEG_QUALITY);
}
