//! Places outside the bounds where a player comes to rest. Those that join are one.

use super::findings::{Entry, Remedy};
use super::rim::Aside;
use super::territory::Territory;
use super::witness::{Run, Way};
use super::{Finding, FindingKind};
use crate::agent::Walker;
use crate::geometry::{Bounds, BoxTree, DVec3, Groups, Order, Vec3Swizzles, around, describe, plan, rounded};
use crate::job::Meter;
use crate::level::Region;
use crate::motion::Motion;
use crate::navmesh::{Spot, Terrain};
use std::collections::BTreeMap;

/// In radii: places off the navmesh join others that are so near.
const JOINING: f64 = 8.0;
/// The share of its area that makes a floor part of the outside.
const MOSTLY: f64 = 0.25;
/// The most places in one that are made for.
const TRIES: usize = 6;

/// The bounds as they hold for a body's feet.
#[derive(Clone, Copy)]
pub struct Fence {
    bounds: Bounds,
    radius: f64,
}

#[derive(Clone, Copy)]
enum Part {
    Polygon(u32),
    Aside(Aside, DVec3),
}

impl Fence {
    pub fn new(bounds: Region, terrain: &Terrain) -> Self {
        Self { bounds: bounds.bounds(), radius: terrain.body.radius }
    }

    fn beyond(&self, feet: DVec3) -> f64 {
        self.bounds.gap_squared(&Bounds::of([feet])).sqrt()
    }

    /// Of the navmesh, whose heights are not exact.
    pub fn is_floor_out(&self, at: DVec3) -> bool {
        self.beyond(at) > self.radius / 4.0
    }

    /// To stand out over the edge of a floor that is in bounds is no escape.
    pub fn is_aside_out(&self, feet: DVec3) -> bool {
        self.beyond(feet) > self.radius
    }

    fn is_out(&self, terrain: &Terrain, motion: &Motion) -> bool {
        let is_on_floor =
            || terrain.spots_underfoot(motion.feet, self.radius / 4.0).any(|spot| self.is_floor_out(spot.at));
        !motion.is_aloft()
            && self.beyond(motion.feet) > self.radius / 8.0
            && (self.is_aside_out(motion.feet) || is_on_floor())
    }

    pub fn has_out(&self, terrain: &Terrain, polygon: u32) -> bool {
        terrain.mesh.edges_of(polygon).iter().any(|edge| self.is_floor_out(terrain.mesh.ends(edge)[0]))
    }
}

impl Part {
    fn bounds(self, terrain: &Terrain) -> Bounds {
        match self {
            Self::Polygon(polygon) => terrain.mesh.bounds_of(polygon),
            Self::Aside(_, feet) => Bounds::of([feet]),
        }
    }
}

/// The parts that are out of bounds, and the place that each is of.
fn places(territory: &Territory, fence: Fence) -> (Vec<Part>, BoxTree, (Vec<u32>, usize)) {
    let terrain @ Terrain { mesh, .. } = territory.terrain();
    let is_out = |&polygon: &u32| territory.reached[mesh.island(polygon) as usize] && fence.has_out(terrain, polygon);
    let polygons: Vec<_> = (0..mesh.polygons.len() as u32).filter(is_out).collect();
    let asides = territory.asides().filter(|(_, motion, _)| fence.is_aside_out(motion.feet));
    let asides = asides.map(|(_, motion, aside)| Part::Aside(aside, motion.feet));
    let parts: Vec<_> = polygons.iter().copied().map(Part::Polygon).chain(asides).collect();
    let (mut groups, tree) = (Groups::new(parts.len()), BoxTree::new(parts.iter().map(|part| part.bounds(terrain))));
    let part_of = |polygon: u32| polygons.binary_search(&polygon).ok().map(|index| index as u32);
    for (own, part) in (0..).zip(&parts) {
        let joined: Vec<_> = match *part {
            Part::Polygon(polygon) => {
                let portals = mesh
                    .edges_of(polygon)
                    .iter()
                    .filter(|edge| mesh.ends(edge).into_iter().any(|end| fence.is_floor_out(end)));
                let crossings = territory.all.links.leaving(polygon).map(|(_, crossing)| crossing);
                let landings =
                    crossings.filter(|one| fence.is_floor_out(one.entry.at) && fence.is_floor_out(one.exit.at));
                let neighbours = portals.filter_map(|edge| Some(mesh.edge(edge.twin?).polygon));
                neighbours.chain(landings.map(|one| one.exit.polygon)).filter_map(part_of).collect()
            }
            Part::Aside(_, feet) => {
                let near = Bounds::of([feet]).grown(DVec3::splat(JOINING * fence.radius));
                tree.overlapping(&near.with(feet.with_y(terrain.level.lowest()))).to_vec()
            }
        };
        joined.into_iter().for_each(|other| groups.join(own, other));
    }
    // A floor that is part of the outside is one place, however the bounds cut it up.
    let (areas, mut outside) = (mesh.island_areas(), BTreeMap::<u32, (f64, Vec<u32>)>::new());
    for (own, &polygon) in (0..).zip(&polygons) {
        let (area, members) = outside.entry(mesh.island(polygon)).or_default();
        *area += area_beyond(terrain, fence, polygon);
        members.push(own);
    }
    let is_home = |island: &u32| territory.starts.iter().any(|start| start.islands.contains(island));
    for (_, (_, members)) in
        outside.iter().filter(|(own, (area, _))| *area > MOSTLY * areas[**own as usize] && !is_home(own))
    {
        members.iter().for_each(|&member| groups.join(members[0], member));
    }
    (parts, tree, groups.numbered())
}

