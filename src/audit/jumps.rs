//! The flights of a witness, and how much of the body's ability each takes.

use super::HardestJump;
use super::witness::Run;
use crate::explain::Span;
use crate::geometry::{DVec3, Vec3Swizzles, describe, reported, rounded};
use crate::motion::{Motion, Sphere};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// In radii: how far a body stands out over an edge, and how much higher it gets by rolling over one.
const OVERHANG: f64 = 0.7;
const ROLL: f64 = 0.3;
/// A jump takes some effort if that is this share of the hardest's.
const TELLING: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Flight {
    pub made: Move,
    pub from: Motion,
    /// Where it lands, or the run ends.
    pub to: Motion,
}

impl Run {
    /// How it goes where it makes no jump.
    pub fn manner(&self) -> &'static str {
        if self.moves.contains(&Move::Fly) { "through the air" } else { "on foot" }
    }

    /// Teleports too, but no mere step down, and none that is flown.
    pub fn flights(&self) -> Vec<Flight> {
        let (mut flights, body) = (Vec::new(), &self.witness.way.navigator.terrain.body);
        let mut open = None::<Flight>;
        for pair in self.states.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            if to.acted == Move::Fly {
                flights.extend(open.take());
            } else if open.is_some() || to.is_aloft() || to.acted == Move::Teleport {
                let flight = open.get_or_insert(Flight { made: Move::Drop, from, to });
                (flight.to, flight.made) =
                    (to, if to.mode.facts().shape.is_some() { flight.made.min(to.mode) } else { flight.made });
                flights.extend(open.take_if(|_| !to.is_aloft()));
            }
        }
        flights.extend(open);
        flights.retain(|own| {
            own.made != Move::Drop || own.from.feet.distance(own.to.feet) > body.step_height + 3.0 * body.radius
        });
        flights
    }

    /// Those that no walk could replace. `sphere` is what the run ends by touching.
    fn needed(&self, sphere: Option<Sphere>) -> Vec<(Flight, HardestJump)> {
        let terrain = &self.witness.way.navigator.terrain;
        let island = |motion: &Motion| {
            terrain.sure_footing(motion.feet).filter(|_| motion.ground.is_none()).map(|spot| terrain.island(spot))
        };
        let is_needed = |flight: &Flight| {
            flight.to.is_aloft() || island(&flight.from).is_none_or(|own| Some(own) != island(&flight.to))
        };
        self.flights().into_iter().filter(is_needed).map(|flight| (flight, flight.measure(terrain, sphere))).collect()
    }

    pub fn hardest(&self, sphere: Option<Sphere>) -> Option<HardestJump> {
        self.needed(sphere).into_iter().map(|(_, jump)| jump).max_by(|a, b| a.effort.total_cmp(&b.effort))
    }

    /// Of a run that should not be possible: its last jump that takes any effort. Those before it only lead up to it.
    pub fn culprit(&self, sphere: Option<Sphere>) -> Option<(Flight, HardestJump)> {
        let needed = self.needed(sphere);
        let most = needed.iter().map(|(_, jump)| jump.effort).fold(0.0, f64::max);
        needed.into_iter().rfind(|(_, jump)| jump.effort >= TELLING * most)
    }
}

impl Flight {
    /// If it is from one fixed floor to another, by the body's own strength.
    pub fn span(&self, terrain: &Terrain) -> Option<Span> {
        let is_plain = |end: &Motion| end.grounded && end.ground.is_none();
        (self.is_own() && is_plain(&self.from) && is_plain(&self.to)).then_some(())?;
        let (span, way) = (Span::of(terrain, [self.from.feet, self.to.feet]), self.to.feet - self.from.feet);
        // On stairs and slopes, the floors may be nearest where the jump is harder than the one that was made.
        let is_harder = span.rise > way.y.max(0.0) + terrain.body.radius || span.width > way.xz().length();
        Some(if is_harder { Span::between(terrain, [self.from.feet, self.to.feet]) } else { span })
    }

    fn is_own(&self) -> bool {
        !self.made.facts().outruns && self.made != Move::Swing
    }

    pub fn measure(&self, terrain: &Terrain, sphere: Option<Sphere>) -> HardestJump {
        let (Terrain { body, .. }, utmost, way) = (terrain, terrain.at_its_utmost(), self.to.feet - self.from.feet);
        let toward = |Sphere { centre, radius, .. }: Sphere| {
            let floor = terrain
                .sure_footing(self.from.feet)
                .map_or(self.from.feet, |spot| terrain.mesh.walk_toward(spot, centre.xz()).at);
            let out = centre.xz().distance(floor.xz()) - radius - 2.0 * body.radius;
            [out.max(0.0), (centre.y - radius - body.height - floor.y).max(way.y.min(0.0))]
        };
        let [gap, rise] = match (self.span(terrain), sphere.filter(|_| self.to.is_aloft())) {
            (Some(span), _) => [span.width, span.rise.min(way.y.max(0.0) + body.radius)],
            (_, Some(sphere)) => toward(sphere),
            _ => [(way.xz().length() - 2.0 * body.radius).max(0.0), way.y],
        };
        let range = utmost.jump_range(rise.min(0.999 * utmost.apex())).unwrap_or(0.0) + 2.0 * OVERHANG * body.radius;
        let effort = if self.is_own() { (gap / range).max(rise / (utmost.apex() + ROLL * body.radius)) } else { 0.0 };
        let ([from, to], [gap, rise, effort]) =
            ([self.from.feet, self.to.feet].map(reported), [gap, rise, effort.min(1.0)].map(|value| rounded(value, 2)));
        HardestJump { made: self.made, from, to, gap, rise, effort }
    }
}

impl HardestJump {
    /// To follow "by".
    pub(super) fn in_words(&self) -> String {
        let noun = self.made.facts().noun;
        let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let across = (self.gap >= 0.5).then(|| format!("{} m across", self.gap));
        let rise = (self.rise.abs() >= 0.25)
            .then(|| format!("{} m {}", self.rise.abs(), if self.rise > 0.0 { "up" } else { "down" }));
        let size = across.into_iter().chain(rise).collect::<Vec<_>>().join(" and ");
        let size = if size.is_empty() || self.made == Move::Teleport { String::new() } else { format!(", {size}") };
        format!("{article} {noun} from {}{size}", describe(DVec3::from(self.from)))
    }
}
