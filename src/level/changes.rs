//! Where two levels with the same mesh and facility differ, so that work done elsewhere on the first still holds for the second.

use super::{Area, BoxSettings, Level, LevelSettings, PropSettings, Triangle, Trigger, Volume};
use crate::geometry::{Bounds, BoxTree, DVec3};

pub struct Changes {
    places: Vec<Bounds>,
    /// The same with no height.
    in_plan: BoxTree,
    /// If the level's lowest point has moved, the higher of the two.
    pub bottom: Option<f64>,
    pub is_empty: bool,
}

impl Changes {
    /// Hand-placed links and anchors are left out: they play no part in a bake, or in a flight that is kept.
    pub fn between(old: &Level, new: &Level) -> Self {
        let LevelSettings { boxes, ramps, stairs, pads, areas, triggers, props, switches, .. } = &new.settings;
        let lists = old.settings.plain_volumes().into_iter().zip(new.settings.plain_volumes());
        let hulls = lists
            .flat_map(|((_, old), (_, new))| differing(old, new).map(Volume::hull))
            .chain(differing(&old.settings.areas, areas).map(Area::hull))
            .chain(differing(&old.settings.triggers, triggers).map(Trigger::hull))
            .chain(differing(&old.settings.props, props).flat_map(PropSettings::sweep).map(Some))
            .chain(differing(&old.settings.switches, switches).map(|switch| Some(switch.room())));
        let of_faces = |faces: Vec<Triangle>| Bounds::of(faces.iter().flat_map(|face| face.corners));
        let of_ball = |&(centre, radius): &(DVec3, f64)| Bounds::of([centre]).grown(DVec3::splat(radius));
        let places: Vec<_> = differing(&old.settings.boxes, boxes)
            .map(BoxSettings::bounds)
            .chain(hulls.flatten().map(|hull| hull.bounds))
            .chain(differing(&old.settings.ramps, ramps).map(|ramp| of_faces(ramp.triangles())))
            .chain(differing(&old.settings.stairs, stairs).map(|stairs| of_faces(stairs.solids().flatten().collect())))
            .chain(differing(&old.settings.pads, pads).map(|pad| of_ball(&(pad.at.into(), pad.radius))))
            .chain(differing(old.settings.shunned.as_slice(), new.settings.shunned.as_slice()).map(of_ball))
            .collect();
        let [before, after] = [old, new].map(|level| level.lowest());
        Self {
            is_empty: places.is_empty(),
            in_plan: BoxTree::new(places.iter().map(flattened)),
            places,
            bottom: (before != after).then_some(before.max(after)),
        }
    }

    /// Round each thing that has come or gone.
    pub fn places(&self) -> &[Bounds] {
        &self.places
    }

    /// Whether anything has changed in a box, or above or below it.
    pub fn touch(&self, bounds: &Bounds) -> bool {
        !self.in_plan.overlapping(&flattened(bounds)).is_empty()
    }
}

fn flattened(bounds: &Bounds) -> Bounds {
    Bounds { min: bounds.min.with_y(0.0), max: bounds.max.with_y(0.0) }
}

/// The entries of both lists that are not matched in the other. Order counts, since it breaks ties between faces.
pub fn differing<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = &'a T> {
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let unmatched = |own: &'a [T], other: &'a [T]| {
        own.iter().enumerate().filter(move |&(index, item)| other.get(index) != Some(item)).map(|(_, item)| item)
    };
    unmatched(old, new).chain(unmatched(new, old))
}
