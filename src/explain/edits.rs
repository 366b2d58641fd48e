//! A change to a level, as edits to its scenario.

use crate::course::Edit;
use crate::input::Field;
use crate::level::LevelSettings;
use serde::Serialize;
use serde_json::json;

impl Edit {
    pub(crate) fn of(field: &Field, value: impl Serialize) -> Self {
        Self { path: field.keys(), value: json!(value) }
    }

    /// For the kinds of change that a fix makes.
    pub(crate) fn between(old: &LevelSettings, new: &LevelSettings) -> Vec<Self> {
        let (level, mut edits) = (Field::default().child("level"), Vec::new());
        for (index, solid) in new.boxes.iter().enumerate().filter(|&(index, solid)| old.boxes.get(index) != Some(solid))
        {
            let mut value = json!({ "min": solid.min, "max": solid.max });
            if solid.yaw != 0.0 {
                value["yaw"] = solid.yaw.into();
            }
            edits.push(Self::of(&level.child("boxes").item(index), value));
        }
        for (index, anchor) in new.anchors.iter().enumerate().skip(old.anchors.len()) {
            edits.push(Self::of(&level.child("anchors").item(index), json!({ "at": anchor.at })));
        }
        for ((name, new), (_, old)) in new.plain_volumes().into_iter().zip(old.plain_volumes()) {
            let list = level.child(name);
            match new.strip_prefix(old) {
                Some(added) => {
                    edits.extend((old.len()..).zip(added).map(|(index, one)| Self::of(&list.item(index), one)))
                }
                None => edits.push(Self::of(&list, new)),
            }
        }
        edits.extend(changed(&level.child("props"), &old.props, &new.props));
        edits.extend(changed(&level.child("switches"), &old.switches, &new.switches));
        edits
    }
}

/// Each value that differs in a list's entries, or else the whole list.
fn changed<T: Serialize>(list: &Field, old: &[T], new: &[T]) -> Vec<Edit> {
    if old.len() != new.len() {
        return vec![Edit::of(list, new)];
    }
    let mut changes = Vec::new();
    for (index, [old, new]) in old.iter().zip(new).map(|(old, new)| [json!(old), json!(new)]).enumerate() {
        let differing = new.as_object().into_iter().flatten().filter(|&(name, value)| old[name] != *value);
        changes.extend(differing.map(|(name, value)| Edit::of(&list.item(index).child(name), value)));
    }
    changes
}
