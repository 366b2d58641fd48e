//! Turns a course into a race of every method.

use super::Scenario;
use crate::geometry::rounded;
use crate::input::{Field, Refusal};
use serde_json::{Value, json};

/// The panes with every move give these to a body that lacks them: metres, and a multiple of the jump's speed.
const HOOK_RANGE: f64 = 15.0;
const BOUNCE: f64 = 1.8;

/// Without the hook and the bounce.
const METHODS: [(&str, &str); 5] = [
    ("walk", "Walking only"),
    ("step-height", "Raised step height"),
    ("manual-links", "Hand-placed links"),
    ("step-height-and-links", "Both"),
    ("generated", "Generated links"),
];

const WITH_EVERY_MOVE: [(&str, &str); 2] = [("generated", "Generated, every move"), ("voxel", "Voxel search")];

impl Scenario {
    /// The same scenario with a pane for each method, shown as ghosts. A recording runs on as a pane of its own.
    pub fn race(&self) -> Result<Self, Refusal> {
        let mut source = self.source.clone();
        if source["panes"].as_array().is_some_and(|panes| !panes.is_empty()) {
            return Err(Field::default()
                .child("panes")
                .refuse("a race needs them for its methods: remove these first."));
        }
        let Some(course) = source.get_mut("course").and_then(Value::as_object_mut) else {
            return Err(Field::default().child("course").refuse("is missing: there is nothing to race over."));
        };
        let recording = course.remove("recording").filter(|recording| !recording.is_null());
        let body = self.panes[0].body;
        let or = |own: f64, usual: f64| if own > 0.0 { own } else { usual };
        let bounce = or(body.bounce_speed, rounded(BOUNCE * body.jump_speed, 1).min(200.0));
        let every_move = json!({ "hookRange": or(body.hook_range, HOOK_RANGE), "bounceSpeed": bounce });
        let plain =
            (body.hook_range + body.bounce_speed > 0.0).then(|| json!({ "hookRange": null, "bounceSpeed": null }));
        let pane = |name: &str, course: Value, body: Option<Value>| {
            let mut pane = json!({ "name": name, "patch": { "course": course } });
            body.into_iter().for_each(|body| pane["patch"]["body"] = body);
            pane
        };
        let bots = METHODS.map(|(method, name)| pane(name, json!({ "method": method }), plain.clone()));
        let acrobats =
            WITH_EVERY_MOVE.map(|(method, name)| pane(name, json!({ "method": method }), Some(every_move.clone())));
        let person = recording.map(|recording| pane("Recording", json!({ "recording": recording }), None));
        source["panes"] = bots.into_iter().chain(acrobats).chain(person).collect();
        source["view"]["ghosts"] = true.into();
        source.as_object_mut().and_then(|fields| fields.remove("audit"));
        source["view"]["focus"] = (METHODS.len() - 1).into();
        Self::from_value(source)
    }
}
