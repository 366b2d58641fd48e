//! The action space that all deciders share. An action is written as its name and its numbers: `chase 8`.

use super::blackboard::Keys;
use super::condition::number;
use crate::geometry::DVec3;
use crate::input::{Field, Refusal, limits};
use crate::motion::ticks_in;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Patrol,
    GoTo(DVec3),
    RunCourse,
    /// To within this gap, or else within reach.
    Chase(Option<f64>),
    Search,
    Aim,
    Shoot,
    Reload,
    /// For so many ticks, or until interrupted.
    Shield(Option<u32>),
    Bash,
    Melee,
    TakeCover,
    Wait(Option<u32>),
    Set(usize, f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub verb: Verb,
    pub text: String,
    /// Its place in `action_names`.
    pub form: usize,
}

/// Each name, and what follows it.
const FORMS: [(&str, &str); 14] = [
    ("patrol", ""),
    ("go-to", " X Y Z"),
    ("run-course", ""),
    ("chase", " [METRES]"),
    ("search", ""),
    ("aim", ""),
    ("shoot", ""),
    ("reload", ""),
    ("shield", " [SECONDS]"),
    ("bash", ""),
    ("melee", ""),
    ("take-cover", ""),
    ("wait", " [SECONDS]"),
    ("set", " KEY VALUE"),
];

pub fn action_names() -> impl Iterator<Item = &'static str> {
    FORMS.iter().map(|&(name, _)| name)
}

impl Action {
    /// Whether it does nothing, and for ever.
    pub fn is_idle(&self) -> bool {
        self.verb == Verb::Wait(None)
    }

    pub fn parse(text: &str, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        let words: Vec<_> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let (&name, rest) = words.split_first().unwrap_or((&"", &[]));
        let Some(form) = action_names().position(|known| known == name) else {
            return Err(field.unknown("action", name, action_names()));
        };
        let misspelt = || field.refuse(format!("\"{text:.80}\" is not of the form \"{name}{}\".", FORMS[form].1));
        let numbers = rest.iter().skip((name == "set").into()).map(|word| number(word));
        let numbers: Vec<_> = numbers.collect::<Option<_>>().ok_or_else(misspelt)?;
        let amount =
            || numbers.first().map(|&amount| field.within(amount, 0.0..=limits::DURATION).map(|()| amount)).transpose();
        let verb = match (name, &numbers[..]) {
            ("patrol", []) => Verb::Patrol,
            ("go-to", [x, y, z]) => field.position(&numbers).map(|()| Verb::GoTo(DVec3::new(*x, *y, *z)))?,
            ("run-course", []) => Verb::RunCourse,
            ("chase", [] | [_]) => Verb::Chase(amount()?),
            ("search", []) => Verb::Search,
            ("aim", []) => Verb::Aim,
            ("shoot", []) => Verb::Shoot,
            ("reload", []) => Verb::Reload,
            ("shield", [] | [_]) => Verb::Shield(amount()?.map(ticks_in)),
            ("bash", []) => Verb::Bash,
            ("melee", []) => Verb::Melee,
            ("take-cover", []) => Verb::TakeCover,
            ("wait", [] | [_]) => Verb::Wait(amount()?.map(ticks_in)),
            ("set", [value]) => match keys.key(rest[0], field)? {
                key if Keys::is_sense(key) => {
                    return Err(field.refuse(format!("{} is a sense, which cannot be set.", rest[0])));
                }
                key => Verb::Set(key, *value),
            },
            _ => return Err(misspelt()),
        };
        Ok(Self { verb, text: words.join(" "), form })
    }
}
