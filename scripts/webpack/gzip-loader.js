// Bytes that are compressed before they become base64 are a quarter less to download than those compressed after.
import { gzipSync } from "node:zlib";

export const raw = true;

/** @param {Buffer} bytes */
export default (bytes) => gzipSync(bytes, { level: 9 });
