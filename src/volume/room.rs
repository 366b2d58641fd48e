//! What a body has to keep from, asked of the level itself.

use super::obstacle::{Girth, Obstacle};
use super::zones::{PropZones, Zone, Zones};
use crate::geometry::{Bounds, DVec3};
use crate::input::limits;
use crate::level::{Level, Volumes};
use crate::motion::Body;

/// In radii: how far the cells keep from everything, so that rounding makes no contact.
const SKIN: f64 = 0.004;
/// In radii: the open air round a level that is cut up with it.
const OUTSKIRTS: f64 = 8.0;

/// A level, and the body that is to get about in it. One that can crouch is as low as it can be.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub level: &'a Level,
    pub body: &'a Body,
    /// A swim is upright, holds at any time, and sets nothing off.
    pub is_water: bool,
}

impl<'a> Room<'a> {
    pub fn air(level: &'a Level, body: &'a Body) -> Self {
        Self { level, body, is_water: false }
    }

    pub(super) fn skin(self) -> f64 {
        SKIN * self.body.radius
    }

    /// From the feet to the middle.
    pub fn waist(self) -> DVec3 {
        if self.is_water { DVec3::Y * self.body.height / 2.0 } else { self.body.waist() }
    }

    /// With its skin.
    pub fn girth(self) -> Girth {
        Girth { radius: self.body.radius + self.skin(), stretch: self.waist().y - self.body.radius }
    }

    pub(super) fn bounds(self) -> Bounds {
        let Bounds { min, max } = self.level.bounds().grown(self.girth().half_size() + OUTSKIRTS * self.body.radius);
        // A body that is wholly below the level has fallen out of it.
        Bounds { min: min.with_y(self.level.lowest() - self.waist().y + self.skin()), max }
    }

    /// Boxes that fill the rest of the air, as far as any goal can be.
    pub(super) fn beyond(self) -> Vec<Bounds> {
        let (near, mut boxes) = (self.bounds(), Vec::new());
        let mut rest = Bounds::of([DVec3::ZERO]).grown(DVec3::splat(2.0 * limits::COORDINATE)).union(near);
        rest.min.y = near.min.y;
        for axis in [1, 0, 2].into_iter().filter(|_| !self.is_water) {
            let (mut lower, mut upper) = (rest, rest);
            (lower.max[axis], upper.min[axis]) = (near.min[axis], near.max[axis]);
            (rest.min[axis], rest.max[axis]) = (near.min[axis], near.max[axis]);
            boxes.extend([lower, upper].into_iter().filter(|own| own.size()[axis] > 0.0));
        }
        boxes
    }

    fn deadly(self) -> impl Iterator<Item = &'a Volumes> {
        std::iter::once(&self.level.hazards).chain((self.body.swim_speed == 0.0).then_some(&self.level.water))
    }

    pub(super) fn obstacles(self) -> Vec<Obstacle> {
        let volumes = self.deadly().flat_map(|volumes| &volumes.hulls).flat_map(|hull| &hull.faces);
        Obstacle::all(self.level.triangles().chain(volumes))
    }

    pub(super) fn zones(self) -> Zones {
        let (level, girth) = (self.level, self.girth());
        let round = |volumes: &Volumes, margin: &dyn Fn(DVec3) -> f64| -> Vec<_> {
            volumes.hulls.iter().map(|hull| Zone::round(hull, margin)).collect()
        };
        let mut shunned = round(&level.forbidden, &|normal| self.waist().dot(normal) + 2e-3 + self.skin());
        shunned.extend(level.settings.shunned.map(|(centre, radius)| {
            let slants = (0..27).map(|at| DVec3::from([1, 3, 9].map(|place| f64::from(at / place % 3 - 1))));
            let reach = |normal: DVec3| {
                centre.dot(normal) + radius + girth.reach(normal) + self.body.height / 2.0 - self.waist().y
            };
            Zone::reaching(slants.filter_map(DVec3::try_normalize), reach)
        }));
        if !self.is_water {
            let props = level.props.all.iter().map(|prop| PropZones::of(prop, girth)).collect();
            return Zones { wanted: Vec::new(), shunned, props };
        }
        let wary = girth.grown(self.body.radius / 4.0);
        for volumes in [&level.hazards, &level.triggers, &level.props.sweeps] {
            shunned.extend(round(volumes, &|normal| wary.reach(normal)));
        }
        Zones { wanted: round(&level.water, &|_| 0.0), shunned, props: Vec::new() }
    }

    /// For a point that is near no face.
    pub(super) fn is_open_at(self, middle: DVec3) -> bool {
        !self.level.is_inside_solid(middle) && !self.deadly().any(|volumes| volumes.holds(middle))
    }
}
