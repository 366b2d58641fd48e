//! The cells at a point, near it, and from which a sphere is touched.

use super::{Daring, Passes, VolumeMesh};
use crate::geometry::{Bounds, DVec3, Order};
use crate::input::limits;
use crate::motion::{Mover, Sphere};

/// In metres: so much farther than a touch needs, for it to be sure.
const HAIR: f64 = 5e-4;

/// A point of a cell, for the body's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    pub cell: u32,
    pub at: DVec3,
}

/// Whether a cell will do.
type Suits<'a> = &'a dyn Fn(u32) -> bool;

impl VolumeMesh {
    /// Those that may meet a box.
    pub fn cells_in(&self, bounds: Bounds) -> impl Iterator<Item = u32> + '_ {
        self.tree.overlapping(&bounds).into_iter().flat_map(move |tile| {
            let (tile, first) = &self.tiles[tile as usize];
            tile.tree.overlapping(&bounds).into_iter().map(move |cell| first + cell)
        })
    }

    pub fn feet(&self, berth: Berth) -> DVec3 {
        berth.at - self.waist
    }

    /// The nearest point of each cell that is within so many metres of another, the nearest first.
    pub fn berths_near(&self, point: DVec3, within: f64, suits: Suits) -> Vec<Berth> {
        let cells = self.cells_in(Bounds::of([point]).grown(DVec3::splat(within))).filter(|&cell| suits(cell));
        let berths = cells.map(|cell| Berth { cell, at: self.shape(cell).nearest(point) });
        let mut berths: Vec<_> = berths.filter(|berth| berth.at.distance(point) <= within).collect();
        berths.order_by(|a, b| a.at.distance_squared(point).total_cmp(&b.at.distance_squared(point)));
        berths
    }

    /// Where a body with its feet here joins the cells: it may be nearer to a face than they reach, or partly in one.
    pub fn berth_of(&self, mover: Mover, feet: DVec3, suits: Suits) -> Option<Berth> {
        let (middle, reach) = (feet + self.waist, mover.body.height + mover.body.radius);
        let is_in_sight = |berth: &Berth| berth.at == middle || mover.is_clear(middle, berth.at);
        let within = |metres: f64| self.berths_near(middle, metres, suits).into_iter().find(is_in_sight);
        [mover.body.radius / 50.0, reach].into_iter().find_map(within)
    }

    /// The same, among the cells that no prop shuts.
    pub fn departure(&self, mover: Mover, feet: DVec3) -> Option<Berth> {
        let passes = Passes::of(mover, Daring::AnyGaps);
        self.berth_of(mover, feet, &|cell| self.is_open(cell, passes))
    }

    /// At any distance, and through anything.
    pub fn nearest_berth(&self, feet: DVec3, suits: Suits) -> Option<Berth> {
        let mut reaches = std::iter::successors(Some(self.waist.y), |reach| Some(4.0 * reach))
            .take_while(|&reach| reach < 16.0 * limits::COORDINATE);
        reaches.find_map(|reach| self.berths_near(feet + self.waist, reach, suits).first().copied())
    }

    /// The places from which a body touches a sphere, the best first. Where the cells do not reach, each comes with the
    /// feet to go straight on to.
    pub fn touching<'a>(
        &'a self,
        mover: Mover<'a>,
        sphere: Sphere,
        suits: Suits<'a>,
    ) -> impl Iterator<Item = (Berth, Option<DVec3>)> + 'a {
        let (radius, stretch) = (mover.body.radius, self.waist - DVec3::Y * mover.body.radius);
        let standing = sphere.is_stood_in.then(|| mover.stand(sphere.centre)).flatten();
        let landing = standing.filter(|motion| sphere.is_touched(mover, motion)).and_then(|motion| {
            Some((self.berth_of(mover, motion.feet, suits)?, Some(motion.feet - DVec3::Y * radius / 4.0)))
        });
        let aims = [DVec3::ZERO, stretch, -stretch].into_iter().take(if stretch == DVec3::ZERO { 1 } else { 3 });
        let near = aims.filter(move |_| !sphere.is_stood_in).flat_map(move |offset| {
            self.berths_near(sphere.centre + offset, sphere.radius + 2.0 * radius + stretch.y, suits)
        });
        let touches = move |feet: DVec3| sphere.is_surely_touched(mover, &mover.hovering(feet));
        let reaching = move |berth: Berth| {
            let way = sphere.centre - mover.capsule(self.feet(berth)).nearest_on_axis(sphere.centre);
            let short = way.length() - sphere.radius - radius + HAIR;
            let feet = self.feet(berth) + way.normalize_or_zero() * short;
            ((0.0..radius).contains(&short) && mover.has_room(feet) && touches(feet)).then_some((berth, Some(feet)))
        };
        let within = near.clone().filter(move |&berth| touches(self.feet(berth))).map(|berth| (berth, None));
        landing.into_iter().chain(within).chain(near.filter_map(reaching))
    }
}
