//! Whether a navmesh lies on the level, and if not, in which unit and axes it would.

use super::foreign::ForeignNavMesh;
use crate::geometry::{Bounds, DVec3, describe, rounded};
use crate::input::{Field, Refusal, limits};
use crate::level::{Triangle, UNITS};
use crate::navmesh::Terrain;
use schemars::JsonSchema;
use serde::Serialize;

const PROBES: usize = 200;
/// Under this share on the ground, or of the best fit, nothing else about a navmesh is worth saying.
const LEAST_FIT: f64 = 0.5;
/// Another placement is suggested if it leaves off the ground under so much of what this one does, and gains this much.
const BETTER: (f64, f64) = (0.34, 0.05);

/// The eight ways to lay a plan, with Y up and with Z up. The likeliest come first, each with what it tells of the file.
const AXES: [(&str, &str); 16] = [
    ("x,y,z", "has Y up"),
    ("x,z,-y", "has Z up, as Blender and Quake do"),
    ("-x,y,z", "is mirrored in X, as Unity's imports are"),
    ("x,y,-z", "is mirrored in Z, as left-handed axes are"),
    ("x,z,y", "has Z up and is left-handed, as Unreal is"),
    ("-x,y,-z", TURNED),
    ("z,y,-x", TURNED),
    ("-z,y,x", TURNED),
    ("z,y,x", MIRRORED),
    ("-z,y,-x", MIRRORED),
    ("y,z,-x", Z_UP),
    ("-y,z,x", Z_UP),
    ("y,z,x", Z_UP),
    ("-y,z,-x", Z_UP),
    ("-x,z,y", Z_UP),
    ("-x,z,-y", Z_UP),
];
const TURNED: &str = "is turned about the vertical";
const MIRRORED: &str = "has X and Z swapped";
const Z_UP: &str = "has Z up, and is turned or mirrored";

/// How a file's coordinates become the level's.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Placement {
    /// Metres per unit of the file.
    pub scale: f64,
    /// Which of the file's axes the level's x, y and z are: `x,z,-y` for a file with Z up.
    pub axes: String,
}

/// How well a navmesh lies on the level.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Fit {
    /// If it does not, nothing else has been looked at.
    pub lies_on_level: bool,
    /// The share of its area that is on the level's faces, by a sample.
    pub on_ground: f64,
    /// What seems to be wrong, if anything does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// One with which it fits better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Placement>,
}

/// The rows of a matrix.
type Turn = [DVec3; 3];

fn turn_of(axes: &str) -> Option<Turn> {
    let row = |word: &str| {
        let sign = if word.starts_with('-') { -1.0 } else { 1.0 };
        let name = word.strip_prefix(['-', '+']).unwrap_or(word);
        Some(DVec3::AXES[["x", "y", "z"].iter().position(|axis| name.eq_ignore_ascii_case(axis))?] * sign)
    };
    let mut rows = axes.split(',').map(|word| row(word.trim()));
    let turn = [rows.next()??, rows.next()??, rows.next()??];
    (rows.next().is_none() && turn[0].cross(turn[1]).dot(turn[2]) != 0.0).then_some(turn)
}

impl Placement {
    /// By default the file is in metres, with Y up.
    pub fn new(scale: Option<f64>, axes: Option<&str>) -> Result<Self, Refusal> {
        let (scale, axes) = (scale.unwrap_or(1.0), axes.unwrap_or(AXES[0].0));
        Field::default().child("scale").within(scale, limits::SCALES)?;
        let fault = || format!("must name x, y and z once each, as \"x,z,-y\" does, but is \"{axes:.40}\".");
        turn_of(axes).ok_or_else(|| Field::default().child("axes").refuse(fault()))?;
        Ok(Self { scale, axes: axes.into() })
    }

    pub(super) fn map(&self) -> impl Fn(DVec3) -> DVec3 + Copy + use<> {
        let rows = turn_of(&self.axes).unwrap_or(DVec3::AXES).map(|row| row * self.scale);
        move |point| rows.map(|row| row.dot(point)).into()
    }

    pub(super) fn apply(&self, foreign: &mut ForeignNavMesh) {
        let map = self.map();
        foreign.triangles.iter_mut().for_each(|corners| *corners = corners.map(map));
        for link in foreign.links.iter_mut().filter(|link| !link.is_placed) {
            (link.ends, link.radius) = (link.ends.map(map), link.radius.map(|radius| radius * self.scale));
        }
    }
}

