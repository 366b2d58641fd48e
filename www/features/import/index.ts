// Opens the user's own levels and point files.
import { computed } from "@preact/signals";
import { WATCH_QUERY } from "../../engine/watched.js";
import { update } from "../../reactive/update.js";
import { meshesOf } from "../../shell/files/finding.js";
import { pickFiles } from "../../shell/files/picker.js";
import type { Offer } from "../../shell/offer.js";
import { session } from "../../shell/session.js";

const watching = () => import(/* webpackChunkName: "watching" */ "./watching.js");

const isWatching = location.search === WATCH_QUERY;
if (isWatching) void watching().then(({ startWatching }) => startWatching());

/** Not while another scenario is on its way to the stage. */
const isSettled = computed(
  () => !session.value.trouble && session.value.draft?.origin === session.value.run?.draft.origin,
);

export const importing: Offer[] = [
  {
    name: "Open a level",
    key: "O",
    buttons: ["bar", "menu"],
    look: { icon: "open", minor: true },
    effect: pickFiles,
    opens: {
      kinds: ["mesh"],
      open: async (files, url) => (await import(/* webpackChunkName: "import" */ "./level.js")).openMesh(files, url),
    },
  },
  {
    name: "A point file",
    opens: {
      kinds: ["points"],
      open: async (files, url) => (await import(/* webpackChunkName: "import" */ "./points.js")).openPoints(files, url),
    },
  },
  {
    name: "Import settings",
    applies: ({ level }) => Boolean(level?.mesh) && isSettled.value,
    buttons: ["level buttons"],
    effect: () => update(session, { preview: session.value.draft }),
  },
  {
    name: "The level's file",
    applies: (scenario) => meshesOf(scenario).length > 0,
    panel: {
      slot: "level file",
      load: async () => (await import(/* webpackChunkName: "file-notes" */ "./FileNotes.js")).FileNotes,
    },
  },
  {
    name: "Watching",
    panel: { slot: "heading", when: () => isWatching, load: async () => (await watching()).Watching },
  },
  {
    name: "The import dialog",
    panel: {
      slot: "over all",
      when: () => session.value.preview !== undefined,
      load: async () => (await import(/* webpackChunkName: "import" */ "./ImportDialog.js")).MeshImport,
    },
  },
];
