use crate::course::{Fix, LevelFix, Reason};
use crate::geometry::{Bounds, DVec3};
use crate::input::Problem;
use crate::level::Region;
use crate::moves::Move;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Metres by which a finding may have moved, and still be the same one.
const MOVED: f64 = 2.0;

/// An audit, as far as it has gone.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditReport {
    /// The first pane that has an audit. Its fields stand at the top of the JSON.
    #[serde(flatten)]
    pub first: PaneAudit,
    /// Every pane that has one, when there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(default)]
    pub panes: Vec<PaneAudit>,
    pub finished: bool,
    /// Whether it has finished, with no finding and no problem in any pane.
    pub success: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PaneAudit {
    pub pane: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// These two have the scenario's, and then those of the level's file.
    pub spawns: Vec<[f64; 3]>,
    pub targets: Vec<TargetReport>,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// Those that the scenario accepts as intended.
    pub accepted: Vec<Finding>,
    /// Such as a pattern of `roles` that matches nothing.
    pub problems: Vec<Problem>,
    pub searched: Thoroughness,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TargetReport {
    /// Names its witness, such as `target-1`.
    pub id: String,
    pub name: String,
    pub at: [f64; 3],
    pub radius: f64,
    pub status: TargetStatus,
    /// Of a reachable one, these are of its witness: the index of its spawn, its seconds, and what the body does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawn: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    pub moves: Vec<Move>,
    /// Of the jumps that no walk could replace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<HardestJump>,
    /// If it can only be had without the usual margin: as for a leg.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// Whether the only way found to touch it is a flight that kills.
    pub fatal: bool,
    /// Of an unreachable one: that a search among props ran out of budget, so there may be a way after all.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub undecided: bool,
    /// Of an unreachable one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TargetStatus {
    /// The audit has not got to it.
    Pending,
    Reachable,
    Unreachable,
}

/// One flight of a witness.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HardestJump {
    #[serde(rename = "move")]
    pub made: Move,
    /// The feet as it leaves the ground, and as it lands or touches its target.
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// In metres, from the edge of the one floor to the edge of the other.
    pub gap: f64,
    pub rise: f64,
    /// The share of the body's range or height that this takes, from 0 to 1.
    pub effort: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    /// Its kind and a number, such as `trap-1`.
    pub id: String,
    pub kind: FindingKind,
    pub at: [f64; 3],
    pub message: String,
    /// That a search among props ran out of budget, so the finding may be false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub undecided: bool,
    /// The name of the one that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The id of an earlier finding that has the same cause, and stands for this one in a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// Of a trap or an escape: its floor in square metres, and a box round that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extent: Option<Region>,
    /// The way into a trap, or the jump that makes an escape or a skip. There is none if he walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump: Option<HardestJump>,
    /// What keeps a player from a target, or in a trap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The seconds of its witness, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The height at which to slice the level to see it, if anything is over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
    /// Whether a fix has been asked for and searched for. There may be none.
    pub fix_sought: bool,
    /// A change to the body is given only where none to the level is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_fix: Option<LevelFix>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// Of one that is accepted: its index in `audit.accepted`, and its note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted_by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// A spawn with no room to stand, or from which no target can be reached.
    Spawn,
    /// A place in bounds from which a player gets to no spawn and no exit, and cannot die.
    Trap,
    /// A target that should be reachable.
    Unreachable,
    /// A place where he can leave the bounds alive.
    Escape,
    /// A target that he can touch before its `after`.
    Skip,
    /// A target that should be unreachable.
    Reachable,
}

/// How hard an audit has looked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Thoroughness {
    /// In plan, in square metres: the floor that a player gets to, and all the floor.
    pub reached: f64,
    pub floor: f64,
    /// Crossings that the mover has made: with the usual margins, and without.
    pub crossings: usize,
    pub tight_crossings: usize,
    /// The explorer's: the places that it set out from, its tries, and its ticks of the mover.
    pub starts: usize,
    pub outings: u32,
    pub ticks: u64,
    /// The floors and targets that it got to, and that the links had missed.
    pub finds: usize,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        ["spawn", "trap", "unreachable", "escape", "skip", "reachable"][self as usize]
    }
}

impl Finding {
    pub(super) fn new(kind: FindingKind, at: DVec3, message: String) -> Self {
        Self {
            id: String::new(),
            kind,
            at: crate::geometry::reported(at),
            message,
            undecided: false,
            target: None,
            same_as: None,
            area: None,
            extent: None,
            jump: None,
            reason: None,
            time: None,
            slice: None,
            fix_sought: false,
            level_fix: None,
            fix: None,
            accepted_by: None,
            note: None,
        }
    }

    pub(super) fn undecided_if(mut self, gave_up: bool) -> Self {
        if gave_up {
            self.undecided = true;
            self.message.insert_str(0, "Undecided: the search among props ran out of budget, so this may be false. ");
        }
        self
    }

    /// If it may be one that was noted earlier: how far it is from where that was.
    pub(super) fn likeness(&self, kind: FindingKind, target: Option<&str>, at: [f64; 3]) -> Option<f64> {
        let own = self.extent.map_or(Bounds::EMPTY, |extent| extent.bounds()).with(self.at.into());
        let is_near = own.gap_squared(&Bounds::of([at.into()])) <= MOVED * MOVED;
        let is_same = self.kind == kind && self.target.as_deref() == target && (is_near || target.is_some());
        is_same.then(|| DVec3::from(self.at).distance(at.into()))
    }
}
