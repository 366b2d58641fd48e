// Moves a level's props in another engine as a link's gate says that they move.
import { Vector3 } from "three";
import { TICKS_PER_SECOND } from "wayleap";

const UP = new Vector3(0, 1, 0);
const AWAY = [0, -5000, 0];
const centreOf = ({ min, max }) => new Vector3(...min).lerp(new Vector3(...max), 0.5);

/** A gate has no tick beyond its link's last, so a prop that is still moving then goes on as it was. */
function poseAt({ path, turns }, ticks, seconds) {
  const tick = seconds * TICKS_PER_SECOND;
  const between = (list) => {
    const before = Math.max(Math.min(Math.floor(tick), list.length - 2), 0);
    const share = list.length > ticks ? tick - before : Math.min(tick - before, 1);
    return [list[before], list[before + 1] ?? list[before], share];
  };
  const [[from, to, share], [first, next, part]] = [between(path), between(turns)];
  const degrees = first + (((next - first + 540) % 360) - 180) * part;
  return { centre: new Vector3(...from).lerp(new Vector3(...to), share), radians: (degrees * Math.PI) / 180 };
}

/** `props` are a level's, each with its `triangles`. */
export function propsIn(controller, props) {
  const solids = props.map((prop) => {
    const centre = centreOf(prop).toArray();
    return controller.addProp(Array.from(prop.triangles, (value, at) => value - centre[at % 3]));
  });
  solids.forEach((solid) => solid.pose(AWAY, 0));
  return {
    /** A character whose every step takes a link's props on too. */
    among(character, { gate, inputs }) {
      let time = 0;
      const poseOf = (own) => poseAt(own, inputs.length, time);
      const poseAll = () =>
        gate.props.forEach((own) => solids[own.prop].pose(poseOf(own).centre.toArray(), poseOf(own).radians));
      const underfoot = () => character.grounded && gate.props.find(({ prop }) => solids[prop].isUnderfoot());
      poseAll();
      function step(input, seconds) {
        const [carrier, feet] = [underfoot(), new Vector3(...character.position)];
        const before = carrier && poseOf(carrier);
        time += seconds;
        poseAll();
        if (!carrier) return character.step(input, seconds);
        const { centre, radians } = poseOf(carrier);
        const moved = feet
          .clone()
          .sub(before.centre)
          .applyAxisAngle(UP, radians - before.radians)
          .add(centre);
        character.step(input, seconds, moved.sub(feet).divideScalar(seconds).toArray());
      }
      return {
        character: Object.assign(Object.create(character), { step }),
        standsOn: () => underfoot()?.prop,
        end: () => gate.props.forEach(({ prop }) => solids[prop].pose(AWAY, 0)),
      };
    },
  };
}
