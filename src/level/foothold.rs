//! The face that a body walks on, and the few others that it could meet on its next strides. With these at hand, most
//! strides ask nothing more of the level.

use super::{Capsule, Level, Triangle};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};

const MOST_FACES: usize = 16;
/// In metres: whatever is nearer than this to touching the body may decide where it rests.
const CLOSE: f64 = 1e-6;
/// The same for a touch beside the edge of its face.
const BESIDE: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Foothold {
    /// Where the feet may be, and all that the body could meet from there.
    pub room: Bounds,
    faces: [u32; MOST_FACES],
    count: u8,
    /// The place of the one that it last stood on, and a bit for each of those that this does not hide.
    own: u8,
    exposed: u16,
}

/// The height of the feet, if the face looks up and a body rests well within it.
#[inline(always)]
fn rest_on(face: &Triangle, axis: DVec2, radius: f64) -> Option<f64> {
    let (touch, [a, b, c]) = (axis - face.normal.xz() * radius, face.corners);
    let is_within = |from: DVec2, to: DVec2| {
        let side = plan::side(from, to, touch);
        (side < 0.0) & (side * side > BESIDE * BESIDE * from.distance_squared(to))
    };
    (is_within(a.xz(), b.xz()) & is_within(b.xz(), c.xz()) & is_within(c.xz(), a.xz()))
        .then(|| face.height_at(touch) - radius * (1.0 - face.normal.y))
}

/// Whether nothing that rests well within a face can touch another.
#[inline(always)]
fn is_hidden_by(face: &Triangle, other: &Triangle) -> bool {
    let ([a, b, c], [first, second, third]) = (other.corners, face.corners);
    let over = |corner: DVec3| (corner - first).dot(face.normal);
    let highest = DVec3::new(over(a), over(b), over(c)).max_element();
    let is_outside = |from: DVec3, to: DVec3| {
        let is_outside = |corner: DVec3| plan::side(from.xz(), to.xz(), corner.xz()) >= 0.0;
        is_outside(a) & is_outside(b) & is_outside(c)
    };
    highest <= 1e-10
        && (highest <= -CLOSE) | is_outside(first, second) | is_outside(second, third) | is_outside(third, first)
}

impl Foothold {
    pub const NONE: Self = Self { room: Bounds::EMPTY, faces: [0; MOST_FACES], count: 0, own: u8::MAX, exposed: 0 };

    /// For a capsule whose feet stay in some `room`. Where too many faces are near, or a prop may come, it has none.
    pub fn new(level: &Level, room: Bounds, radius: f64, height: f64) -> Self {
        let axes = Bounds { min: room.min + DVec3::Y * radius, max: room.max + DVec3::Y * (height - radius) };
        let (mut foothold, within) = (Self { room, ..Self::NONE }, radius + BESIDE);
        let around = axes.grown(DVec3::splat(within));
        let is_cluttered = level.props.may_meet(&around)
            || level.any_near(&around, &mut |index| {
                let Some(place) = foothold.faces.get_mut(usize::from(foothold.count)) else { return true };
                (*place, foothold.count) = (index, foothold.count + 1);
                false
            });
        Self { count: if is_cluttered { 0 } else { foothold.count }, ..foothold }
    }

    /// The feet of such a capsule on a face that is gentle enough, within `rise` of where they are, if it then touches no
    /// other.
    #[inline(always)]
    pub fn rest(&mut self, level: &Level, capsule: &Capsule, (least_normal_y, rise): (f64, f64)) -> Option<DVec3> {
        let is_near = |feet: &f64| (feet - capsule.feet.y).abs() <= rise;
        let mut is_chosen = false;
        loop {
            let own = self.faces.get(usize::from(self.own)).map(|&face| level.triangle(face));
            let feet = own.and_then(|face| rest_on(face, capsule.feet.xz(), capsule.radius)).filter(is_near);
            let rested = feet.map(|feet| Capsule { feet: capsule.feet.with_y(feet), ..*capsule });
            if let Some(rested) = rested.filter(|rested| self.is_alone(level, rested)) {
                return Some(rested.feet);
            }
            if std::mem::replace(&mut is_chosen, true) || !self.choose(level, capsule, (least_normal_y, rise)) {
                return None;
            }
        }
    }

    #[inline(always)]
    fn is_alone(&self, level: &Level, capsule: &Capsule) -> bool {
        let (grown, mut left) = (capsule.grown(CLOSE), self.exposed);
        while left != 0 {
            let other = level.triangle(self.faces[left.trailing_zeros() as usize % MOST_FACES]);
            if grown.may_be_within(grown.radius, other, &other.bounds()) && grown.overlap(other).is_some() {
                return false;
            }
            left &= left - 1;
        }
        true
    }

    /// Takes the face with the highest rest, and says whether that is another.
    #[inline(never)]
    fn choose(&mut self, level: &Level, capsule: &Capsule, (least_normal_y, rise): (f64, f64)) -> bool {
        let (faces, mut highest) = (&self.faces[..usize::from(self.count)], (capsule.feet.y - rise, self.own));
        for (place, &face) in (0..).zip(faces) {
            let face = Some(level.triangle(face)).filter(|face| face.normal.y >= least_normal_y);
            let feet = face.and_then(|face| rest_on(face, capsule.feet.xz(), capsule.radius));
            highest = feet
                .filter(|feet| (highest.0..=capsule.feet.y + rise).contains(feet))
                .map_or(highest, |feet| (feet, place));
        }
        if std::mem::replace(&mut self.own, highest.1) == highest.1 {
            return false;
        }
        let own = level.triangle(faces[usize::from(self.own)]);
        self.exposed = 0;
        for (place, &face) in (0..).zip(faces) {
            self.exposed |= u16::from(place != self.own && !is_hidden_by(own, level.triangle(face))) << place;
        }
        true
    }
}
