//! Checks a document's values, and lists its agents whichever way they were written.

use super::document::{Agent, Document, Reference};
use crate::audit::AuditSettings;
use crate::behaviour::{FighterSettings, Loadout};
use crate::course::CourseSettings;
use crate::input::{Field, Refusal, limits};
use crate::links::Method;
use crate::maps::PathSettings;
use crate::motion::Body;
use crate::patrol::PatrolSettings;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct AgentSettings {
    pub name: Option<String>,
    pub body: Body,
    pub avoids: bool,
    pub task: TaskSettings,
    /// The places of the task and of the body in the document.
    pub field: Field,
    pub body_field: Field,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TaskSettings {
    Course(CourseSettings),
    Patrol(PatrolSettings),
    Fight(Arc<Loadout>),
    Path(PathSettings),
}

impl Document {
    /// Validates every value, and returns the agents.
    pub fn validated_agents(&self) -> Result<Vec<AgentSettings>, Refusal> {
        let root = Field::default();
        self.duration.map_or(Ok(()), |duration| root.child("duration").within(duration, 0.0..=limits::DURATION))?;
        self.level.as_ref().map_or(Ok(()), |level| level.validate(&root.child("level")))?;
        self.body.validate(&root.child("body"))?;
        root.child("margin").within(self.margin, 0.0..=10.0)?;
        if let Some(Reference { rows, .. }) = &self.reference {
            let most = limits::REFERENCE_CELLS;
            root.child("reference.rows").each(rows, most, |row, field| field.at_most(row.len(), most))?;
        }
        self.view.as_ref().map_or(Ok(()), |view| view.validate(&root.child("view")))?;
        if let Some(crowd) = &self.crowd {
            self.level.as_ref().ok_or_else(|| root.child("crowd").refuse("needs a level to run on."))?;
            crowd.validate(&root.child("crowd"))?;
            crowd.method.check(&self.body, &root.child("body"))?;
        }
        if let Some(reach) = self.reach {
            self.level.as_ref().ok_or_else(|| root.child("reach").refuse("needs a level to run on."))?;
            reach.start.map_or(Ok(()), |start| root.child("reach.start").position(&start))?;
        }
        if let Some(audit) = &self.audit {
            let level = self.level.as_ref().ok_or_else(|| root.child("audit").refuse("needs a level to run on."))?;
            // A mesh's file may have the spawns, and the targets that others come after.
            let check = if level.mesh.is_some() { AuditSettings::validate_values } else { AuditSettings::validate };
            check(audit, &root.child("audit"))?;
        }
        if self.level.is_none() && !self.commands.is_empty() {
            return Err(root.child("commands").refuse("need a level to run on."));
        }
        self.traces.validate(&root.child("traces"))?;
        self.voxels.validate(&root.child("voxels"))?;
        root.child("agents").each(&self.agents, limits::AGENTS, |agent, field| {
            agent.body.map_or(Ok(()), |body| body.validate(&field.child("body")))?;
            let tasks = [agent.course.is_some(), agent.patrol.is_some(), agent.fighter.is_some(), agent.path.is_some()];
            let has_one_task = tasks.into_iter().filter(|&is_given| is_given).count() == 1;
            if has_one_task {
                Ok(())
            } else {
                Err(field.refuse("needs one task: a course, a patrol, a fighter or a path."))
            }
        })?;
        root.child("weapons").at_most(self.weapons.len(), limits::WEAPONS)?;
        self.weapons.iter().try_for_each(|(name, weapon)| weapon.validate(&root.child("weapons").child(name)))?;

        let (course, patrol, fighter) = (self.course.clone(), self.patrol.clone(), self.fighter.clone());
        let name = self.name.clone();
        let shorthand = Agent { name, body: None, avoidance: None, course, patrol, fighter, path: self.path.clone() };
        let listed = self.agents.iter().enumerate().map(|(index, agent)| (agent, root.child("agents").item(index)));
        let mut agents = Vec::new();
        for (agent, field) in [(&shorthand, root.clone())].into_iter().chain(listed) {
            agents.extend(agent.tasks(self, field)?);
        }
        agents.into_iter().map(|agent| agent.validate(self.level.is_some()).map(|()| agent)).collect()
    }
}

impl Agent {
    fn tasks(&self, document: &Document, field: Field) -> Result<Vec<AgentSettings>, Refusal> {
        let course = self.course.clone().map(|course| ("course", TaskSettings::Course(course)));
        let patrol = self.patrol.clone().map(|patrol| ("patrol", TaskSettings::Patrol(patrol)));
        let loadout =
            self.fighter.as_ref().map(|fighter| Loadout::new(fighter, &document.weapons, &field.child("fighter")));
        let fight = loadout.transpose()?.map(|loadout| ("fighter", TaskSettings::Fight(loadout.into())));
        let (path, body) =
            (self.path.clone().map(|path| ("path", TaskSettings::Path(path))), self.body.unwrap_or(document.body));
        let radius = |task: &TaskSettings| {
            if let TaskSettings::Path(path) = task { path.radius.filter(|&radius| radius != 0.0) } else { None }
        };
        let settings = |(key, task)| AgentSettings {
            name: self.name.clone(),
            body: Body { radius: radius(&task).unwrap_or(body.radius), ..body },
            avoids: self.avoidance.unwrap_or(document.avoidance),
            task,
            field: field.child(key),
            body_field: if self.body.is_some() { field.clone() } else { Field::default() }.child("body"),
        };
        Ok([course, patrol, fight, path].into_iter().flatten().map(settings).collect())
    }
}

impl AgentSettings {
    pub fn method(&self) -> Method {
        match &self.task {
            TaskSettings::Course(course) => course.bot_method().unwrap_or(Method::Walk),
            TaskSettings::Patrol(patrol) => patrol.method,
            TaskSettings::Fight(loadout) => loadout.settings.method,
            TaskSettings::Path(path) => path.map.method(),
        }
    }

    pub fn patrol(&self) -> Option<&PatrolSettings> {
        match &self.task {
            TaskSettings::Course(_) | TaskSettings::Path(_) => None,
            TaskSettings::Patrol(patrol) => Some(patrol),
            TaskSettings::Fight(loadout) => loadout.settings.patrol.as_ref(),
        }
    }

    pub fn fighter(&self) -> Option<&FighterSettings> {
        Some(&self.loadout()?.settings)
    }

    pub fn loadout(&self) -> Option<&Loadout> {
        if let TaskSettings::Fight(loadout) = &self.task { Some(loadout) } else { None }
    }

    pub fn loadout_mut(&mut self) -> Option<&mut Loadout> {
        if let TaskSettings::Fight(loadout) = &mut self.task { Some(Arc::make_mut(loadout)) } else { None }
    }

    fn validate(&self, on_level: bool) -> Result<(), Refusal> {
        let is_in_air = matches!(&self.task, TaskSettings::Path(path) if path.map.is_in_air());
        if is_in_air && self.body.fly_speed == 0.0 {
            return Err(self.body_field.child("flySpeed").refuse("must be above 0 for a path through the air."));
        }
        self.method().check(&self.body, &self.body_field)?;
        match &self.task {
            TaskSettings::Course(_) | TaskSettings::Fight(_) | TaskSettings::Path(_) if !on_level => {
                Err(self.field.refuse("needs a level to run on."))
            }
            TaskSettings::Course(course) => course.validate(&self.field),
            TaskSettings::Patrol(patrol) => patrol.validate(on_level, &self.field),
            TaskSettings::Fight(_) => Ok(()),
            TaskSettings::Path(path) => {
                let radius = path.radius.filter(|_| !path.is_point());
                radius.into_iter().try_for_each(|radius| {
                    self.field.child("radius").within(radius, 0.01..=(self.body.height / 2.0).min(20.0))
                })?;
                path.validate(&self.field)
            }
        }
    }
}
