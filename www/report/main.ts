// The script of an audit's HTML file: it has the embed play whichever witness is chosen.
import { isToHost, type Call, type ToEmbed } from "../embed/messages.js";
import type { Replays } from "../writers/audit/replays.js";
import "../ui/base.css";
import "./report.css";

const { patches, list } = JSON.parse(document.getElementById("replays")?.textContent ?? "") as Omit<
  Replays,
  "scenario"
>;
const player = (): Window | null | undefined => document.querySelector("iframe")?.contentWindow;
const say = (text: string): void => document.querySelector('[role="status"]')?.replaceChildren(text);

/** What the reader asked for, perhaps before the embed could hear it. */
let chosen: number | undefined;
let lastId = 0;

function choose(number: number, plays: boolean): void {
  const replay = list[number];
  if (!replay) return;
  say(replay.caption);
  for (const button of document.querySelectorAll("button"))
    button.ariaPressed = String(button.value === String(number));
  const calls: Call[] = [
    { name: "seek", ticks: 0 },
    // As a pane's patch, so that the level, the body and the course change at once. The bake is kept if it can be.
    {
      name: "set",
      path: "panes",
      value: [{ name: "Witness", patch: { ...patches[replay.pane], course: replay.course } }],
    },
    { name: "set", path: "view", value: replay.view },
    { name: "seek", ticks: 0 },
    { name: plays ? "play" : "pause" },
  ];
  // A file has no origin that can be named.
  for (const call of calls) player()?.postMessage({ wayleap: "call", id: ++lastId, call } satisfies ToEmbed, "*");
}

addEventListener("message", ({ source, data }: MessageEvent<unknown>) => {
  if (source !== player() || !isToHost(data)) return;
  if (data.wayleap === "hello") choose(chosen ?? 0, chosen !== undefined);
  else if (data.wayleap === "refusal") say(`This cannot be played. ${data.message}`);
});

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  chosen = Number(target.value);
  choose(chosen, true);
});
