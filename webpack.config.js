import { engines } from "./scripts/webpack/engines.js";
import { examples } from "./scripts/webpack/examples.js";
import { pages } from "./scripts/webpack/pages.js";

export default [...engines, ...pages, examples];
