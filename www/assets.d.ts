declare module "*?bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*?gzip" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*?source" {
  const text: string;
  export default text;
}

declare module "*.css";

/** Its types are not named as a module's must be. */
declare module "comlink/dist/esm/node-adapter.mjs" {
  export default function nodeEndpoint(
    port: import("node:worker_threads").MessagePort | import("node:worker_threads").Worker,
  ): import("comlink").Endpoint;
}
