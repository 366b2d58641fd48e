// The way into the paths' panel, so that it loads as one piece.
import "../styles/paths.css";

export { compareMaps, openTileMap } from "./comparing.js";
export { Paths } from "./PathsPanel.js";
export { WaypointTools } from "./WaypointTools.js";
