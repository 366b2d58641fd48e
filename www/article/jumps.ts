// The sections on getting across.
import { DEFAULT_BODY } from "../../build/types/scenario.js";
import type { Leg, PaneReport } from "../engine/types.js";
import { errorOf, fineMetres, seconds, squareMetres } from "../ui/format.js";
import { Section } from "./section.js";

const { gravity, radius } = DEFAULT_BODY;
/** Along x, as in the gap's scenario. */
const [NEAR_EDGE, FAR_END] = [5, 17];

const apexOf = (jumpSpeed: number): number => jumpSpeed ** 2 / (2 * gravity);
const missOf = ({ course }: PaneReport): Leg | undefined => course?.legs.find(({ status }) => status !== "reached");

function verdictOn(pane: PaneReport): string {
  const miss = missOf(pane);
  const tolerance = pane.course?.legs.find(({ tight }) => tight)?.tolerance;
  const tight = tolerance == null ? "" : ` It is tight: ${errorOf(tolerance)}.`;
  if (!miss) return `The guard gets there in ${seconds(pane.course?.time ?? 0)}.${tight}`;
  return `No way through. ${miss.reason?.message ?? ""}`;
}

export function gap(): void {
  const section = new Section("gap");
  const valueOf = (name: string): number => section.slider(name).valueAsNumber;
  section.onInput(() => {
    const [runSpeed, jumpSpeed] = [valueOf("body.runSpeed"), valueOf("body.jumpSpeed")];
    const [flight, farEdge] = [(2 * jumpSpeed) / gravity, NEAR_EDGE + valueOf("level.boxes[1].min[0]")];
    const [range, takeOff] = [runSpeed * flight, NEAR_EDGE - radius];
    section.show({
      runSpeed: `${runSpeed} m/s`,
      jumpSpeed: `${jumpSpeed} m/s`,
      flight: seconds(flight),
      range: fineMetres(range),
      clears: fineMetres(range - 2 * radius),
    });
    section.find(".ground").setAttribute("d", `M0 0H${NEAR_EDGE}v.7H0zM${farEdge} 0H${FAR_END}v.7H${farEdge}z`);
    // A quadratic curve is a parabola, which rises half as high as its control point.
    section.find(".arc").setAttribute("d", `M${takeOff} 0q${range / 2} ${-2 * apexOf(jumpSpeed)} ${range} 0`);
    section.find("circle").setAttribute("cx", String(takeOff + range));
  });
  section.showOutcome((pane) => ({ verdict: verdictOn(pane) }));
}

export function margin(): void {
  new Section("margin").showOutcome((pane) => {
    const { jumps = [], time = 0 } = pane.course ?? {};
    const leaps = jumps.length === 1 ? "one jump" : `${jumps.length} jumps`;
    const result = missOf(pane) ? "stays where it is" : `takes ${seconds(time)}, with ${leaps}`;
    return { proposed: pane.links?.proposed, proven: pane.links?.proven, result };
  });
}

export function trap(): void {
  const section = new Section("trap");
  const slider = section.slider("body.jumpSpeed");
  let fix: number | undefined;
  const button = section.onClick("fix", async () => {
    slider.valueAsNumber = fix ?? slider.valueAsNumber;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await section.demo.seek(0);
    await section.demo.play();
  });
  section.onInput(() => section.show({ apex: fineMetres(apexOf(slider.valueAsNumber)) }));
  section.showOutcome((pane) => {
    fix = missOf(pane)?.fix?.body.jumpSpeed;
    button.disabled = fix === undefined;
    return { trapped: squareMetres(pane.reach?.oneWay ?? 0), verdict: verdictOn(pane) };
  });
}

export function moves(): void {
  new Section("moves").showOutcome(({ reach }) => {
    const { thereAndBack = 0, oneWay = 0, outOfReach = 0 } = reach ?? {};
    const reached = thereAndBack + oneWay;
    return { share: `${Math.floor(100 * (reached / (reached + outOfReach)))}%` };
  });
}

function wayOf({ moves }: Leg): string {
  if (!moves.includes("ride")) return "goes round by the bridge";
  return moves[moves.lastIndexOf("ride") + 1] === "jump"
    ? "takes the ferry and jumps off early"
    : "rides the ferry all the way";
}

export function ferry(): void {
  new Section("ferry").showOutcome((pane) => {
    const leg = pane.course?.legs[0];
    return {
      verdict: leg?.status === "reached" ? `The guard ${wayOf(leg)}, in ${seconds(leg.time)}.` : verdictOn(pane),
    };
  });
}

export function flight(): void {
  const section = new Section("flight");
  section.onInput(() => void section.demo.set("body.height", 2 * section.slider("body.radius").valueAsNumber));
  section.showOutcome((pane) => ({ cells: pane.volume?.cells, verdict: verdictOn(pane) }));
}