/// Points spread evenly over a navmesh, and its area, in its file's units.
struct Probes {
    /// Each with the corners of its triangle.
    points: Vec<(DVec3, [DVec3; 3])>,
    area: f64,
}

impl Probes {
    fn new(triangles: &[[DVec3; 3]]) -> Self {
        let area_of = |corners: &[DVec3; 3]| Triangle::new(*corners).area();
        let (area, mut points, mut so_far) = (triangles.iter().map(area_of).sum::<f64>(), Vec::new(), 0.0);
        for corners @ &[a, b, c] in triangles {
            so_far += area_of(corners);
            while points.len() < PROBES && (points.len() as f64 + 0.5) / PROBES as f64 * area < so_far {
                // Steps that fill a square evenly, folded into the triangle.
                let [s, t] = [0.754_877_666, 0.569_840_291].map(|step: f64| (step * points.len() as f64 + 0.3).fract());
                let [s, t] = if s + t > 1.0 { [1.0 - s, 1.0 - t] } else { [s, t] };
                points.push((a + (b - a) * s + (c - a) * t, *corners));
            }
        }
        Self { points, area }
    }

    /// The share that is on the ground, and that share lessened for being too small: a speck lies on any floor.
    fn fit(&self, Terrain { level, body, .. }: &Terrain, floor: f64, placement: &Placement) -> (f64, f64) {
        let (map, reach) = (placement.map(), DVec3::Y * (body.step_height + body.radius));
        let is_grounded = |point: DVec3| !level.is_clear(map(point) + reach, map(point) - reach);
        // A polygon with no heights inside it meets a hill only at its corners.
        let on_ground =
            self.points.iter().filter(|(at, corners)| is_grounded(*at) || corners.iter().copied().all(is_grounded));
        let share = on_ground.count() as f64 / PROBES as f64;
        (share, share * (self.area * placement.scale * placement.scale / (LEAST_FIT * LEAST_FIT * floor)).min(1.0))
    }
}

/// `floor` is the area that the body can get to.
pub fn fit(terrain: &Terrain, floor: f64, foreign: &ForeignNavMesh, given: &Placement) -> Fit {
    let probes = Probes::new(&foreign.triangles);
    let (on_ground, score) = probes.fit(terrain, floor, given);
    let of_level = terrain.level.settings.mesh.iter().map(|mesh| (mesh.scale, "the units of the level's file"));
    let units: Vec<_> = UNITS.iter().map(|unit| (unit.metres, unit.name)).chain(of_level).collect();
    let (mut best, mut better) = (score, None);
    for (axes, about_axes) in AXES {
        for &(scale, unit) in &units {
            let placement = Placement { scale, axes: axes.into() };
            let (_, own) = probes.fit(terrain, floor, &placement);
            let gains = own > best + if better.is_some() { BETTER.1 / 5.0 } else { BETTER.1 };
            if gains && own > LEAST_FIT && (score < LEAST_FIT || 1.0 - own < BETTER.0 * (1.0 - score)) {
                let causes = [(scale != given.scale).then(|| format!("is in {unit}")), {
                    (turn_of(axes) != turn_of(&given.axes)).then(|| about_axes.into())
                }];
                let cause = causes.into_iter().flatten().collect::<Vec<String>>().join(" and ");
                (best, better) = (own, Some((placement, cause)));
            }
        }
    }
    let lies_on_level = on_ground >= LEAST_FIT && score >= LEAST_FIT * best;
    let symptom = match on_ground > 1.0 - BETTER.1 {
        true => "The navmesh is far smaller than the level.".into(),
        false => format!("{:.0}% of the navmesh is off the level's ground.", 100.0 * (1.0 - on_ground)),
    };
    let message = match &better {
        Some((_, cause)) => Some(format!("{symptom} It probably {cause}.")),
        None if lies_on_level => None,
        None => {
            let span = |Bounds { min, max }| format!("{} to {}", describe(min), describe(max));
            let own = span(Bounds::of(foreign.triangles.as_flattened().iter().copied().map(given.map())));
            let cause = "No usual unit or axes mend that, so it may have another origin, or be of another level.";
            Some(format!("{symptom} {cause} It spans {own:.120}, and the level {}.", span(terrain.level.bounds())))
        }
    };
    Fit { lies_on_level, on_ground: rounded(on_ground, 3), message, better: better.map(|(placement, _)| placement) }
}
