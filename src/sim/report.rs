use super::inside::Findings;
use crate::agent::SentStatus;
use crate::behaviour::FighterReport;
use crate::course::{CourseReport, LegStatus};
use crate::crowd::CrowdReport;
use crate::geometry::rounded;
use crate::input::Problem;
use crate::links::{Links, Reach, Survey};
use crate::maps::PathReport;
use crate::navmesh::NavMesh;
use crate::patrol::PatrolReport;
use crate::route::Navigator;
use crate::volume::VolumeReport;
use crate::voxels::VoxelsReport;
use schemars::JsonSchema;
use serde::Serialize;

/// A run, as far as it has gone.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// The first pane, or the only one. Its fields stand at the top of the JSON.
    #[serde(flatten)]
    pub first: PaneReport,
    /// Every pane, when there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub panes: Vec<PaneReport>,
    pub tick: u32,
    pub finished: bool,
    /// Whether every checkpoint was reached, no agent is lost and there are no problems, in every pane.
    pub success: bool,
    /// Equal for equal scenarios, on every platform.
    pub state_hash: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PaneReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Of the first agent that runs a course.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<CourseReport>,
    /// Of the first agent that patrols.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patrol: Option<PatrolReport>,
    /// Of the first agent that fights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter: Option<FighterReport>,
    /// Of the first agent that finds a path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<PathReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crowd: Option<CrowdReport>,
    /// Those that commands have added.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spawned: Vec<SpawnedReport>,
    /// Every agent that has a task, when there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<AgentReport>,
    /// Agent 0's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub navmesh: Option<NavMeshReport>,
    /// Agent 0's, unless it only walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub links: Option<LinksReport>,
    /// What agent 0 searches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<GraphReport>,
    /// Agent 0's, under the method `voxel`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub voxels: Option<VoxelsReport>,
    /// Agent 0's 3D navmesh, if it flies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<VolumeReport>,
    /// From the start of the scenario's `reach`, or else from agent 0's. There is none under `voxel` or `volume`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<ReachReport>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AgentReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<CourseReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patrol: Option<PatrolReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter: Option<FighterReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<PathReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpawnedReport {
    pub id: u32,
    pub status: SentStatus,
    /// Its feet.
    pub at: [f64; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NavMeshReport {
    pub polygons: usize,
    /// Parts between which a body cannot walk.
    pub islands: usize,
    /// In plan, in square metres.
    pub area: f64,
    /// The size of the bake's cells, in metres.
    pub cell: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LinksReport {
    /// Crossings within the body's range.
    pub proposed: usize,
    /// Those that save time over walking, and that the mover made.
    pub proven: usize,
    /// The links that they were merged into.
    pub kept: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GraphReport {
    /// The navmesh's polygons and the links' crossings, the octree's nodes, or the cells of a 3D navmesh.
    pub nodes: usize,
    /// What those take, as near as is the same on every platform.
    pub bytes: usize,
}

/// Areas of the navmesh, in plan, in square metres.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReachReport {
    /// With no link. It is part of `thereAndBack`.
    pub walking: f64,
    pub there_and_back: f64,
    /// Traps: there is no way back from them.
    pub one_way: f64,
    pub out_of_reach: f64,
    /// If the scenario has `reach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub findings: Option<Findings>,
}

impl LinksReport {
    pub(super) fn new(links: &Links) -> Self {
        Self { proposed: links.tally.proposed, proven: links.tally.proven, kept: links.links.len() }
    }
}

impl GraphReport {
    pub(super) fn new(Navigator { terrain, links, voxels, volume, .. }: &Navigator) -> Self {
        match (volume.as_ref().map(|own| own.report()), voxels) {
            (Some(volume), _) => Self { nodes: volume.cells, bytes: volume.bytes },
            (_, Some(voxels)) => Self { nodes: voxels.octree.node_count(), bytes: voxels.octree.bytes() },
            _ => Self {
                nodes: terrain.mesh.polygons.len() + links.crossings.len(),
                bytes: terrain.mesh.bytes() + links.bytes,
            },
        }
    }
}

impl ReachReport {
    pub(super) fn new(mesh: &NavMesh, Survey { reach, home, .. }: &Survey, findings: Option<Findings>) -> Self {
        let areas = mesh.island_areas();
        let area = |wanted: Reach| {
            rounded(areas.iter().zip(reach).filter(|(_, reach)| **reach == wanted).map(|(area, _)| area).sum(), 3)
        };
        Self {
            walking: home.map_or(0.0, |home| rounded(areas[home as usize], 3)),
            there_and_back: area(Reach::ThereAndBack),
            one_way: area(Reach::OneWay),
            out_of_reach: area(Reach::Out),
            findings,
        }
    }
}

impl Report {
    pub(super) fn new(mut panes: Vec<PaneReport>, tick: u32, finished: bool, state_hash: String) -> Self {
        let success = panes.iter().all(PaneReport::is_success);
        let first = if panes.len() > 1 { panes[0].clone() } else { panes.remove(0) };
        Self { first, panes, tick, finished, success, state_hash }
    }
}

impl PaneReport {
    pub(super) fn new(name: Option<String>, agents: Vec<AgentReport>, problems: Vec<Problem>) -> Self {
        let course = agents.iter().find_map(|agent| agent.course.clone());
        let patrol = agents.iter().find_map(|agent| agent.patrol.clone());
        Self {
            name,
            course,
            patrol,
            fighter: agents.iter().find_map(|agent| agent.fighter.clone()),
            path: agents.iter().find_map(|agent| agent.path.clone()),
            agents: if agents.len() > 1 { agents } else { Vec::new() },
            navmesh: None,
            links: None,
            crowd: None,
            spawned: Vec::new(),
            graph: None,
            voxels: None,
            volume: None,
            reach: None,
            problems,
        }
    }

    fn is_success(&self) -> bool {
        let courses = self.course.iter().chain(self.agents.iter().flat_map(|agent| &agent.course));
        self.problems.is_empty()
            && self.spawned.iter().all(|agent| agent.status != SentStatus::Lost)
            && courses.flat_map(|course| &course.legs).all(|leg| leg.status == LegStatus::Reached)
    }
}

impl NavMeshReport {
    pub(super) fn new(mesh: &NavMesh) -> Self {
        Self {
            polygons: mesh.polygons.len(),
            islands: mesh.island_count,
            area: rounded(mesh.island_areas().iter().sum(), 3),
            cell: mesh.cell,
        }
    }
}
