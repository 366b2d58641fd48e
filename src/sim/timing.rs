//! The parts of a course's work, done again so that the caller can time them.

use crate::agent::CourseRun;
use crate::job::{Meter, at_once};
use crate::links::{Detail, Links};
use crate::maps::PathStage;
use crate::route::Navigator;
use std::hint::black_box;

pub fn repeat(run: &CourseRun, stage: PathStage) {
    let (Navigator { terrain, links, voxels, .. }, meter) = (&run.course.navigator, Meter::unread());
    match (stage, voxels) {
        (PathStage::Floor, Some(_)) => {}
        (PathStage::Floor, None) => drop(black_box(at_once(terrain.mesh.bake_again(&terrain.level)))),
        (PathStage::Build, Some(voxels)) => drop(black_box(at_once(crate::voxels::Octree::build(
            &terrain.level,
            voxels.octree.lattice,
            &run.course.field,
            &meter,
        )))),
        (PathStage::Build, None) => {
            drop(black_box(at_once(Links::find(terrain, links.method, links.margin, Detail::Full, None, &meter))))
        }
        (PathStage::Query, _) => run.plan_again(),
    }
}
