// The sources of three.js keep their shaders' comments and indents, which are a tenth of what the 3D view fetches.

/** @param {string} source */
export default (source) => source.replace(/\/\*[^]*?\*\/|\/\/.*/g, "").replace(/\s*\n\s*/g, "\n");
