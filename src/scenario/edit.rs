//! Writes values into one pane of a scenario.

use super::Scenario;
use super::panes::merge;
use crate::input::{Field, Refusal};
use serde_json::Value;

impl Scenario {
    /// The document with that pane's patch applied.
    pub(crate) fn source_of(&self, pane: usize) -> Value {
        let mut source = self.source.clone();
        let panes = source.as_object_mut().and_then(|fields| fields.remove("panes")).unwrap_or_default();
        panes[pane]["patch"].as_object().into_iter().for_each(|patch| merge(&mut source, patch));
        source
    }

    /// Each value is for a field as its pane sees it.
    pub(crate) fn with(&self, values: impl Iterator<Item = (usize, Field, Value)>) -> Result<Self, Refusal> {
        let mut source = self.source.clone();
        for (pane, field, value) in values {
            let (keys, has_panes) = (field.keys(), self.panes[pane].name.is_some());
            let mut place = if has_panes { &mut source["panes"][pane]["patch"] } else { &mut source };
            // A patch can only replace a list whole.
            if let (Some(list), Some(Value::Number(_))) = (keys[0].as_str(), keys.get(1))
                && place[list].is_null()
            {
                place[list] = self.source[list].clone();
            }
            for key in &keys {
                place = match key.as_u64() {
                    Some(index) => &mut place[index as usize],
                    None => &mut place[key.as_str().unwrap_or_default()],
                };
            }
            *place = value;
        }
        Self::from_value(source)
    }
}
