//! Convex parts of space that cells are cut along: water, where a body is not to go, and where a prop may be.

use super::gates::Gate;
use super::obstacle::Girth;
use super::polytope::{Polytope, span};
use super::tiles::Cell;
use crate::geometry::{Bounds, DVec3, Plane};
use crate::level::{Hull, Pose, Prop};

pub struct Zone {
    planes: Vec<Plane>,
    pub bounds: Bounds,
}

/// Where a body's middle may meet one prop.
pub struct PropZones {
    sweep: Vec<Zone>,
    /// As for a gate's `fills`.
    filled: [Zone; 2],
}

#[derive(Default)]
pub struct Zones {
    /// If there are any, a cell must be in one.
    pub wanted: Vec<Zone>,
    pub shunned: Vec<Zone>,
    pub props: Vec<PropZones>,
}

impl Zone {
    /// It reaches so far along each of some normals, and along the axes, which blunt its sharp edges.
    pub fn reaching(normals: impl Iterator<Item = DVec3>, reach: impl Fn(DVec3) -> f64) -> Self {
        let mut planes = Vec::<Plane>::new();
        for normal in normals.chain(DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis])) {
            if normal.is_normalized() && planes.iter().all(|known| known.normal.distance_squared(normal) > 1e-12) {
                planes.push(Plane { normal, offset: reach(normal) });
            }
        }
        let [min, max] = [-1.0, 1.0].map(|way| way * DVec3::from(DVec3::AXES.map(|axis| reach(way * axis))));
        Self { planes, bounds: Bounds { min, max } }
    }

    /// A hull, and so much farther along each normal.
    pub fn round(hull: &Hull, margin: impl Fn(DVec3) -> f64) -> Self {
        let farthest = |normal| hull.faces.iter().map(|face| span(&face.corners, normal)[1]).fold(f64::MIN, f64::max);
        Self::reaching(hull.faces.iter().map(|face| face.normal), |normal| farthest(normal) + margin(normal))
    }

    /// The part of a piece that is in it. The rest is added to `outside`.
    fn split(&self, piece: Polytope, outside: &mut Vec<Polytope>) -> Option<Polytope> {
        if !self.bounds.overlaps(&piece.bounds()) || piece.clone().within(self.planes.iter().copied()).is_none() {
            outside.push(piece);
            return None;
        }
        self.planes.iter().try_fold(piece, |rest, &plane| {
            outside.extend(rest.behind(plane.flipped()));
            rest.behind(plane)
        })
    }
}

/// The parts of a piece that are in any of some zones, and those that are in none.
pub fn parted(piece: Polytope, zones: &[Zone]) -> [Vec<Polytope>; 2] {
    let (bounds, mut inside, mut outside) = (piece.bounds(), Vec::new(), vec![piece]);
    for zone in zones.iter().filter(|zone| zone.bounds.overlaps(&bounds)) {
        inside.extend(std::mem::take(&mut outside).into_iter().filter_map(|piece| zone.split(piece, &mut outside)));
    }
    [inside, outside]
}

impl PropZones {
    pub fn of(prop: &Prop, girth: Girth) -> Self {
        let (solid, poses) = (prop.settings.solid(), prop.track.stations());
        let poses: Vec<_> = poses.into_iter().map(|share| prop.track.pose_by_share(share)).collect();
        let reach =
            |pose: &Pose, normal| span(&solid.corners().map(|at| pose.apply(at)), normal)[1] + girth.reach(normal);
        let normals = |pose: Pose| solid.triangles().into_iter().map(move |face| pose.rotate(face.normal));
        let resting = |pose: Pose| Zone::reaching(normals(pose), |normal| reach(&pose, normal));
        let toward_sweep = |share: f64| {
            Zone::reaching(normals(Pose::STILL), |normal| {
                let reaches = poses.iter().map(|pose| reach(pose, normal));
                (1.0 - share) * reaches.clone().fold(f64::MAX, f64::min) + share * reaches.fold(f64::MIN, f64::max)
            })
        };
        let sweep = prop.settings.sweep().iter().map(|hull| Zone::round(hull, |normal| girth.reach(normal))).collect();
        let filled = match prop.period() {
            Some(_) => [0.0, 0.5].map(toward_sweep),
            None => [poses[0], poses[poses.len() - 1]].map(resting),
        };
        Self { sweep, filled }
    }

    fn cut(&self, prop: u16, Cell { shape, gates }: Cell, cells: &mut Vec<Cell>) {
        let [swept, free] = parted(shape, &self.sweep);
        cells.extend(free.into_iter().map(|shape| Cell { shape, gates: gates.clone() }));
        let by = |piece: Polytope, end: usize| {
            let parts = parted(piece, &self.filled[end..=end]).into_iter().zip([true, false]);
            parts.flat_map(|(pieces, is_filled)| pieces.into_iter().map(move |piece| (piece, is_filled)))
        };
        for (piece, first) in swept.into_iter().flat_map(|piece| by(piece, 0)) {
            for (shape, second) in by(piece, 1) {
                let gate = Gate { prop, fills: [first, second] };
                cells.push(Cell { shape, gates: gates.iter().copied().chain([gate]).collect() });
            }
        }
    }
}

impl Zones {
    /// The cells that some free pieces of one plot make.
    pub fn cells(&self, pieces: Vec<Polytope>, plot: &Bounds) -> Vec<Cell> {
        let allowed = pieces.into_iter().flat_map(|piece| parted(piece, &self.shunned).into_iter().skip(1).flatten());
        let mut cells: Vec<_> = allowed.map(|shape| Cell { shape, gates: Box::default() }).collect();
        for (prop, zones) in (0..).zip(&self.props) {
            if zones.sweep.iter().any(|zone| zone.bounds.overlaps(plot)) {
                std::mem::take(&mut cells).into_iter().for_each(|cell| zones.cut(prop, cell, &mut cells));
            }
        }
        cells
    }
}
