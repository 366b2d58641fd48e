// The engine names things by their place in the scenario's JSON. On the page they go by the words on screen.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import { capitalised } from "../engine/units.js";

/** Each is numbered from 1, as on the stage. */
const ITEMS = new Map([
  ["level.boxes", "Box"],
  ["level.ramps", "Ramp"],
  ["level.stairs", "Stairs"],
  ["level.pads", "Pad"],
  ["level.links", "Link"],
  ["level.anchors", "Anchor"],
  ["level.forbidden", "Forbidden"],
  ["level.ladders", "Ladder"],
  ["level.water", "Water"],
  ["level.hazards", "Hazard"],
  ["level.areas", "Area"],
  ["level.triggers", "Trigger"],
  ["level.props", "Prop"],
  ["level.switches", "Switch"],
  ["course.checkpoints", "Checkpoint"],
  ["audit.spawns", "Spawn"],
  ["audit.targets", "Target"],
  ["panes", "Pane"],
]);

const spaced = (key: string): string => key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

export const inScreenWords = (message: string): string =>
  message
    .replace(
      /\b(panes|(?:level|course|audit)\.\w+)\[(\d+)\](?:\.patch)?(\.(?=\w))?/g,
      (whole, list: string, index: string, more?: string) => {
        const item = ITEMS.get(list);
        return item ? `${item} ${Number(index) + 1}${more ? "'s " : ""}` : whole;
      },
    )
    .replace(/(?<![\w.])(body\.)?([a-z]+(?:[A-Z][a-z]+)*)\b/g, (whole, isInBody: string | undefined, key: string) =>
      Object.hasOwn(DEFAULT_BODY, key) && (isInBody ?? key !== spaced(key)) ? capitalised(spaced(key)) : whole,
    );
