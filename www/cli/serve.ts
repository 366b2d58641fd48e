import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { Refusal } from "../library.js";

const DEFAULT_PORT = 8080;
/** Where links lead, unless they are given a base. */
export const DEFAULT_BASE = `http://127.0.0.1:${DEFAULT_PORT}/`;
/** The folder of the built page. */
export const SITE = fileURLToPath(new URL("site", import.meta.url));

/** Serves the built page, and returns its address. With no port given, it takes any free one if the usual is busy. */
export async function serve(port?: string): Promise<string> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Refusal(`--port must be a number from 0 to 65535, but is "${port}".`);
  }
  const server = createServer(sirv(SITE, { dev: true }));
  try {
    await once(server.listen(Number(port ?? DEFAULT_PORT), "127.0.0.1"), "listening");
  } catch (error) {
    if (port === undefined) return serve("0");
    throw new Refusal(`Cannot serve on port ${port}: ${(error as Error).message}.`);
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
