use crate::geometry::DVec2;
use crate::input::{Field, Refusal, limits};
use crate::links::Method;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One search over one representation of the level, a step at a time, and then the walk along what it found.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with from and to")]
pub struct PathSettings {
    /// Each is moved to the nearest floor, or for a map of the air to the nearest room for the body.
    pub from: [f64; 3],
    pub to: [f64; 3],
    #[serde(default)]
    pub map: MapKind,
    /// In place of the body's. It may be 0, for a point.
    pub radius: Option<f64>,
    /// A flat map lies on the highest floor under this height. By default, that is the storey of `from`.
    pub slice: Option<f64>,
    /// Of a grid: from one cell's centre to the next.
    #[serde(default = "usual_cell")]
    pub cell: f64,
    /// Of a quadtree: how often a square may be split.
    #[serde(default = "usual_depth")]
    pub depth: u32,
    #[serde(default)]
    pub waypoints: Waypoints,
    /// Waypoints farther apart than this are not joined.
    pub reach: Option<f64>,
    /// On a navmesh: what the search goes through.
    #[serde(default)]
    pub through: Through,
    /// On a navmesh or in the air: pulls the path taut.
    #[serde(default = "usually")]
    pub funnel: bool,
    /// On a navmesh: how the radius is allowed for.
    #[serde(default)]
    pub sizing: Sizing,
    /// Each map of the air has an estimate of its own, unless this is `none`.
    #[serde(default)]
    pub heuristic: Heuristic,
    /// Multiplies the heuristic. Above 1, the search is quicker and may miss the shortest path.
    #[serde(default = "unit_weight")]
    pub weight: f64,
    /// Expansions shown in a second. By default 10, or as many as end the search in 6 s.
    pub pace: Option<f64>,
}

fn usual_cell() -> f64 {
    1.0
}

fn usual_depth() -> u32 {
    6
}

fn usually() -> bool {
    true
}

fn unit_weight() -> f64 {
    1.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MapKind {
    Waypoints,
    Visibility,
    /// Squares with 4 neighbours.
    Tile,
    /// Squares with 8 neighbours.
    Octile,
    Hex,
    /// Squares with every other row shifted by half, and so 6 neighbours.
    Tex,
    Quadtree,
    /// The navmesh as triangles.
    Triangles,
    /// The navmesh as convex polygons.
    #[default]
    Polygons,
    /// The last three are of the air, for a body that flies. These are voxels of `voxels.cell`, with 26 neighbours.
    Dense,
    /// The same voxels, as an octree.
    Octree,
    /// The 3D navmesh.
    Volume,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Waypoints {
    /// This many, scattered from the seed.
    Random(usize),
    Points(Vec<[f64; 3]>),
}

impl Default for Waypoints {
    fn default() -> Self {
        Self::Random(60)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Through {
    Centres,
    /// Of the portals.
    #[default]
    Midpoints,
    Corners,
    /// Cones of sight, which give the truly shortest path.
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sizing {
    /// A navmesh for each radius.
    #[default]
    Baked,
    /// One unshrunk mesh, whose portals are narrowed by the radius during the search.
    Portals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Heuristic {
    #[default]
    Euclidean,
    Manhattan,
    Octile,
    Chebyshev,
    /// Dijkstra's algorithm.
    None,
}

impl MapKind {
    /// Whether it works on one storey.
    pub(crate) fn is_flat(self) -> bool {
        !matches!(self, Self::Triangles | Self::Polygons) && !self.is_in_air()
    }

    pub(crate) fn is_in_air(self) -> bool {
        self.method() != Method::Walk
    }

    /// The one whose navigator has it.
    pub(crate) fn method(self) -> Method {
        match self {
            Self::Dense | Self::Octree => Method::Voxel,
            Self::Volume => Method::Volume,
            _ => Method::Walk,
        }
    }
}

impl Heuristic {
    pub fn of(self, offset: DVec2) -> f64 {
        let offset = offset.abs();
        match self {
            Self::Euclidean => offset.length(),
            Self::Manhattan => offset.element_sum(),
            Self::Octile => offset.max_element() + (std::f64::consts::SQRT_2 - 1.0) * offset.min_element(),
            Self::Chebyshev => offset.max_element(),
            Self::None => 0.0,
        }
    }
}

impl PathSettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("from").position(&self.from)?;
        field.child("to").position(&self.to)?;
        field.child("slice").within(self.slice.unwrap_or(0.0), -limits::COORDINATE..=limits::COORDINATE)?;
        field.child("cell").within(self.cell, 0.001..=limits::EXTENT)?;
        field.child("depth").within(self.depth, 0..=limits::QUADTREE_DEPTH)?;
        field.child("reach").within(self.reach.unwrap_or(0.0), 0.0..=2.0 * limits::EXTENT)?;
        field.child("weight").within(self.weight, 0.0..=100.0)?;
        field.child("pace").within(self.pace.unwrap_or(1.0), 0.1..=1e9)?;
        match &self.waypoints {
            Waypoints::Random(count) => field.child("waypoints.random").within(*count, 0..=limits::WAYPOINTS)?,
            Waypoints::Points(points) => {
                field.child("waypoints.points").each(points, limits::WAYPOINTS, |at, field| field.position(at))?
            }
        }
        if self.is_point() && self.map.is_in_air() {
            return Err(field.child("radius").refuse("must be above 0 for a path through the air."));
        }
        if self.narrows_portals() && self.through != Through::Midpoints {
            return Err(field
                .child("through")
                .refuse("must be \"midpoints\" when portals are narrowed by the radius."));
        }
        Ok(())
    }

    pub fn is_point(&self) -> bool {
        self.radius == Some(0.0)
    }

    pub fn narrows_portals(&self) -> bool {
        self.sizing == Sizing::Portals && !self.map.is_flat() && !self.map.is_in_air() && !self.is_point()
    }
}
