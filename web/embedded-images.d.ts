// build.js writes embedded-images.js. It is apart from embedded.js so that only those who read an image load it.

/** The WebAssembly module that reads images, as gzip in base64. */
export const MODULE: string;
