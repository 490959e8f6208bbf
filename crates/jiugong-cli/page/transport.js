// The routes of `jiugong serve`. Aborting a request closes its connection, which ends the search.

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {object} fields */
async function bodyOf(fields) {
  const entries = Object.entries(fields);
  for (const entry of entries) if (entry[1] instanceof Blob) entry[1] = await base64(entry[1]);
  return JSON.stringify(Object.fromEntries(entries));
}

/** @type {import("./transport.types.js").Transport} */
export const transport = {
  failure: "unreachable",

  limits: async () => (await fetch("api/v1/limits")).json(),

  async send(route, fields, { signal, onProgress }) {
    const headers = {
      "Content-Type": "application/json",
      Accept: onProgress ? "application/x-ndjson" : "application/json",
    };
    const response = await fetch(`api/v1/${route}`, { method: "POST", headers, body: await bodyOf(fields), signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let piece; (piece = await reader?.read()) && !piece.done;) {
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const record of lines.map((line) => JSON.parse(line))) {
        signal?.throwIfAborted();
        if (!record.progress) return { ...record, isBusy: response.status === 503 };
        onProgress?.(record.progress);
      }
    }
    throw new TypeError("the answer was cut short");
  },
};
