//! A game-AI playground as a deterministic stepping simulation.
//!
//! ```
//! use wayleap::{Files, Scenario, Simulation};
//!
//! let json = r#"{ "version": 1, "seed": 42, "patrol": { "nodes": { "random": 30 }, "precision": 0.2 } }"#;
//! let mut simulation = Simulation::new(&Scenario::from_json(json)?, &Files::new())?;
//! simulation.run_to_end();
//! let patrol = simulation.report().first.patrol.unwrap();
//! assert_eq!(format!("{:.4}", patrol.length), "3.5873");
//! # Ok::<(), wayleap::Refusal>(())
//! ```

mod agent;
mod audit;
#[cfg(any(target_arch = "wasm32", feature = "internals"))]
mod authoring;
mod behaviour;
mod combat;
mod course;
mod crowd;
mod explain;
mod explorer;
mod geometry;
mod input;
mod job;
mod lap;
mod learning;
mod level;
mod links;
mod maps;
mod model;
mod motion;
mod moves;
mod navmesh;
mod patrol;
mod planners;
#[cfg(not(target_arch = "wasm32"))]
mod quake;
mod review;
mod route;
mod scenario;
mod search;
mod sim;
mod stages;
mod study;
mod timetable;
mod traffic;
mod volume;
mod voxels;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use agent::{Control, Counted, EventKind, Recording, SentStatus};
pub use audit::{
    AuditChanges, AuditReport, EarlierFinding, Finding, FindingKind, HardestJump, PaneAudit, PaneChanges, TargetChange,
    TargetReport, TargetStatus, Thoroughness,
};
pub use behaviour::{
    DeciderKind, Decision, DecisionKind, Fact, FighterReport, Mind, MindEdge, MindNode, NodeStatus, Preference,
    StoredPolicy,
};
pub use course::{CourseReport, Edit, Fix, Jump, Leg, LegStatus, LevelFix, Reason, ReasonKind};
pub use crowd::CrowdReport;
pub use geometry::{Drawing, Layer};
pub use input::{Files, Problem, Refusal, file_hash};
pub use learning::{
    ActionUse, Appraisal, AppraisalOptions, BoutResult, Contender, ContenderKind, Environment, EnvironmentOptions,
    Generation, Habits, Spaces, Tactics, Training, Transition, TreeRule,
};
pub use level::{
    Advice, AdviceKind, BoxSettings, FileSummary, MeshPreview, MeshSummary, NodeGroup, Region, Role, inspect,
    inspect_model, inspect_triangles,
};
pub use links::{Candidate, LinkTiming, Method, Press, Stretch, Swing};
pub use maps::{Frontier, FrontierNode, MapKind, PathPhase, PathReport, PathStage};
pub use model::{LeftOut, Matter, Model, Node};
pub use motion::{Body, TICKS_PER_SECOND, TraceRule};
pub use moves::{Button, Move, MoveInfo, ValueInfo, moves};
pub use patrol::{PatrolReport, Rule};
pub use review::{
    Fit, ForeignNavMesh, MissingLink, NavMeshFormat, Placement, ReviewFinding, ReviewFindingKind, ReviewReport,
    ReviewedFloor, ReviewedLink, ReviewedLinkStatus,
};
pub use route::RouteSearch;
pub use scenario::{Scenario, Spawn};
pub use sim::laps::{LapPlan, LapReport, LapSearch, LapStep};
pub use sim::reviews::Review;
pub use sim::{
    AgentReport, AgentState, Event, FightPlan, FightSample, FightSweep, Findings, FoundRoute, Gate, GraphReport,
    LinkDetails, LinkExport, LinksReport, NavMeshExport, NavMeshReport, PaneReport, Patch, PatrolSweep, Place,
    PlaceKind, Preparation, Probe, ProbeRoute, Profile, Progress, PropPath, ReachReport, Report, Sample, Simulation,
    SpawnedReport, StraightWalk, SweepPlan, TakenLink, TickInput, View,
};
pub use study::{BestLength, HeatMap, Measures, Study, Summary, summarise};
pub use timetable::Windows;
pub use traffic::TickTimes;
pub use volume::{VolumeCell, VolumeExport, VolumePortal, VolumeReport};
pub use voxels::{VoxelSlice, VoxelsReport};

/// For this repository's tests and benchmarks. Any of it may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        agent::*,
        authoring::*,
        behaviour::planner,
        combat::intercept,
        course::*,
        explorer::*,
        geometry::{Order, *},
        input::*,
        job::*,
        level::*,
        links::{Reach, *},
        maps::{Chart, Map, PathRun, PathSettings},
        motion::*,
        moves::{Buttons, Leap, Medium, Move},
        navmesh::*,
        patrol::*,
        planners::*,
        route::*,
        scenario::*,
        search::*,
        timetable::*,
        volume::*,
        voxels::{DenseGrid, Lattice, Octree, VoxelSettings, Voxels},
    };
}
