// The article drives its demos through <wayleap-demo>'s public API alone, as any other page would.
import { learning } from "./fights.js";
import { ferry, flight, gap, margin, moves, trap } from "./jumps.js";
import { lap } from "./laps.js";
import { nearest, precision, rules, together, walls } from "./patrols.js";
import "./article.css";

for (const wire of [nearest, precision, rules, walls, gap, margin, trap, moves, ferry, flight, lap, together, learning])
  wire();
