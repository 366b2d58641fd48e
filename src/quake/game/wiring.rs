//! Which entities each one names as its targets, and what firing it leads to.

use super::classes::Class;
use crate::quake::entity::Entity;
use crate::quake::limits;
use std::collections::{BTreeMap, BTreeSet};

pub struct Wiring {
    /// The entities of each name.
    groups: Vec<Vec<usize>>,
    links: Vec<Link>,
    /// The entities that another names.
    named: BTreeSet<usize>,
}

struct Link {
    group: Option<usize>,
    /// Seconds after which it fires its own targets, if being fired makes it do so.
    passes_on: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Fired {
    pub entity: usize,
    /// In seconds.
    pub delay: f64,
}

impl Wiring {
    pub fn new(entities: &[Entity], classes: &[Class]) -> Result<Self, String> {
        let name = |entity: &Entity, key| entity.text(key).map(str::to_ascii_lowercase);
        let (mut names, mut groups) = (BTreeMap::new(), Vec::<Vec<usize>>::new());
        for (index, entity) in entities.iter().enumerate().filter(|&(index, _)| classes[index] != Class::Light) {
            let Some(name) = name(entity, "targetname") else { continue };
            let group = *names.entry(name).or_insert(groups.len());
            groups.resize(names.len(), Vec::new());
            groups[group].push(index);
        }
        let link = |(entity, class): (&Entity, &Class)| Link {
            group: name(entity, "target").and_then(|name| names.get(&name).copied()),
            passes_on: match class {
                Class::Delay => Some(entity.number("delay").or(entity.nonzero("wait")).unwrap_or(1.0).max(0.0)),
                Class::Relay | Class::Touch | Class::Button | Class::Door | Class::Plat | Class::Timer => {
                    Some(entity.number("delay").unwrap_or(0.0).max(0.0))
                }
                _ => None,
            },
        };
        let links: Vec<_> = entities.iter().zip(classes).map(link).collect();
        let used: BTreeSet<_> = links.iter().filter_map(|link| link.group).collect();
        let named = used.into_iter().flat_map(|group| groups[group].iter().copied()).collect();
        let (wiring, mut firings) = (Self { groups, links, named }, 0);
        for source in (0..entities.len()).filter(|&index| !matches!(classes[index], Class::Relay | Class::Delay)) {
            firings += wiring.fired_by(source).len();
            if firings > limits::FIRINGS {
                return Err(format!("has entities that fire more than {} targets in all", limits::FIRINGS));
            }
        }
        Ok(wiring)
    }

    pub fn is_named(&self, entity: usize) -> bool {
        self.named.contains(&entity)
    }

    pub fn targets(&self, entity: usize) -> impl Iterator<Item = usize> {
        self.links[entity].group.into_iter().flat_map(|group| self.groups[group].iter().copied())
    }

    /// The nearest come first. Each name is followed once, so that a cycle ends.
    pub fn fired_by(&self, entity: usize) -> Vec<Fired> {
        let (mut fired, mut followed) = (vec![Fired { entity, delay: 0.0 }], BTreeSet::new());
        let mut next = 0;
        while let Some(&Fired { entity, delay }) = fired.get(next) {
            let Link { group, passes_on } = self.links[entity];
            if (next == 0 || passes_on.is_some()) && followed.insert(group) {
                let delay = delay + passes_on.unwrap_or(0.0);
                fired.extend(self.targets(entity).map(|entity| Fired { entity, delay }));
            }
            next += 1;
        }
        fired.split_off(1)
    }
}
