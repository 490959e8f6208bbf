// The plainest of static hosts: it has the files in a subfolder, and sends no header but the type of text, unless it is given more.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function host(folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname.slice(PATH.length) || "index.html");
    const body = pathname.startsWith(PATH) && (await readFile(file).catch(() => undefined));
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...headers });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, stop };
}
