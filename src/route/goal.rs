//! Where a route may end.

use crate::geometry::{DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::links::{Links, Prover, Touch};
use crate::motion::{Body, Motion, Sphere, TICK};
use crate::navmesh::{NavMesh, Spot, Terrain};

/// Seconds that a touch in the air must save, where the goal can be walked to as well.
const TOUCH_RELUCTANCE: f64 = 0.1;

/// A disc in plan, on those polygons from which the goal can be touched, and the flights that touch it.
#[derive(Clone, Debug)]
pub struct Goal {
    pub centre: DVec2,
    /// Nothing is touched from farther off in plan.
    pub reach: f64,
    /// Both are in order of polygon.
    pub areas: Vec<Area>,
    pub touches: Vec<Touch>,
}

#[derive(Clone, Debug)]
pub struct Area {
    /// The polygon's spot nearest to the centre. Routes go on to it, in case the touch comes later than planned.
    pub deepest: Spot,
    pub reach: f64,
}

impl Goal {
    pub fn spot(spot: Spot) -> Self {
        Self { centre: spot.at.xz(), reach: 0.0, areas: vec![Area { deepest: spot, reach: 0.0 }], touches: Vec::new() }
    }

    pub fn nowhere(centre: DVec3) -> Self {
        Self { centre: centre.xz(), reach: 0.0, areas: Vec::new(), touches: Vec::new() }
    }

    /// The places at which a standing body touches a sphere.
    pub fn on_ground(terrain: &Terrain, sphere: Sphere) -> Self {
        let (Terrain { mesh, body, .. }, Sphere { centre, radius, is_stood_in }) = (terrain, sphere);
        let touch = if is_stood_in { radius } else { body.radius + radius };
        let spots = mesh.spots_near(centre - DVec3::Y * body.height / 2.0, touch, radius + body.height);
        let area = |deepest: Spot| {
            let standing = terrain.mover().stand(deepest.at).unwrap_or(Motion::standing(deepest.at));
            let standing @ Motion { feet, .. } = Motion { feet: deepest.at.with_y(standing.feet.y), ..standing };
            let up = if is_stood_in { feet.y } else { body.capsule_in(&standing).nearest_on_axis(centre).y } - centre.y;
            let reach = (touch * touch - up * up).sqrt() - 1e-3;
            let is_near = deepest.at.xz().distance(centre.xz()) <= reach;
            (is_near && sphere.is_touched(terrain.mover(), &standing)).then_some(Area { deepest, reach })
        };
        let mut areas: Vec<_> = spots.into_iter().filter_map(area).collect();
        areas.order_by_key(|area| area.deepest.polygon);
        Self {
            centre: centre.xz(),
            reach: areas.iter().map(|area| area.reach).fold(0.0, f64::max),
            areas,
            touches: Vec::new(),
        }
    }

    /// The same, and the flights that touch it.
    pub fn anyhow(terrain: &Terrain, links: &Links, sphere: Sphere, start: Spot) -> Self {
        Self::by(links.prover(terrain), links, sphere, start)
    }

    /// A prover that is sparing finds only enough flights to get there from wherever any does.
    pub fn by(prover: Prover, links: &Links, sphere: Sphere, start: Spot) -> Self {
        let (terrain, goal) = (prover.terrain, Self::on_ground(prover.terrain, sphere));
        let is_walkable = |spot: Spot| {
            let on_island = goal.areas.iter().filter(|area| terrain.island(area.deepest) == terrain.island(spot));
            let near = spot.at.xz().distance(goal.centre) + 2.0 * terrain.body.radius;
            on_island.take(3).any(|area| terrain.mesh.shortest_walk(spot, area.deepest, near).is_some())
        };
        let touches = sphere.touches(prover, links, (start, goal.areas.is_empty()), is_walkable);
        goal.with_touches(terrain, sphere, touches)
    }

    pub fn with_touches(self, terrain: &Terrain, sphere: Sphere, mut touches: Vec<Touch>) -> Self {
        touches.order_by_key(|touch| touch.crossing.entry.polygon);
        Self {
            reach: if touches.is_empty() { self.reach } else { sphere.radius + terrain.body.radius },
            touches,
            ..self
        }
    }

    /// Where a route to it may stop walking.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.areas.iter().map(|area| area.deepest).chain(self.touches.iter().map(|touch| touch.crossing.entry))
    }

    #[inline]
    pub fn touches_from(&self, polygon: u32) -> impl Iterator<Item = (usize, &Touch)> {
        let first = self.touches.partition_point(|touch| touch.crossing.entry.polygon < polygon);
        (first..).zip(&self.touches[first..]).take_while(move |(_, touch)| touch.crossing.entry.polygon == polygon)
    }

    /// From the crossing's entry to the tick of the touch, with its detour.
    pub fn cost_of(&self, touch: &Touch, body: &Body) -> f64 {
        touch.crossing.entry.at.xz().distance(touch.crossing.start.feet.xz())
            + f64::from(touch.tick) * TICK * body.run_speed
            + touch.detour
    }

    pub fn touch_reluctance(&self, body: &Body) -> f64 {
        if self.areas.is_empty() { 0.0 } else { TOUCH_RELUCTANCE * body.run_speed }
    }

    /// The spot beyond an arrival to walk on to.
    pub fn deepest_from(&self, mesh: &NavMesh, arrival: DVec3) -> Option<DVec3> {
        let is_here =
            |area: &&Area| mesh.nearest_in(area.deepest.polygon, arrival.xz()).at.distance_squared(arrival) < 1e-6;
        self.areas.iter().find(is_here).map(|area| area.deepest.at)
    }

    #[inline(always)]
    pub fn area(&self, polygon: u32) -> Option<&Area> {
        if let [only] = &self.areas[..] {
            return (only.deepest.polygon == polygon).then_some(only);
        }
        self.areas.binary_search_by_key(&polygon, |area| area.deepest.polygon).ok().map(|index| &self.areas[index])
    }

    /// The points of an area at which a shortest route from `from` could first be in it.
    pub fn entries<'a>(&'a self, mesh: &'a NavMesh, area: &'a Area, from: DVec2) -> impl Iterator<Item = DVec2> + 'a {
        let polygon = area.deepest.polygon;
        let head_on = self.centre + (from - self.centre).clamp_length_max(area.reach);
        let on_edges = mesh.edges_of(polygon).iter().flat_map(move |edge| {
            let crossings = plan::circle_crossings(edge.from, edge.to, self.centre, area.reach).into_iter().flatten();
            crossings.filter(|share| (0.0..=1.0).contains(share)).map(|share| edge.from.lerp(edge.to, share))
        });
        on_edges.chain([area.deepest.at.xz()]).chain(mesh.contains(polygon, head_on).then_some(head_on))
    }
}
