//! Which entities each one names as its targets, and what firing it leads to.

use super::classes::Class;
use crate::quake::entity::Entity;
use std::collections::BTreeMap;

/// The most entities of one name, and the most that one firing reaches.
const MOST_FIRED: usize = 128;

pub struct Wiring {
    /// The entities of each name.
    groups: Vec<Vec<usize>>,
    links: Vec<Link>,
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
    pub fn new(entities: &[Entity], classes: &[Class]) -> Self {
        let name = |entity: &Entity, key| entity.text(key).map(str::to_ascii_lowercase);
        let (mut names, mut groups) = (BTreeMap::new(), Vec::<Vec<usize>>::new());
        for (index, entity) in entities.iter().enumerate().filter(|&(index, _)| classes[index] != Class::Light) {
            let Some(name) = name(entity, "targetname") else { continue };
            let group = *names.entry(name).or_insert(groups.len());
            groups.resize(names.len(), Vec::new());
            if groups[group].len() < MOST_FIRED {
                groups[group].push(index);
            }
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
        Self { links: entities.iter().zip(classes).map(link).collect(), groups }
    }

    pub fn targets(&self, entity: usize) -> impl Iterator<Item = usize> {
        self.links[entity].group.into_iter().flat_map(|group| self.groups[group].iter().copied())
    }

    /// The nearest come first. Each name is followed once, so that a cycle ends.
    pub fn fired_by(&self, entity: usize) -> Vec<Fired> {
        let (mut fired, mut followed) = (vec![Fired { entity, delay: 0.0 }], Vec::new());
        let mut next = 0;
        while let Some(&Fired { entity, delay }) = fired.get(next).filter(|_| fired.len() <= MOST_FIRED) {
            let Link { group, passes_on } = self.links[entity];
            if (next == 0 || passes_on.is_some()) && !followed.contains(&group) {
                followed.push(group);
                let delay = delay + passes_on.unwrap_or(0.0);
                fired.extend(self.targets(entity).map(|entity| Fired { entity, delay }));
            }
            next += 1;
        }
        fired.split_off(1)
    }
}
