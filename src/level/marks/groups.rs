//! A file's nodes as a person would list them, with a guess at the role of each kind.

use super::roles::matches;
use super::{Marked, Role};
use crate::geometry::Order;
use crate::input::{Field, Problem, grouped};
use crate::model::LeftOut;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const NAMES_SHOWN: usize = 6;

/// A name that has one of these words suggests the role. The first that applies counts.
const HINTS: [(Role, &str); 7] = [
    (Role::Spawn, "spawn spawnpoint playerstart start player"),
    (
        Role::Target,
        "coin gem key star pickup collectible collectable item goal flag chest treasure powerup ammo health",
    ),
    (Role::Hazard, "lava spike acid slime hazard kill killzone killplane death"),
    (Role::Water, "water lake river ocean"),
    (Role::Ladder, "ladder"),
    (Role::Clip, "clip blocker"),
    (Role::Ignore, "bush foliage decal leaves"),
];

/// The nodes whose names differ only by the number of a copy.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NodeGroup {
    /// For `level.mesh.roles`.
    pub pattern: String,
    pub count: usize,
    /// If they all have the same, whether it is their own or their parents'.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// A guess, for one that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Role>,
    pub has_faces: bool,
}

/// Without `.001`, `_2`, ` (3)` or `4`.
fn stem(name: &str) -> &str {
    let bare = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "._- ()".contains(letter));
    if bare.is_empty() || !name[bare.len()..].contains(|letter: char| letter.is_ascii_digit()) { name } else { bare }
}

/// Split at what is not a letter, and before a capital that follows a small one.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn guess(name: &str, has_faces: bool) -> Option<Role> {
    let words = words(name);
    let is_used = |hint: &str| words.iter().any(|word| word == hint || word.strip_suffix('s') == Some(hint));
    // "StartRoom" and "KeyDoor" are neither a start nor a key, and an empty node can be no volume.
    let is_last = |hint: &str| words.last().is_some_and(|word| word == hint);
    let suits = |role: Role, hint: &str| match role {
        _ if role.is_one_thing() => is_last(hint) || !has_faces && hint != "player" && is_used(hint),
        _ => has_faces && is_used(hint),
    };
    HINTS.iter().find(|(role, hints)| hints.split(' ').any(|hint| suits(*role, hint))).map(|(role, _)| *role)
}

impl Marked<'_> {
    /// The largest first. Brushes are named by their textures, which say little of what they are for.
    pub fn groups(&self) -> Vec<NodeGroup> {
        let (nodes, mut groups) = (&self.model.nodes, BTreeMap::<String, NodeGroup>::new());
        let (mut has_faces, mut stems) = (vec![false; nodes.len()], BTreeSet::new());
        for (index, node) in nodes.iter().enumerate().rev() {
            has_faces[index] |= node.faces[0] < node.faces[1];
            node.parent.into_iter().for_each(|parent| has_faces[parent] |= has_faces[index]);
            stems.insert(stem(&node.name).to_lowercase());
        }
        let is_textured = nodes.iter().any(|node| node.is_brush);
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()) {
            let name = if is_textured { &node.name } else { stem(&node.name) };
            let group = groups.entry(name.to_lowercase()).or_insert_with(|| {
                let (role, has_faces) = (self.roles[index].map(|(role, _)| role), has_faces[index]);
                let moves = || node.extras.contains_key("path").then_some(Role::Prop).filter(|_| has_faces);
                let is_guessed = role.is_none() && !(is_textured && has_faces);
                let proposed = is_guessed.then(|| guess(name, has_faces).or_else(moves)).flatten();
                NodeGroup { pattern: node.name.clone(), count: 0, role, proposed, has_faces }
            });
            group.count += 1;
            group.role.take_if(|role| self.roles[index].is_none_or(|(own, _)| own != *role));
            // The next export may have copies. "Player*" must not take in "PlayerHouse" unless it has to.
            let key = name.to_lowercase();
            let has_rival = stems.range(key.clone()..).nth(1).is_some_and(|next| next.starts_with(&key));
            if !is_textured && (!has_rival || !group.pattern.eq_ignore_ascii_case(&node.name)) {
                group.pattern = format!("{}*", stem(group.pattern.trim_end_matches('*')));
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.order_by_key(|group| usize::MAX - group.count);
        groups
    }

    /// The patterns that match nothing.
    pub fn problems(&self, field: &Field) -> Vec<Problem> {
        let names: BTreeSet<_> = self.model.nodes.iter().map(|node| &node.name).collect();
        let unmatched = self.settings.roles.keys().filter(|pattern| !names.iter().any(|name| matches(pattern, name)));
        let problem = |pattern: &String| {
            let message = format!("No node of {} has a name like \"{pattern:.80}\".", self.settings.url);
            field.child("roles").child(pattern).problem(message)
        };
        unmatched.map(problem).collect()
    }

    /// What the file has that is not read, or may be misread.
    pub fn notes(&self) -> Vec<String> {
        let has_role = |name: &&String| self.settings.role_of(name).is_some();
        let strange = self.model.nodes.iter().filter(|node| matches!(Role::in_extras(&node.extras), Some(Err(_))));
        let strange = LeftOut {
            reason: "its role is not one that is known".into(),
            nodes: strange.map(|node| node.name.clone()).collect(),
        };
        let note = |LeftOut { reason, nodes }: &LeftOut| {
            let mut counts = Vec::<(&String, usize)>::new();
            let mut places = BTreeMap::new();
            for name in nodes.iter().filter(|name| !has_role(name)) {
                let place = *places.entry(name).or_insert(counts.len());
                counts.extend((place == counts.len()).then_some((name, 0)));
                counts[place].1 += 1;
            }
            let listed = |&(name, count): &(&String, usize)| match count {
                1 => format!("{name:.60}"),
                _ => format!("{name:.60} \u{d7} {}", grouped(count)),
            };
            // Classes repeat and are few, and each one matters.
            let most = if counts.len() < nodes.len() { 10 * NAMES_SHOWN } else { NAMES_SHOWN };
            let shown: Vec<_> = counts.iter().take(most).map(listed).collect();
            let more =
                if counts.len() > most { format!(" and {} more", grouped(counts.len() - most)) } else { String::new() };
            (!shown.is_empty()).then(|| format!("Left out ({reason}): {}{more}.", shown.join(", ")))
        };
        let left_out = self.model.left_out.iter().chain([&strange]).filter_map(note);
        self.model.notes.iter().cloned().chain(left_out).collect()
    }
}
