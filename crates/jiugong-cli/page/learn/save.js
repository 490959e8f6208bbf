// Buttons that save a table or a picture. The routes draw it; its settings are added here, and a PNG is made of the SVG.

import { html, onPress, svg } from "../dom.js";
import { words } from "../language.js";
import { watched } from "../work.js";

/** @import { Fact } from "./facts.js" */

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
/** Of a picture's caption, in pixels. */
const FONT_SIZE = 13;
const LINE_HEIGHT = 19;
const MARGIN = 16;
const BYTE_ORDER_MARK = "\uFEFF";

/** @param {string} text */
export function svgAddress(text) {
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}

/**
 * @param {string} text
 * @param {Fact[]} facts
 */
function withList(text, facts) {
  const lines = facts.map((fact) => `- ${words.fact(...fact).replaceAll("*", "\\*")}\n`);
  return `${lines.join("")}\n${text}`;
}

/**
 * A spreadsheet would take a board that begins with a wall for a formula. The apostrophe marks it as text.
 * @param {string} text
 */
function csvField(text) {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}

/**
 * A column for each fact, so that the file is still one table.
 * @param {string} text
 * @param {Fact[]} facts
 */
function withColumns(text, facts) {
  const [header, ...rows] = text.replace(BYTE_ORDER_MARK, "").trimEnd().split("\n");
  const more = (/** @type {0 | 1} */ part) => facts.map((fact) => `,${csvField(fact[part])}`).join("");
  const table = [header + more(0), ...rows.map((row) => row + more(1)), ""].join("\n");
  // Without the mark, Excel takes Chinese for another encoding.
  return /^\p{ASCII}*$/u.test(table) ? table : BYTE_ORDER_MARK + table;
}

/**
 * @param {string} text
 * @param {Fact[]} facts
 */
function withCaption(text, facts) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const lines = facts.map((fact) => words.fact(...fact));
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `${FONT_SIZE}px sans-serif`;
  const top = Number(picture.getAttribute("height"));
  const widths = lines.map((line) => Math.ceil(ruler.measureText(line).width) + 3 * MARGIN);
  const width = Math.max(Number(picture.getAttribute("width")), ...widths);
  const height = top + lines.length * LINE_HEIGHT + MARGIN;
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const element of [picture, picture.querySelector("rect")]) {
    element?.setAttribute("width", String(width));
    element?.setAttribute("height", String(height));
  }
  const place = (/** @type {number} */ index) => ({ x: MARGIN, y: top + (index + 1) * LINE_HEIGHT });
  const caption = lines.map((line, index) => svg("text", place(index), line));
  picture.append(svg("g", { "text-anchor": "start", "font-size": FONT_SIZE }, ...caption));
  return new XMLSerializer().serializeToString(picture);
}

/** @type {Record<string, (text: string, facts: Fact[]) => string>} by format */
const WITH_FACTS = { markdown: withList, csv: withColumns, svg: withCaption };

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
 * @param {(format: string, signal: AbortSignal) => Promise<{ text?: string }>} draw the result that is shown
 * @param {() => Fact[]} factsOf that result
 */
export function offerFiles(host, names, draw, factsOf) {
  const buttons = Object.entries(KINDS).map(([label, [format, extension, type]]) => {
    const button = html("button", { class: `save-${extension}` }, label);
    const download = `${names[Number(format === "svg")]}.${extension}`;
    onPress(button, () =>
      watched(download, async (signal) => {
        const facts = factsOf();
        const text = WITH_FACTS[format]((await draw(format, signal)).text ?? "", facts);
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
