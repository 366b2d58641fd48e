//! Leaves out the layers that TrenchBroom omits from an export, with all that is nested in them.

use super::entity::Entity;
use std::collections::{BTreeMap, BTreeSet};

pub fn exported(mut entities: Vec<Entity>) -> Vec<Entity> {
    let mut members = BTreeMap::<&str, Vec<usize>>::new();
    for (index, entity) in entities.iter().enumerate() {
        // What names no owner is in the default layer, which the world stands for.
        let is_root = is_world(entity) || entity.text("_tb_type") == Some("_tb_layer");
        if !is_root {
            members.entry(entity.text("_tb_group").or(entity.text("_tb_layer")).unwrap_or("")).or_default().push(index);
        }
    }
    let is_omitted = |&index: &usize| entities[index].nonzero("_tb_layer_omit_from_export").is_some();
    let mut waiting: Vec<usize> = (0..entities.len()).filter(is_omitted).collect();
    let mut omitted = BTreeSet::new();
    while let Some(index) = waiting.pop() {
        omitted.insert(index);
        let id = if is_world(&entities[index]) { Some("") } else { entities[index].text("_tb_id") };
        waiting.extend(id.and_then(|id| members.remove(id)).unwrap_or_default());
    }
    for &index in &omitted {
        entities[index].shapes.clear();
    }
    let is_kept = |(index, entity): &(usize, Entity)| is_world(entity) || !omitted.contains(index);
    entities.into_iter().enumerate().filter(is_kept).map(|(_, entity)| entity).collect()
}

fn is_world(entity: &Entity) -> bool {
    entity.class().eq_ignore_ascii_case("worldspawn")
}
