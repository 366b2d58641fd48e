/** The bytes of a lean engine, or else of the whole one. As scripts, they load where a fetch cannot. */
export async function fetchModule(lean?: string): Promise<ArrayBuffer> {
  const { default: zipped } = (await (lean
    ? import(/* webpackChunkName: "engine-[request]" */ `../../build/lean/${lean}.wasm?gzip`)
    : import(/* webpackChunkName: "engine" */ "../../build/wasm/wayleap_bg.wasm?gzip"))) as { default: BlobPart };
  return new Response(new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
