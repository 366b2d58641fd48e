//! The JSON Schemas in `docs/` are the source of the TypeScript types, so they must equal the Rust types.
//! `UPDATE_SCHEMAS=1 cargo test schemas` rewrites them.

use schemars::{JsonSchema, generate::SchemaSettings};
use std::{env, fs};
use wayleap::{FileSummary, PaneReport, Probe, Progress, Report, internals::Document};

/// Everything that Wayleap gives back.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum Results {
    Report(Box<Report>),
    Pane(Box<PaneReport>),
    Probe(Probe),
    Link(Box<wayleap::LinkDetails>),
    Candidate(wayleap::Candidate),
    Progress(Progress),
    File(FileSummary),
    Preview(wayleap::MeshPreview),
    NavMesh(wayleap::NavMeshExport),
    ExportedLink(Box<wayleap::LinkExport>),
    Study(wayleap::Study),
    Sample(wayleap::Sample),
    Plan(wayleap::SweepPlan),
    Summary(wayleap::Summary),
    Mind(wayleap::Mind),
    Frontier(wayleap::Frontier),
    Volume(wayleap::VolumeExport),
    Slice(wayleap::VoxelSlice),
    Times(wayleap::TickTimes),
    Decision(wayleap::Decision),
    FightPlan(wayleap::FightPlan),
    FightSample(wayleap::FightSample),
    Move(wayleap::MoveInfo),
    Event(wayleap::Event),
    Counted(wayleap::Counted),
    Audit(Box<wayleap::AuditReport>),
    Review(Box<wayleap::ReviewReport>),
    LapPlan(wayleap::LapPlan),
    Lap(wayleap::LapReport),
    Changes(wayleap::AuditChanges),
    StraightWalk(wayleap::StraightWalk),
    Generation(Box<wayleap::Generation>),
    Appraisal(wayleap::AppraisalOptions),
    Tactics(wayleap::Tactics),
    Environment(wayleap::EnvironmentOptions),
    Spaces(wayleap::Spaces),
    Transition(wayleap::Transition),
}

fn assert_current<T: JsonSchema>(name: &str, settings: SchemaSettings) {
    let schema = serde_json::to_string_pretty(&settings.into_generator().into_root_schema_for::<T>()).unwrap() + "\n";
    let path = format!("{}/docs/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap().lines().eq(schema.lines()),
        "{path} is out of date: run with UPDATE_SCHEMAS=1"
    );
}

#[test]
fn the_scenario_schema_is_current() {
    assert_current::<Document>("scenario", SchemaSettings::draft07().for_deserialize());
}

#[test]
fn the_results_schema_is_current() {
    assert_current::<Results>("results", SchemaSettings::draft07().for_serialize());
}
