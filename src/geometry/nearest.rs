//! The point of a convex set that is nearest to the origin, after Gilbert, Johnson and Keerthi (1988).

use glam::DVec3;

const ROUNDS: usize = 24;
/// In metres: the search ends when it is known to be this near to the answer.
const PRECISION: f64 = 1e-9;

/// `lowest` gives the set's point that is least along a direction, and `start` is any of its points. It may end
/// early, once the distance is known to be below `near` or above `far`.
#[inline(always)]
pub fn nearest_to_origin(lowest: impl Fn(DVec3) -> DVec3, start: DVec3, [near, far]: [f64; 2]) -> DVec3 {
    let (mut simplex, mut best) = (Simplex { points: [start; 3], count: 1 }, start);
    for _ in 0..ROUNDS {
        let length = best.length();
        if length <= near.max(PRECISION) {
            break;
        }
        let point = lowest(best);
        let at_least = point.dot(best) / length;
        if at_least >= far || at_least > length - PRECISION {
            break;
        }
        let better = simplex.add(point);
        if better.length_squared() >= best.length_squared() {
            break;
        }
        best = better;
    }
    best
}

/// The one of some points that is least along a direction.
#[inline(always)]
pub fn lowest_of(points: &[DVec3], direction: DVec3) -> DVec3 {
    let (mut lowest, mut least) = (0, f64::INFINITY);
    for (index, point) in points.iter().enumerate() {
        let along = point.dot(direction);
        (lowest, least) = if along < least { (index, along) } else { (lowest, least) };
    }
    points[lowest]
}

/// The fewest points whose hull holds the nearest so far.
#[derive(Clone, Copy)]
struct Simplex {
    points: [DVec3; 3],
    count: usize,
}

impl Simplex {
    /// Only the parts that have the new point can be nearer.
    fn add(&mut self, new: DVec3) -> DVec3 {
        let (old, count) = (self.points, self.count);
        if count == 3 && encloses_origin(old, new) {
            return DVec3::ZERO;
        }
        let mut best = new;
        *self = Self { points: [new; 3], count: 1 };
        let mut offer = |point: DVec3, points: [DVec3; 3], count: usize| {
            if point.length_squared() < best.length_squared() {
                (best, *self) = (point, Self { points, count });
            }
        };
        for (index, &first) in old[..count].iter().enumerate() {
            let along = first - new;
            let share = -new.dot(along) / along.length_squared();
            if share > 0.0 {
                offer(new + along * share.min(1.0), [new, first, first], 2);
            }
            for &second in &old[..index] {
                let normal = along.cross(second - new);
                let sides = [new.cross(first), first.cross(second), second.cross(new)];
                if sides.iter().all(|side| side.dot(normal) > 0.0) {
                    offer(normal * (normal.dot(new) / normal.length_squared()), [new, first, second], 3);
                }
            }
        }
        best
    }
}

fn encloses_origin([a, b, c]: [DVec3; 3], d: DVec3) -> bool {
    let volumes = [b.dot(c.cross(d)), -a.dot(c.cross(d)), a.dot(b.cross(d)), -a.dot(b.cross(c))];
    volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0)
}
