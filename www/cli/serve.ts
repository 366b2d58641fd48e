import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { pathOfFile, SAVES_PATH, WATCH_QUERY } from "../engine/watched.js";
import { Refusal } from "../library.js";
import { readBytes } from "./input.js";
import { printable } from "./text.js";
import { watch, type Snapshot } from "./watching.js";

const DEFAULT_PORT = 8080;
/** Where links lead, unless they are given a base. */
export const DEFAULT_BASE = `http://127.0.0.1:${DEFAULT_PORT}/`;
/** The folder of the built page. */
export const SITE = fileURLToPath(new URL("site", import.meta.url));

/** Another site can point a name of its own at this computer, and would then be let read the level. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

type Route = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** Answers with a file, with those that it names, and with news of each save. No other file can be asked for. */
function watchedRoute(path: string): Route {
  const listeners = new Set<ServerResponse>();
  let latest: Snapshot;
  const tell = (listener: ServerResponse): boolean => listener.write(`data: ${JSON.stringify(latest.save)}\n\n`);
  watch(path, (snapshot) => {
    latest = snapshot;
    if (snapshot.save.error) console.error(printable(snapshot.save.error));
    listeners.forEach(tell);
  });
  return ({ url }, response, next) => {
    const [, bytes] = [...latest.files].find(([name]) => pathOfFile(name) === url) ?? [];
    const headers = { "Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin" };
    if (url === "/") response.writeHead(302, { ...headers, Location: `/${WATCH_QUERY}` }).end();
    else if (bytes) response.writeHead(200, { ...headers, "Content-Type": "application/octet-stream" }).end(bytes);
    else if (url === SAVES_PATH) {
      listeners.add(response.on("close", () => listeners.delete(response)));
      tell(response.writeHead(200, { ...headers, "Content-Type": "text/event-stream" }));
    } else next();
  };
}

/** With no port given, it takes any free one if the usual is busy. */
async function listen(server: Server, port?: string): Promise<number> {
  try {
    await once(server.listen(Number(port ?? DEFAULT_PORT), "127.0.0.1"), "listening");
  } catch (error) {
    if (port === undefined) return listen(server, "0");
    throw new Refusal(`Cannot serve on port ${port}: ${(error as Error).message}.`);
  }
  return (server.address() as AddressInfo).port;
}

/** Serves the built page, and returns its address. The page opens and follows the level or the scenario at `path`. */
export async function serve(port?: string, path?: string): Promise<string> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Refusal(`--port must be a number from 0 to 65535, but is "${port}".`);
  }
  // A mistyped name is refused, and not waited for.
  if (path !== undefined) readBytes(path);
  const [site, watched] = [sirv(SITE, { dev: true }), path === undefined ? undefined : watchedRoute(path)];
  const server = createServer((request, response) => {
    if (!OWN_HOST.test(request.headers.host ?? "")) response.writeHead(403).end("Ask for 127.0.0.1 or localhost.");
    else if (watched) watched(request, response, () => site(request, response));
    else site(request, response);
  });
  return `http://127.0.0.1:${await listen(server, port)}/${watched ? WATCH_QUERY : ""}`;
}
