// One shooter's hit rate against difficulty, with and without lead.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cast } from "../../engine/fighters.js";
import { isSame, shootersOf, type Fighter, type Score } from "../../engine/scores.js";
import { display } from "../../shell/display.js";
import { PALETTES } from "../../stage/palette.js";
import { ChoiceField } from "../../ui/ChoiceField.js";
import { ChartKey } from "../../shell/charts/Glyph.js";
import { LineChart, type Line } from "../../shell/charts/LineChart.js";
import type { Look } from "../../shell/charts/marks.js";
import { DIFFICULTIES } from "./shooting.js";
import { paneLook } from "./terms.js";

const AIMS = [
  { lead: true, name: "With lead" },
  { lead: false, name: "Without lead" },
];

/** The place of the shooter that misses most, whose aim has the most to gain. */
function weakest(shooters: Fighter[], scores: Score[]): number {
  const means = shooters.map((shooter) => {
    const rates = scores.flatMap((score) => (score.rate && isSame(score, shooter) ? score.rate.mean : []));
    return rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  });
  return means.indexOf(Math.min(...means));
}

interface PlotProps {
  cast: Cast;
  /** With the scenario's own aims, and with each of the plot's. */
  scores: Score[];
  plotted: Score[];
}

export function DifficultyPlot({ cast, scores, plotted }: PlotProps): JSX.Element {
  const [wanted, setWanted] = useState<Fighter>();
  const shooters = shootersOf(scores);
  const found = shooters.findIndex((shooter) => wanted && isSame(shooter, wanted));
  const place = found >= 0 ? found : weakest(shooters, scores);
  const own = plotted.filter((score) => shooters[place] && isSame(score, shooters[place]));
  const panes = cast.map(({ pane: name = "" }, pane) => paneLook(name, pane));
  const lines = panes.flatMap((look, pane) =>
    AIMS.map(({ lead }): Line => {
      const line = own.filter((score) => score.pane === pane && score.lead === lead);
      const means = DIFFICULTIES.map((difficulty) => line.find((score) => score.difficulty === difficulty)?.rate);
      return { ...look, isDashed: !lead, means };
    }),
  );
  const colour = (panes.length === 1 && panes[0]?.colour) || PALETTES[display.value.theme].muted;
  const aims = AIMS.map(({ lead, name }): Look => ({ name, colour, glyph: "disc", isDashed: !lead }));
  const names = shooters.map(({ name }, index): [number, string] => [index, name]);
  return (
    <>
      {shooters.length > 1 && (
        <ChoiceField label="Shooter" choices={names} value={place} onChange={(index) => setWanted(shooters[index])} />
      )}
      <LineChart
        title="Hit rate against difficulty"
        x={{ label: "Difficulty" }}
        y={{ label: "Hit rate", extent: [0, 1], isShare: true }}
        xs={DIFFICULTIES}
        lines={lines}
      />
      {panes.length > 1 && <ChartKey looks={panes} />}
      <ChartKey looks={aims} />
      <p class="note">Means, with 95% intervals. All fighters get the same aim.</p>
    </>
  );
}
