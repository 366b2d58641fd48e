// How a fight's tags look.
import type { Style } from "./style.js";

/** Every fight has a cone from its first tick, so these entries do not come and go with the bullets. */
const listedWith = "sight.calm";

/** They lie on the floor, under routes and trails. */
export const SIGHT_STYLES: Record<string, Style> = {
  "sight.calm": { legend: "Sight", listedWith: "sight.alert", colour: "muted", fill: 0.16 },
  "sight.alert": { legend: "Sees an enemy", listedWith, colour: "orange", fill: 0.15 },
};

export const FIGHT_STYLES: Record<string, Style> = {
  "places.1": { legend: "Its enemy's places", colour: "orange", fill: 0.45 },
  "places.0": { legend: "The learner's places", colour: "violet", fill: 0.45 },
  "sight.line": { legend: "Line of sight", listedWith, colour: "orange", line: { width: 1.5, dash: [2, 4] } },
  "sight.memory": { legend: "Last known", listedWith, colour: "orange", marker: { shape: "target", size: 7 } },
  "fighter.fallen": { legend: "Fallen", colour: "muted", marker: { shape: "cross", size: 8 } },
  "bullet.spent": { legend: "Bullet", listedWith, colour: "ink", line: { width: 1, opacity: 0.22 } },
  bullet: { legend: "Bullet", listedWith, colour: "ink", line: { width: 2.6 } },
  shield: { legend: "Shield", isOverAgents: true, colour: "ink", fill: 0.25, line: { width: 3 } },
  "bullet.missed": { legend: "Miss", listedWith, colour: "muted", marker: { shape: "cross", size: 3.5 } },
  "bullet.blocked": { legend: "Blocked", isOverAgents: true, colour: "ink", marker: { shape: "diamond", size: 4.5 } },
  "bullet.hit": { legend: "Hit", listedWith, isOverAgents: true, colour: "red", marker: { shape: "burst", size: 6 } },
  blow: { legend: "Blow", isOverAgents: true, colour: "pink", marker: { shape: "star", size: 9 } },
};
