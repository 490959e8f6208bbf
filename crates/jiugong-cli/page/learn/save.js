// Buttons that save a table or a picture. The routes draw it; a PNG is made here from their SVG.

import { html, onPress } from "../dom.js";
import { watched } from "../work.js";

/** Each with the routes' format, and the file's extension and type. */
const KINDS = {
  Markdown: ["markdown", "md", "text/markdown"],
  CSV: ["csv", "csv", "text/csv"],
  SVG: ["svg", "svg", "image/svg+xml"],
  PNG: ["svg", "png", "image/svg+xml"],
};
/** The largest canvas that phones allow. */
const MAX_PIXELS = 16e6;
const MAX_SIDE = 16_000;

/** @param {string} text */
export function svgAddress(text) {
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}

/**
 * @param {string} text
 * @returns {Promise<Blob>}
 */
async function png(text) {
  const image = Object.assign(new Image(), { src: svgAddress(text) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: scale * width, height: scale * height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))));
}

/**
 * @param {HTMLElement} host
 * @param {[string, string]} names of the table and of the picture: each is a key of the words, and a file's name
 * @param {(format: string, signal: AbortSignal) => Promise<{ text?: string }>} draw
 */
export function offerFiles(host, names, draw) {
  const buttons = Object.entries(KINDS).map(([label, [format, extension, type]]) => {
    const button = html("button", { class: `save-${extension}` }, label);
    const download = `${names[Number(format === "svg")]}.${extension}`;
    onPress(button, () =>
      watched(download, async (signal) => {
        const { text = "" } = await draw(format, signal);
        const href = URL.createObjectURL(extension === "png" ? await png(text) : new Blob([text], { type }));
        html("a", { href, download }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      }),
    );
    return button;
  });
  const groups = names.map((name, index) => {
    const id = `save-${name}`;
    const title = html("span", { id, class: "note", "data-text": id });
    const group = { class: "row", role: "group", "aria-labelledby": id };
    return html("div", group, title, ...buttons.slice(2 * index, 2 * index + 2));
  });
  host.prepend(...groups);
}
