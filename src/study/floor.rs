//! The floor as square cells, and when a patrol sees or is at each.

use super::track::{POSE_TICKS, Patrol, Pose, Track};
use crate::agent::Walker;
use crate::agent::eye;
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::motion::TICK;
use crate::navmesh::Terrain;

/// About this many cells cover a level's floor, unless they would be narrower than the body's radius.
const LEVEL_CELLS: f64 = 3000.0;
/// Along the longer side of the nodes' bounding box.
const PLANE_CELLS: f64 = 40.0;
/// An enemy looks about at every fifth pose: twice a second.
const LOOK_POSES: usize = 5;
/// An enemy is at a cell within so many cells of its centre.
const PRESENCE: f64 = 1.5;

pub struct Floor {
    pub centres: Vec<DVec3>,
    pub cell: f64,
    /// On the plane the centres are a whole grid, row by row, with this many columns.
    columns: usize,
}

/// A cell, and the times at which a spell begins and ends.
pub type Spell = (usize, [f64; 2]);

impl Floor {
    pub fn of(patrols: &[Patrol]) -> Self {
        let walks =
            patrols.iter().filter_map(|patrol| if let Patrol::Walk(run) = patrol { Some(&run.walker) } else { None });
        let nodes = patrols.iter().flat_map(|patrol| &patrol.laps().beat.distances.nodes);
        match &walks.collect::<Vec<_>>()[..] {
            [] => Self::round(Bounds::of(nodes.copied())),
            walks => Self::within_reach(walks),
        }
    }

    fn round(bounds: Bounds) -> Self {
        let (size, cell) = (bounds.size().xz(), bounds.size().max_element().max(f64::MIN_POSITIVE) / PLANE_CELLS);
        let counts = (size / cell).round().max(DVec2::ONE);
        let (first, columns) = (bounds.min.midpoint(bounds.max).xz() - (counts - 1.0) * cell / 2.0, counts.x as usize);
        let centre = |index: usize| first + DVec2::new((index % columns) as f64, (index / columns) as f64) * cell;
        let centres = (0..counts.element_product() as usize).map(|index| plan::lift(centre(index), 0.0)).collect();
        Self { centres, cell, columns }
    }

    /// What the first patrol's body can get to from where any of them starts.
    fn within_reach(walks: &[&Walker]) -> Self {
        let navigator = &walks[0].navigator;
        let Terrain { mesh, body, .. } = &navigator.terrain;
        let on_foot = |feet| Some(navigator.reached_from(mesh.island(navigator.terrain.footing(feet)?.polygon)));
        let starts = walks.iter().map(|walker| walker.motion.feet);
        let reached: Vec<_> =
            starts.filter_map(|feet| navigator.floors_flown_to(feet).or_else(|| on_foot(feet))).collect();
        let is_reached = |&polygon: &u32| reached.iter().any(|islands| islands[mesh.island(polygon) as usize]);
        let polygons = (0..mesh.polygons.len() as u32).filter(is_reached);
        let area: f64 = polygons.clone().map(|polygon| mesh.area_of(polygon)).sum();
        let cell = (area / LEVEL_CELLS).sqrt().max(body.radius);
        let mut centres = Vec::new();
        for polygon in polygons {
            let bounds = Bounds::of(mesh.edges_of(polygon).iter().map(|edge| plan::lift(edge.from, 0.0)));
            let [low, high] = [bounds.min, bounds.max].map(|corner| (corner.xz() / cell).floor().as_ivec2());
            let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| DVec2::new(x.into(), z.into())));
            // A little off the middle, so that no centre lies on an edge that two polygons share.
            let points = cells.map(|corner| (corner + DVec2::new(0.500_13, 0.500_71)) * cell);
            centres.extend(points.filter(|&at| mesh.contains(polygon, at)).map(|at| mesh.spot(polygon, at).at));
        }
        if centres.is_empty() {
            centres.push(walks[0].motion.feet);
        }
        Self { centres, cell, columns: 0 }
    }

    /// Which cells a patrol ever sees. With no use for the `spells`, a cell that has been seen is not looked at again.
    pub async fn seen(
        &self,
        patrol: &Patrol,
        track: &Track,
        mut spells: Option<&mut (dyn FnMut(Spell) + Send)>,
        meter: &Meter,
    ) -> Vec<bool> {
        let (settings, mut seen) = (&patrol.laps().beat.settings, vec![false; self.centres.len()]);
        let looks_again = spells.is_some();
        let mut note = |spell: Spell, seen: &mut [bool]| {
            seen[spell.0] = true;
            spells.iter_mut().for_each(|spells| spells(spell));
        };
        for (index, pose) in track.poses.iter().enumerate() {
            match patrol.terrain() {
                None => {
                    self.passed(pose, track.poses.get(index + 1), settings.precision(), |spell| note(spell, &mut seen))
                }
                Some(_) if index % LOOK_POSES > 0 => continue,
                Some(terrain @ Terrain { body, .. }) => {
                    let gaze = settings.sight.gaze(eye(pose.at, body), pose.heading);
                    let until = pose.time + f64::from(POSE_TICKS) * TICK * LOOK_POSES as f64;
                    for (cell, &centre) in self.centres.iter().enumerate() {
                        if (looks_again || !seen[cell])
                            && gaze.sees(&terrain.mover(), centre + DVec3::Y * body.height / 2.0)
                        {
                            note((cell, [pose.time, until]), &mut seen);
                        }
                    }
                }
            }
            if index % if patrol.terrain().is_some() { 20 } else { 1000 } == 0 {
                meter.pause(index, track.poses.len()).await;
            }
        }
        seen
    }

    /// The spells that a patrol spends at cells, from one pose to the next.
    pub fn presence(&self, patrol: &Patrol, [from, to]: [&Pose; 2], mut spend: impl FnMut(Spell)) {
        let reach = PRESENCE * self.cell;
        let Some(Terrain { level, body, .. }) = patrol.terrain() else {
            return self.passed(from, Some(to), reach, spend);
        };
        let waist = DVec3::Y * body.height / 2.0;
        for (cell, &centre) in self.centres.iter().enumerate() {
            if centre.distance_squared(from.at) <= reach * reach && level.is_clear(from.at + waist, centre + waist) {
                spend((cell, [from.time, to.time]));
            }
        }
    }

    /// On the plane: the spells for which a leg is within `reach` of cells.
    fn passed(&self, from: &Pose, to: Option<&Pose>, reach: f64, mut pass: impl FnMut(Spell)) {
        let to = to.unwrap_or(from);
        let (start, end, rows) = (from.at.xz(), to.at.xz(), self.centres.len() / self.columns);
        let index = |point: DVec2| (point - self.centres[0].xz()) / self.cell;
        let (low, high) = (index(start.min(end) - reach).ceil(), index(start.max(end) + reach).floor() + 1.0);
        for row in low.y as usize..rows.min(high.y as usize) {
            for cell in (low.x as usize..self.columns.min(high.x as usize)).map(|column| row * self.columns + column) {
                let centre = self.centres[cell].xz();
                let shares = match start == end {
                    true => (start.distance(centre) < reach).then_some([0.0, 1.0]),
                    false => plan::circle_crossings(start, end, centre, reach),
                };
                if let Some(shares) = shares.filter(|&[enters, leaves]| enters < 1.0 && leaves > enters.max(0.0)) {
                    pass((cell, shares.map(|share| from.time + (to.time - from.time) * share.clamp(0.0, 1.0))));
                }
            }
        }
    }
}
