// The section on a lap that is practised.
import { seconds } from "../ui/format.js";
// These are the laps that a `LapSearch` of the section's scenario finds, one after another, at an effort of 0.05.
import LAPS from "./laps.json";
import { Section } from "./section.js";

export function lap(): void {
  const section = new Section("lap");
  section.onInput(() => {
    const improvement = section.slider("improvement").valueAsNumber;
    section.show({ improvement });
    void section.demo.set("panes[1].patch", { course: { recording: LAPS[improvement - 1] ?? null } });
  });
  section.showOutcome((planned, practised) => ({
    planned: seconds(planned?.course?.time ?? 0),
    practised: seconds(practised?.course?.time ?? 0),
  }));
}
