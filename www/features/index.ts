// Every feature of the full page. Their buttons and panels come in this order.
import { actions } from "../shell/actions.js";
import { audit } from "./audit/index.js";
import { crowd } from "./crowd/index.js";
import { editor } from "./editor/index.js";
import { exporting } from "./export/index.js";
import { fight } from "./fight/index.js";
import { gallery } from "./gallery/index.js";
import { importing } from "./import/index.js";
import { inspector } from "./inspector/index.js";
import { lab } from "./lab/index.js";
import { lap } from "./lap/index.js";
import { mind } from "./mind/index.js";
import { paths } from "./paths/index.js";
import { play } from "./play/index.js";
import { race } from "./race/index.js";
import { reach } from "./reach/index.js";
import { review } from "./review/index.js";
import { share } from "./share/index.js";
import { training } from "./training/index.js";
import { voxels } from "./voxels/index.js";

export const FEATURES = [
  gallery,
  audit,
  reach,
  race,
  lap,
  paths,
  fight,
  crowd,
  voxels,
  play,
  mind,
  lab,
  training,
  importing,
  review,
  editor,
  actions,
  exporting,
  share,
  inspector,
];
