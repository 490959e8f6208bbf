// The routes of `jiugong serve`. Aborting a request closes its connection, which ends the search.

/** @type {import("./transport.types.js").Transport} */
export const transport = {
  failure: "unreachable",

  limits: async () => (await fetch("api/v1/limits")).json(),

  async send(route, fields, { signal, onProgress }) {
    const headers = {
      "Content-Type": "application/json",
      Accept: onProgress ? "application/x-ndjson" : "application/json",
    };
    const response = await fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(fields), signal });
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
