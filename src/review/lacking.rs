//! The floor in the body's reach that an engine's navmesh lacks.

use super::overlay::Overlay;
use super::patches::{Patch, Piece, cut, gather, piece_size, tree_of};
use super::sheet::Footing;
use crate::geometry::{Bounds, DVec3, Vec3Swizzles};
use crate::job::Meter;
use crate::navmesh::Spot;

/// A piece of the body's floor that is not on the engine's.
pub struct Gap {
    pub piece: Piece,
    pub spot: Spot,
    /// The engine's floor, if that is only a rim away.
    pub beside: Option<Footing>,
}

pub struct Lacking {
    /// By the engine's island: how much of the body's reach it covers.
    pub covered: Vec<f64>,
    /// The gaps that are more than a rim from the engine's floor, with those that lie between.
    pub holes: Vec<Gap>,
    /// Of those.
    pub places: Vec<Patch>,
    /// The other gaps.
    pub rim: Vec<Gap>,
}

/// `reached` is by the body's own island, and `floor` is the area of those.
pub async fn find(overlay: Overlay<'_>, reached: &[bool], floor: f64, meter: &Meter) -> Lacking {
    let (mesh, body) = (&overlay.terrain.mesh, &overlay.terrain.body);
    let (size, everywhere) = (piece_size(floor, body.radius), overlay.terrain.level.bounds().grown(DVec3::ONE));
    let (mut covered, mut gaps) = (vec![0.0; overlay.sheet.island_count], Vec::new());
    for polygon in (0..mesh.polygons.len() as u32).filter(|&polygon| reached[mesh.island(polygon) as usize]) {
        meter.pause(polygon as usize, mesh.polygons.len()).await;
        let corners: Vec<_> = mesh.edges_of(polygon).iter().map(|edge| mesh.ends(edge)[0]).collect();
        for mut piece in cut(&corners, size, &everywhere) {
            let spot = mesh.spot(polygon, piece.at.xz());
            if let Some(theirs) = overlay.theirs_near(spot.at, body.radius / 16.0).next() {
                covered[overlay.sheet.island(theirs) as usize] += piece.area;
                continue;
            }
            piece.at = spot.at;
            piece.corners.iter_mut().for_each(|corner| *corner = mesh.spot(polygon, corner.xz()).at);
            gaps.push(Gap { piece, spot, beside: overlay.theirs_near(spot.at, overlay.rim()).next() });
        }
    }
    let deep: Vec<_> = gaps.iter().filter(|gap| gap.beside.is_none()).map(|gap| &gap.piece).collect();
    let (deep, reach) = (tree_of(&deep), DVec3::new(overlay.rim(), overlay.play(), overlay.rim()));
    let (mut holes, mut rim) = (Vec::new(), Vec::new());
    for gap in gaps {
        // A hole reaches back from its deep part to the engine's floor, but not along the rim to either side.
        let away = gap.beside.map_or(DVec3::ZERO, |theirs| (gap.spot.at - theirs.at).with_y(0.0).normalize_or_zero());
        let outward = Bounds::of([gap.spot.at, gap.spot.at + away * reach]).grown(DVec3::Y * reach);
        if deep.overlapping(&outward).is_empty() { &mut rim } else { &mut holes }.push(gap);
    }
    let pieces: Vec<_> = holes.iter().map(|gap| &gap.piece).collect();
    let places = gather(&pieces, DVec3::new(mesh.cell, body.step_height + mesh.cell, mesh.cell));
    Lacking { covered, holes, places, rim }
}
