//! An upright capsule against one triangle, in closed form.

use super::Triangle;
use crate::geometry::{Bounds, DVec2, DVec3, Extremes, Vec3Swizzles, around, plan};

#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub feet: DVec3,
    pub radius: f64,
    /// From the feet to the top of the head.
    pub height: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// On the triangle.
    pub point: DVec3,
    /// The quickest way out for the capsule.
    pub normal: DVec3,
    pub depth: f64,
}

/// Where a capsule that is lowered onto a triangle stops.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    pub feet: f64,
    /// On the triangle.
    pub point: DVec3,
    /// Of an edge that slopes, the point nearest to the axis in plan, which is lower than `point`. Otherwise the same.
    pub abreast: DVec3,
    pub normal: DVec3,
    pub on_edge: bool,
}

impl Capsule {
    pub fn ball(centre: DVec3, radius: f64) -> Self {
        Self { feet: centre - DVec3::Y * radius, radius, height: 2.0 * radius }
    }

    /// By so many metres all round.
    pub fn grown(&self, by: f64) -> Self {
        Self { feet: self.feet - DVec3::Y * by, radius: self.radius + by, height: self.height + 2.0 * by }
    }

    pub fn middle(&self) -> DVec3 {
        self.feet + DVec3::Y * self.height / 2.0
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let Self { feet, radius, height } = *self;
        Bounds { min: feet - DVec3::new(radius, 0.0, radius), max: feet + DVec3::new(radius, height, radius) }
    }

    /// From the middle of one cap to the middle of the other.
    #[inline]
    pub(super) fn axis(&self) -> Bounds {
        Bounds { min: self.feet + DVec3::Y * self.radius, max: self.feet + DVec3::Y * (self.height - self.radius) }
    }

    #[inline]
    pub fn nearest_on_axis(&self, point: DVec3) -> DVec3 {
        self.feet.with_y(point.y.lesser(self.feet.y + self.height - self.radius).greater(self.feet.y + self.radius))
    }

    pub fn touches_sphere(&self, centre: DVec3, radius: f64) -> bool {
        self.nearest_on_axis(centre).distance(centre) <= self.radius + radius
    }

    /// False only if no part of a triangle is within a distance of the axis. Far quicker than `overlap`.
    #[inline(always)]
    pub fn may_be_within(&self, distance: f64, triangle: &Triangle, bounds: &Bounds) -> bool {
        let (axis, over) = (self.axis(), |end: DVec3| (end - triangle.corners[0]).dot(triangle.normal));
        let (low, high) = (over(axis.min), over(axis.max));
        low.lesser(high) <= distance
            && low.greater(high) >= -distance
            && bounds.gap_squared(&axis) <= distance * distance
            && !triangle.is_fenced_from(self.feet.xz(), distance)
    }

    pub fn overlap(&self, triangle: &Triangle) -> Option<Overlap> {
        let (axis, over) = (self.axis(), |end: DVec3| (end - triangle.corners[0]).dot(triangle.normal));
        let (ends, low, high) = ([axis.min, axis.max], over(axis.min), over(axis.max));
        let (end, offset) = if low.abs() <= high.abs() { (ends[0], low) } else { (ends[1], high) };
        if low * high > 0.0 && offset.abs() >= self.radius {
            return None;
        }
        let outward = triangle.normal * (low + high).signum();
        if low * high < 0.0 && triangle.covers(self.feet.xz()) {
            let point = ends[0].lerp(ends[1], low / (low - high));
            return Some(Overlap { point, normal: outward, depth: self.radius + offset.abs() });
        }

        let on_face = |end: DVec3, offset: f64| Some(end - triangle.normal * offset).filter(|&on| holds(triangle, on));
        let point = on_face(end, offset).filter(|_| low * high >= 0.0).unwrap_or_else(|| {
            let mut nearest = (f64::INFINITY, end);
            let mut consider = |point: DVec3| {
                let apart = point.distance_squared(self.nearest_on_axis(point));
                nearest = if apart < nearest.0 { (apart, point) } else { nearest };
            };
            for (from, to) in around(&triangle.corners) {
                consider(self.nearest_on_edge(from, to));
            }
            on_face(ends[0], low).into_iter().for_each(&mut consider);
            on_face(ends[1], high).into_iter().for_each(&mut consider);
            nearest.1
        });
        let away = self.nearest_on_axis(point) - point;
        let depth = self.radius - away.length();
        (depth > 0.0).then(|| Overlap { point, normal: away.normalize_or(outward), depth })
    }

    #[inline]
    fn nearest_on_edge(&self, from: DVec3, to: DVec3) -> DVec3 {
        let nearest_in_plan = from.lerp(to, plan::nearest_share(from.xz(), to.xz(), self.feet.xz()));
        let along = to - from;
        let share = (self.nearest_on_axis(nearest_in_plan) - from).dot(along) / along.length_squared().greater(1e-30);
        from + along * share.clamp(0.0, 1.0)
    }
}

/// Whether a point in a triangle's plane lies within it.
fn holds(triangle: &Triangle, point: DVec3) -> bool {
    triangle.normal != DVec3::ZERO
        && around(&triangle.corners).all(|(from, to)| (to - from).cross(point - from).dot(triangle.normal) >= 0.0)
}

impl Rest {
    /// Lowers a capsule of `radius`, whose axis is at `axis`, from far above.
    pub fn on(triangle: &Triangle, axis: DVec2, radius: f64) -> Option<Self> {
        let normal = triangle.normal * triangle.normal.y.signum();
        let touch = axis - normal.xz() * radius;
        if normal.y > 1e-9 && triangle.covers(touch) {
            let point = plan::lift(touch, triangle.height_at(touch));
            return Some(Self {
                feet: point.y - radius * (1.0 - normal.y),
                point,
                abreast: point,
                normal,
                on_edge: false,
            });
        }
        let mut highest = None::<Self>;
        for (from, to) in around(&triangle.corners) {
            if let Some(rest) = Self::on_edge(from, to, axis, radius)
                && highest.as_ref().is_none_or(|highest| rest.feet.total_cmp(&highest.feet).is_ge())
            {
                highest = Some(rest);
            }
        }
        highest
    }

    #[inline]
    fn on_edge(from: DVec3, to: DVec3, axis: DVec2, radius: f64) -> Option<Self> {
        let (along, offset) = (to - from, axis - from.xz());
        let run_squared = along.xz().length_squared();
        let [point, abreast] = if run_squared < 1e-18 {
            [if to.y > from.y { to } else { from }; 2]
        } else {
            // The edge's vertical plane cuts the sphere in a circle, which touches the edge uphill of its centre.
            let aside = along.xz().perp_dot(offset);
            let circle_squared = radius * radius - aside * aside / run_squared;
            if circle_squared <= 0.0 {
                return None;
            }
            let uphill = along.y * (circle_squared / (run_squared * along.length_squared())).sqrt();
            let level = offset.dot(along.xz()) / run_squared;
            [from + along * (level + uphill).clamp(0.0, 1.0), from + along * level.clamp(0.0, 1.0)]
        };
        let sideways = axis - point.xz();
        let up_squared = radius * radius - sideways.length_squared();
        (up_squared > 0.0).then(|| {
            let up = up_squared.sqrt();
            Self {
                feet: point.y + up - radius,
                point,
                abreast,
                normal: plan::lift(sideways, up) / radius,
                on_edge: true,
            }
        })
    }
}
