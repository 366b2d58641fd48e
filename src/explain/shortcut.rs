//! On a large level, to find all of a changed body's reach for every value that is tried would take minutes. So the
//! search for a fix grants it what the real body reaches, and looks for footholds only near the far side. The fix that
//! it settles on is still run in full.

use super::{Case, Obstacle};
use crate::geometry::{Bounds, BoxTree, DVec3};
use crate::navmesh::Terrain;
use crate::route::{Goal, Navigator};

/// A level is large if its navmesh has more edges and perches than this.
const LARGE: usize = 4000;

pub struct Shortcut {
    /// The middle of the largest polygon of each island that the real body reaches.
    reached: Vec<DVec3>,
    /// The checkpoint, and the floors from which the real body would get to it.
    far_side: BoxTree,
}

impl Shortcut {
    pub fn new(case: &Case) -> Option<Self> {
        let (Navigator { terrain, links, .. }, sphere) = (&*case.navigator, case.checkpoint().sphere());
        let mesh = &terrain.mesh;
        Self::is_wanted(case).then_some(())?;
        let leads_there =
            links.islands.leading_to(Goal::on_ground(terrain, sphere).spots().map(|spot| terrain.island(spot)));
        let polygons = (0..mesh.polygons.len() as u32).filter(|&polygon| leads_there[mesh.island(polygon) as usize]);
        let far_side = polygons.map(|polygon| mesh.bounds_of(polygon)).chain([Bounds::of([sphere.centre])]);
        Some(Self::granting(terrain, &links.islands_from(terrain, case.stood?), far_side.collect()))
    }

    /// Where the obstacle is known, only that is looked at.
    pub fn by(case: &Case, reached: &[bool], obstacle: &Obstacle) -> Option<Self> {
        let place = vec![Bounds::of([obstacle.near, obstacle.far])];
        Self::is_wanted(case).then(|| Self::granting(&case.navigator.terrain, reached, place))
    }

    fn is_wanted(case: &Case) -> bool {
        let mesh = &case.navigator.terrain.mesh;
        mesh.edges.len() + mesh.perches().count() > LARGE && case.flood.is_none()
    }

    fn granting(Terrain { mesh, .. }: &Terrain, is_reached: &[bool], far_side: Vec<Bounds>) -> Self {
        let largest = mesh.largest_polygons().into_iter().zip(is_reached).filter(|(_, is_reached)| **is_reached);
        let reached = largest.map(|(polygon, _)| mesh.middle(polygon).at).collect();
        Self { reached, far_side: BoxTree::new(far_side.into_iter()) }
    }

    /// Of a changed navmesh.
    pub fn islands<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = u32> + 'a {
        self.reached.iter().filter_map(|&at| terrain.spot_underfoot(at, 0.0)).map(|spot| terrain.island(spot))
    }

    /// Within a leap across, and two up.
    pub fn is_near_far_side(&self, at: DVec3, [across, down, up]: [f64; 3]) -> bool {
        let reach =
            Bounds { min: at - DVec3::new(across, down, across), max: at + DVec3::new(across, 2.0 * up, across) };
        !self.far_side.overlapping(&reach).is_empty()
    }
}
