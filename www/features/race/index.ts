// Several runners on one level.
import { computed } from "@preact/signals";
import { display } from "../../shell/display.js";
import { canRace, raceAllMethods } from "./race.js";
import type { Offer, Panel } from "../../shell/offer.js";

const isRace = computed(() => display.value.ghosts);

const load: Panel["load"] = async () => (await import(/* webpackChunkName: "race" */ "./Standings.js")).Standings;

export const race: Offer[] = [
  {
    name: "Standings",
    applies: () => isRace.value,
    panel: { slot: "side", load },
  },
  { name: "Race all methods", applies: canRace, buttons: ["verdict", "standings"], effect: raceAllMethods },
];
