use super::{NavMesh, Spot};
use crate::geometry::{DVec3, Vec3Swizzles, rounded};
use crate::level::Level;
use crate::motion::{Body, Motion, Mover, Slope};
use crate::moves::Leap;
use std::sync::Arc;

/// A level, a body, and the navmesh of the one for the other.
#[derive(Clone)]
pub struct Terrain {
    pub level: Arc<Level>,
    pub mesh: Arc<NavMesh>,
    pub body: Body,
    pub leaps: Arc<[Leap]>,
    /// Into those.
    pub highest: usize,
    pub utmost: usize,
    slope: Slope,
}

impl Terrain {
    pub fn new(level: Arc<Level>, mesh: Arc<NavMesh>, body: Body) -> Self {
        let leaps: Arc<[_]> = Leap::all(&body).into();
        Self {
            level,
            mesh,
            body,
            highest: Leap::highest(&leaps),
            utmost: Leap::utmost(&leaps),
            leaps,
            slope: body.slope(),
        }
    }

    /// For the equations: the body whose plain jump is this one's highest leap.
    pub fn at_its_highest(&self) -> &Body {
        &self.leaps[self.highest].body
    }

    /// The same for all that any of them gets to.
    pub fn at_its_utmost(&self) -> &Body {
        &self.leaps[self.utmost].reach
    }

    pub fn mover(&self) -> Mover<'_> {
        Mover::on_slopes(&self.level, &self.body, self.slope)
    }

    pub fn island(&self, spot: Spot) -> u32 {
        self.mesh.island(spot.polygon)
    }

    /// A spot of this navmesh, or of the one before some change, on this one. None if its floor has gone.
    pub fn find_again(&self, spot: Spot) -> Option<Spot> {
        let (mesh, point) = (&self.mesh, spot.at.xz());
        let is_same = (spot.polygon as usize) < mesh.polygons.len()
            && mesh.nearest_in(spot.polygon, point).at.distance(spot.at) < 1e-6;
        if is_same { Some(spot) } else { self.spot_underfoot(spot.at, self.body.radius / 2.0) }
    }

    /// Where a standing body joins the navmesh. It may stand nearer to a wall or a ledge than the mesh reaches.
    pub fn footing(&self, feet: DVec3) -> Option<Spot> {
        let waist = self.body.waist();
        self.spots_underfoot(feet, 2.5 * self.body.radius)
            .find(|spot| self.level.is_clear(feet + waist, spot.at + waist))
    }

    /// The same, but only if the mover walks there.
    pub fn sure_footing(&self, feet: DVec3) -> Option<Spot> {
        let is_walked_to = |spot: &Spot| {
            let (direction, distance) = (spot.at - feet).xz().normalize_and_length();
            let (strides, start) = ((2.0 * distance / self.body.radius).ceil(), Motion::standing(feet));
            let stride = |from: Motion, _| {
                Some(self.mover().shuffle(from.feet, direction * distance / strides))
                    .filter(|to| to.grounded && self.mover().hazard_at(to.feet).is_none())
            };
            let is_there = |end: Motion| {
                self.spots_underfoot(end.feet, self.body.radius / 4.0).any(|end| self.island(end) == self.island(*spot))
            };
            (0..strides as usize).try_fold(start, stride).is_some_and(is_there)
        };
        let on_navmesh = self.spot_underfoot(feet, self.body.radius / 4.0);
        on_navmesh.or_else(|| self.spots_underfoot(feet, 2.5 * self.body.radius).take(4).find(is_walked_to))
    }

    /// The spots within `across` in plan that are on the same storey as a standing body, the nearest first.
    pub fn spots_underfoot(&self, feet: DVec3, across: f64) -> impl Iterator<Item = Spot> + use<> {
        let step = self.storey_step();
        self.mesh
            .spots_near(feet, across, step + across)
            .into_iter()
            .filter(move |&spot| is_on_storey(spot, feet, step))
    }

    /// The first of those.
    pub fn spot_underfoot(&self, feet: DVec3, across: f64) -> Option<Spot> {
        let step = self.storey_step();
        self.mesh.first_spot_near(feet, across, step + across, &|spot| is_on_storey(spot, feet, step))
    }

    fn storey_step(&self) -> f64 {
        self.mesh.step + self.body.radius / 2.0
    }

    /// A point near another that will do for a start, as a message gives it: to the centimetre.
    pub fn free_spot(&self, near: DVec3) -> Option<DVec3> {
        let nearest = self.mesh.nearest(near)?;
        let inward = |share: f64| {
            self.mesh.spot(nearest.polygon, nearest.at.xz().lerp(self.mesh.centre(nearest.polygon), share))
        };
        let spots = [0.0, 0.1, 0.5, 1.0].into_iter().map(|share| inward(share).at);
        let others = self
            .mesh
            .spots_near(near, 25.0 * self.body.radius, 10.0 * self.body.height)
            .into_iter()
            .map(|spot| spot.at);
        spots.chain(others).map(|at| at.map(|value| rounded(value, 2))).find(|&at| self.mover().stand(at).is_some())
    }

    /// The body at rest on a spot, or as near to it as there is room.
    pub fn stand_on(&self, spot: Spot) -> Option<Motion> {
        let inward = self.mesh.spot(spot.polygon, self.mesh.centre(spot.polygon));
        [spot, inward].iter().find_map(|spot| self.mover().stand(spot.at))
    }
}

#[inline]
fn is_on_storey(spot: Spot, feet: DVec3, step: f64) -> bool {
    (spot.at.y - feet.y).abs() <= step + spot.at.xz().distance(feet.xz())
}
