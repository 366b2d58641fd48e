//! What a body has to keep from, asked of the level itself.

use super::obstacle::{Girth, Obstacle};
use crate::geometry::{Bounds, DVec3};
use crate::level::{Level, Volumes};
use crate::motion::Body;

/// In radii: how far the cells keep from everything, so that rounding makes no contact.
const SKIN: f64 = 0.004;
/// In radii: the open air that is charted round a level, at the least.
const OUTSKIRTS: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub level: &'a Level,
    pub body: &'a Body,
}

impl<'a> Room<'a> {
    pub fn skin(self) -> f64 {
        SKIN * self.body.radius
    }

    /// With its skin.
    pub(super) fn girth(self) -> Girth {
        Girth { radius: self.body.radius + self.skin(), stretch: self.body.height / 2.0 - self.body.radius }
    }

    pub(super) fn bounds(self) -> Bounds {
        let Bounds { min, max } = self.level.bounds().grown(self.girth().half_size() + OUTSKIRTS * self.body.radius);
        // A body that is wholly below the level has fallen out of it.
        Bounds { min: min.with_y(self.level.lowest() - self.body.height / 2.0 + self.skin()), max }
    }

    fn shunned(self) -> impl Iterator<Item = &'a Volumes> {
        let water = (self.body.swim_speed == 0.0).then_some(&self.level.water);
        [&self.level.hazards, &self.level.forbidden].into_iter().chain(water)
    }

    pub(super) fn obstacles(self) -> Vec<Obstacle> {
        let volumes = self.shunned().flat_map(|volumes| &volumes.hulls).flat_map(|hull| &hull.faces);
        Obstacle::all(self.level.triangles().chain(volumes))
    }

    /// For a point that is near no face.
    pub(super) fn is_open_at(self, middle: DVec3) -> bool {
        !self.level.is_inside_solid(middle) && !self.shunned().any(|volumes| volumes.holds(middle))
    }
}
