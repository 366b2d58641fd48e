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
