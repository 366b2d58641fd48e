//! The last hop to a checkpoint that no route with margins touches.

use super::Scramble;
use super::flood::Dip;
use super::hop::{Hop, Place};
use super::leap::{self, Flown, Vault};
use super::source::{STRIDE, Source, climb, leaping_reach, promising};
use crate::geometry::{DVec3, Vec3Swizzles, plan};
use crate::links::{Links, Touch};
use crate::motion::{Sphere, Trial};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// The most places that it is tried from, on foot and then by a leap.
const STARTS: usize = 10;

impl Scramble {
    /// The ways to touch a sphere from its perches, and with `from_floor`, from its islands too.
    pub fn touches(&self, terrain: &Terrain, links: &Links, sphere: Sphere, from_floor: bool) -> Vec<Touch> {
        // Whether a floor can be stood on is the flood's to say, so that Reach, a click and a verdict agree.
        let is_floor = sphere.is_stood_in && terrain.spot_underfoot(sphere.centre, terrain.body.radius / 4.0).is_some();
        if is_floor || !links.scrambles(terrain) {
            return Vec::new();
        }
        let (prover, body) = (links.prover(terrain), &terrain.body);
        let ([across, down, up], slack) = (leaping_reach(terrain), sphere.radius + body.radius);
        let (tall, across) =
            (if sphere.is_stood_in { 0.0 } else { body.height }, across.max(STRIDE * body.radius) + slack);
        let (below, above) = (up.max(climb(terrain, slack)) + tall + slack, down + slack);
        let floors =
            terrain.mesh.spots_near(sphere.centre + DVec3::Y * (above - below) / 2.0, across, (above + below) / 2.0);
        let floors = floors.into_iter().filter(|&spot| from_floor && self.islands[terrain.island(spot) as usize]);
        let sources =
            floors.map(|spot| Source::Polygon(spot.polygon)).chain((0..self.perches.len() as u32).map(Source::Perch));
        let mut places = Vec::new();
        for source in sources {
            let nearest =
                |aside| source.nearest(terrain, &self.perches, sphere.centre.xz() + aside * 2.5 * body.radius);
            let from = nearest(Default::default());
            places.push(from);
            places.extend(source.hillsides(terrain, from, sphere.centre));
            if matches!(from, Place::Floor(spot) if spot.at.xz().distance(sphere.centre.xz()) < body.radius) {
                places.extend(plan::compass(8).map(nearest));
            }
        }
        // The feet of a body that just touches it, as near to the height that it starts at as may be.
        let aim = |from: Place| match sphere.is_stood_in {
            true => sphere.centre,
            false => sphere.centre.with_y(from.at().y.clamp(sphere.centre.y - body.height, sphere.centre.y)),
        };
        let ranked = |effort: &dyn Fn(f64, f64) -> Option<f64>| {
            let rank = |&from: &Place| {
                let way = aim(from) - from.at();
                let rise = way.y - way.y.clamp(-sphere.radius, sphere.radius);
                let effort = effort((way.xz().length() - slack).max(0.0), rise).filter(|&effort| effort <= 1.0)?;
                Some((effort + way.length() / across, from))
            };
            // Aimed at the sphere itself, a line from the waist would end in whatever lies over or under it.
            let seen = |_| {
                if sphere.is_stood_in {
                    sphere.centre
                } else {
                    sphere.centre + DVec3::Y * (sphere.radius - body.height) / 2.0
                }
            };
            promising(terrain, places.iter().filter_map(rank).collect(), STARTS, seen)
        };
        let touch = |Flown { from, kind, mut trial }: Flown| {
            trial.brake();
            if sphere.is_stood_in && trial.touched.is_none() && trial.is_settled() {
                trial.walk_to(sphere.centre.xz()).then_some(())?;
            }
            (trial.touched.is_some() && (trial.is_settled() || trial.motion.is_held && prover.media().is_some()))
                .then_some(())?;
            let hop = Hop::of(prover, from, kind, &trial, &self.perches)?;
            sphere.touch(terrain, &hop.crossing(terrain, &self.perches, terrain.sure_footing(trial.motion.feet))?)
        };

        let on_foot = ranked(&|length, rise| {
            (rise.abs() <= climb(terrain, length + slack)).then_some(length / (STRIDE * body.radius))
        });
        let walk = |from: Place| {
            let mut ready = from.ready(prover)?;
            ready.mark = Some(sphere);
            let (way, length) = (sphere.centre - ready.start).xz().normalize_and_length();
            // As far as the ground goes, or else sliding round whatever is in the way.
            [ready.mover.room_along(ready.start, way, length), length].into_iter().find_map(|length| {
                let mut trial: Trial = ready.clone();
                trial.walk_to(ready.start.xz() + way * length).then_some(())?;
                touch(Flown { from, kind: Move::Walk, trial })
            })
        };
        let is_from_floor = on_foot.iter().any(|from| matches!(from, Place::Floor(_)));
        let mut touches: Vec<_> = on_foot.into_iter().filter_map(walk).collect();
        // A leap may save a long way along a ledge.
        if links.method.means().own_links && (touches.is_empty() || from_floor && !is_from_floor) {
            let by_air = ranked(&|length, rise| Some(length / leap::range(terrain.at_its_utmost(), rise)?));
            touches.extend(
                by_air.into_iter().filter_map(|from| Vault::find(prover, from, (aim(from), Some(sphere)), touch)),
            );
        }
        if let Some(media) = prover.media().filter(|_| touches.is_empty() && !self.dips.is_empty()) {
            let approaches = media.approaches(prover, sphere);
            for Dip { from, dive } in &self.dips {
                let flown = media.touching(prover, dive, &approaches, sphere);
                touches.extend(
                    flown.and_then(|(trial, _)| touch(Flown { from: *from, kind: media.kind_of(dive), trial })),
                );
            }
        }
        touches
    }
}
