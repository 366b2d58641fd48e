// The sources of three.js keep their shaders' comments and indents, which are a tenth of what the 3D view fetches.

/** The shaders of materials that nothing here is made of. */
const UNUSED = /(physical|transmission|iridescence|meshtoon|meshmatcap|meshphong)\w*\.glsl\.js$/;

/**
 * @this {import("webpack").LoaderContext<object>}
 * @param {string} source
 */
export default function (source) {
  if (UNUSED.test(this.resourcePath)) return source.replace(/`[^`]*`/g, '""');
  return source.replace(/\/\*[^]*?\*\/|\/\/.*/g, "").replace(/\s*\n\s*/g, "\n");
}
