//! Applies each pane's patch, giving the settings of the simulations that run side by side.

use super::document::{Document, ReachSettings};
use super::furnish::Given;
use super::{AgentSettings, LoggedCommand, TaskSettings};
use crate::audit::AuditSettings;
use crate::crowd::CrowdSettings;
use crate::input::{Field, Refusal, grouped, limits, parse};
use crate::level::LevelSettings;
use crate::motion::{Body, TraceSettings, ticks_in};
use crate::patrol::PatrolSettings;
use crate::route::RouteSearch;
use crate::voxels::VoxelSettings;
use serde_json::{Map, Value};

/// Seconds for which a looping patrol, a fight or a crowd runs when no `duration` is given. Frozen with the format.
const LOOP_DURATION: f64 = 120.0;

#[derive(Clone, Debug, PartialEq)]
pub struct PaneSettings {
    pub name: Option<String>,
    pub seed: u32,
    pub duration: Option<f64>,
    pub level: Option<LevelSettings>,
    /// The one that a level with no agents is baked for.
    pub body: Body,
    pub reach: Option<ReachSettings>,
    pub audit: Option<AuditSettings>,
    pub agents: Vec<AgentSettings>,
    pub crowd: Option<CrowdSettings>,
    pub avoidance: bool,
    pub commands: Vec<LoggedCommand>,
    pub search: RouteSearch,
    pub margin: f64,
    pub traces: TraceSettings,
    pub voxels: VoxelSettings,
    pub given: Given,
}

/// With panes, it is each patched document that must be whole: the scenario itself may leave things to them.
pub fn resolve(source: &Value) -> Result<Vec<PaneSettings>, Refusal> {
    let mut base = source.clone();
    let listed = base.as_object_mut().and_then(|fields| fields.remove_entry("panes"));
    let only_panes = listed.into_iter().chain([("version".into(), 1.into())]).collect();
    let panes = parse::<Document>(&Value::Object(only_panes))?.panes;
    if panes.is_empty() {
        return Ok(vec![PaneSettings::new(None, &base)?]);
    }
    let field = Field::default().child("panes");
    field.at_most(panes.len(), limits::PANES)?;
    let patched = panes.into_iter().enumerate().map(|(index, pane)| {
        let field = field.item(index).child("patch");
        if let Some(key) = ["version", "panes"].into_iter().find(|&key| pane.patch.contains_key(key)) {
            return Err(field.child(key).refuse("cannot be changed by a pane."));
        }
        let mut source = base.clone();
        merge(&mut source, &pane.patch);
        PaneSettings::new(Some(pane.name), &source).map_err(|refusal| blame(refusal, &pane.patch, &field))
    });
    let panes = patched.collect::<Result<Vec<_>, _>>()?;
    let crowded: usize = panes.iter().flat_map(|pane| &pane.crowd).map(|crowd| crowd.count).sum();
    if crowded > limits::CROWDS {
        let [crowded, limit] = [crowded, limits::CROWDS].map(grouped);
        return Err(field.refuse(format!("their crowds have {crowded} agents in all; the limit is {limit}.")));
    }
    Ok(panes)
}

/// RFC 7386.
pub(crate) fn merge(target: &mut Value, patch: &Map<String, Value>) {
    if !target.is_object() {
        *target = Value::Object(Map::new());
    }
    for (key, value) in patch {
        match value {
            Value::Null => drop(target.as_object_mut().and_then(|fields| fields.remove(key))),
            Value::Object(inner) => merge(&mut target[key], inner),
            _ => target[key] = value.clone(),
        }
    }
}

/// Points a refusal into the patch, if that is where the value at fault was written.
fn blame(refusal: Refusal, patch: &Map<String, Value>, field: &Field) -> Refusal {
    let Some(path) = &refusal.path else { return refusal };
    let mut keys = path.split('[').next().unwrap_or(path).split('.');
    let first = keys.next().and_then(|key| patch.get(key));
    let is_patched = keys.fold(first, |value, key| value?.get(key)).is_some();
    if is_patched { field.child(path).refuse(refusal.message) } else { refusal }
}

impl PaneSettings {
    pub(super) fn new(name: Option<String>, source: &Value) -> Result<Self, Refusal> {
        let document: Document = parse(source)?;
        let agents = document.validated_agents()?;
        let patrols = agents.iter().filter_map(AgentSettings::patrol);
        let fighters = agents.iter().filter_map(AgentSettings::fighter).count();
        let paths = agents.iter().filter(|agent| matches!(agent.task, TaskSettings::Path(_))).count();
        for (count, what, limit) in [(fighters, "fighters", limits::FIGHTERS), (paths, "paths", limits::PATHS)] {
            if count > limit {
                let message = format!("has {} {what}; the limit is {}.", grouped(count), grouped(limit));
                return Err(Field::default().child("agents").refuse(message));
            }
        }
        Self::check_nodes(patrols.clone().map(PatrolSettings::node_count).sum())?;
        let loops = fighters > 0 || document.crowd.is_some() || patrols.clone().any(|patrol| patrol.loops);
        let Document {
            seed,
            duration,
            mut level,
            body,
            reach,
            audit,
            search,
            margin,
            traces,
            voxels,
            crowd,
            avoidance,
            commands,
            ..
        } = document;
        let duration = duration.or(loops.then_some(LOOP_DURATION));
        LoggedCommand::validate_all(&commands, ticks_in(duration.unwrap_or(limits::DURATION)))?;
        if let Some(facility) = level.as_mut().and_then(|level| level.facility.as_mut()) {
            facility.seed.get_or_insert(seed);
        }
        Ok(Self {
            name,
            seed,
            duration,
            level,
            body,
            reach,
            audit,
            agents,
            crowd,
            avoidance,
            commands,
            search,
            margin,
            traces,
            voxels,
            given: Given::default(),
        })
    }

    /// Of all its patrols. Those in files can be counted only as they are read.
    pub fn check_nodes(count: u64) -> Result<(), Refusal> {
        if count <= limits::PANE_NODES as u64 {
            return Ok(());
        }
        let (count, limit) = (grouped(count), grouped(limits::PANE_NODES));
        let message = format!("their patrols have {count} nodes or more in all; the limit is {limit}.");
        Err(Field::default().child("agents").refuse(message))
    }

    /// Each agent draws from streams of its own; agent 0's seed is the scenario's itself.
    pub fn seed_of(&self, agent: usize) -> u32 {
        self.seed.wrapping_add((agent as u32).wrapping_mul(0x9e37_79b9))
    }

    /// The same with one agent, which keeps its seed.
    pub fn with_only(&self, agent: usize) -> Self {
        Self {
            seed: self.seed_of(agent),
            agents: vec![self.agents[agent].clone()],
            crowd: None,
            audit: None,
            ..self.clone()
        }
    }

    /// The first fighter of the same team as an agent's, which stands for that team.
    pub fn team_of(&self, agent: usize) -> usize {
        let team = |agent: &AgentSettings| agent.fighter()?.team.clone();
        let own = team(&self.agents[agent]);
        self.agents.iter().position(|other| own.is_some() && team(other) == own).unwrap_or(agent)
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        let mesh = self.level.iter().flat_map(|level| &level.mesh).map(|mesh| mesh.url.as_str());
        mesh.chain(self.agents.iter().filter_map(|agent| agent.patrol()?.file()))
    }
}