/// Those that are nearest to the bounds come first.
fn ways_out<'a>(territory: &'a Territory, fence: Fence, own: &[Part]) -> impl Iterator<Item = Way> + 'a {
    let mesh = &territory.terrain().mesh;
    let outermost = move |polygon: u32| {
        let corners = mesh
            .edges_of(polygon)
            .iter()
            .map(|edge| mesh.spot(polygon, edge.from.move_towards(mesh.centre(polygon), fence.radius / 8.0)));
        let corner = corners.max_by(|a, b| fence.beyond(a.at).total_cmp(&fence.beyond(b.at)));
        Some(mesh.middle(polygon)).filter(|middle| fence.is_aside_out(middle.at)).or(corner)
    };
    let home =
        |at: DVec3| territory.starts.iter().map(|start| start.motion.feet.distance(at)).fold(f64::INFINITY, f64::min);
    let aim = |&part: &Part| match part {
        Part::Polygon(polygon) => outermost(polygon).map(|spot: Spot| (false, home(spot.at), part, Some(spot))),
        Part::Aside(_, feet) => Some((true, home(feet), part, None)),
    };
    let mut aims: Vec<_> = own.iter().filter_map(aim).collect();
    aims.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    aims.into_iter().take(TRIES).flat_map(move |(_, _, part, spot)| match part {
        Part::Aside(aside, feet) => territory.ways_aside(aside, feet),
        Part::Polygon(_) => spot.map(|spot| territory.ways_to_spot(spot)).unwrap_or_default(),
    })
}

/// The largest first. A place that he gets to only by way of another has no finding of its own.
pub async fn find(territory: &Territory, bounds: Region, meter: &Meter) -> Vec<(Entry, Run)> {
    let (terrain, fence) = (territory.terrain(), Fence::new(bounds, territory.terrain()));
    let (parts, tree, (place_of, count)) = places(territory, fence);
    let mut members = vec![Vec::new(); count];
    parts.iter().zip(&place_of).for_each(|(&part, &place)| members[place as usize].push(part));
    let (mut is_shown, mut found) = (vec![false; count], Vec::new());
    for place in 0..count {
        meter.pause(place, count).await;
        let is_out = |walker: &Walker, _| fence.is_out(terrain, &walker.motion);
        let Some(run) = (!is_shown[place])
            .then(|| ways_out(territory, fence, &members[place]).find_map(|way| way.play(&is_out)))
            .flatten()
        else {
            continue;
        };
        let end = Bounds::of([run.end().feet]);
        let gap = |&part: &u32| parts[part as usize].bounds(terrain).gap_squared(&end);
        let near = tree.overlapping(&end.grown(DVec3::splat(JOINING * fence.radius)));
        let first = near
            .into_iter()
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .map_or(place, |part| place_of[part as usize] as usize);
        if !std::mem::replace(&mut is_shown[first], true) {
            found.push((entry(terrain, fence, &members[first], &run), run));
        }
    }
    found.order_by(|a, b| b.0.finding.area.unwrap_or(0.0).total_cmp(&a.0.finding.area.unwrap_or(0.0)));
    found
}

fn entry(terrain: &Terrain, fence: Fence, parts: &[Part], run: &Run) -> Entry {
    let polygons: Vec<_> =
        parts.iter().filter_map(|part| if let Part::Polygon(own) = *part { Some(own) } else { None }).collect();
    let extent = parts.iter().map(|part| part.bounds(terrain)).fold(Bounds::of([run.end().feet]), Bounds::union);
    let area = rounded(polygons.iter().map(|&polygon| area_beyond(terrain, fence, polygon)).sum(), 1);
    let (at, jump) = (run.end().feet, run.culprit(None).map(|(_, jump)| jump));
    let how = jump.as_ref().map_or("on foot".into(), |jump| format!("by {}", jump.in_words()));
    let finding =
        Finding::new(FindingKind::Escape, at, format!("A player gets out of bounds at {}, {how}.", describe(at)));
    let finding = Finding { area: Some(area), extent: Some(Region::of(extent)), jump, ..finding };
    Entry { polygons, ..Entry::new(finding, Remedy::Close(None)).shown_by(run) }
}

fn area_beyond(Terrain { mesh, .. }: &Terrain, Fence { bounds, .. }: Fence, polygon: u32) -> f64 {
    let mut inside: plan::Corners = mesh.edges_of(polygon).iter().map(|edge| mesh.ends(edge)[0]).collect();
    for axis in 0..3 {
        inside = plan::clip(&inside, |corner| corner[axis] - bounds.min[axis] + 1e-2);
        inside = plan::clip(&inside, |corner| bounds.max[axis] - corner[axis] + 1e-2);
    }
    let sides = around(&inside).map(|(from, to)| plan::side(from.xz(), to.xz(), inside[0].xz()));
    (mesh.area_of(polygon) - sides.sum::<f64>() / 2.0).max(0.0)
}
