//! Reads settings from JSON, and words a fault in JSON's own terms.

use super::Refusal;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Unexpected, Visitor};
use serde_json::{Error, Map, Value};

/// A refusal gives the path of the value at fault.
pub fn parse<T: DeserializeOwned>(source: &Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(Strict(source)).map_err(|error| {
        let path = error.path().to_string();
        Refusal { path: (path != ".").then_some(path), message: format!("{}.", plainly(&error.inner().to_string())) }
    })
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    parse(&serde_json::from_str(text).map_err(|error| Refusal::new(format!("This is not valid JSON: {error}.")))?)
}

/// serde's message, with Rust's names for things replaced by JSON's.
pub fn plainly(message: &str) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("expected usize", "expected a whole number that is not negative"),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number between 0 and 4,294,967,295"),
        ("expected u64", "expected a whole number that is not negative"),
        ("floating point", "number"),
        ("a sequence", "an array"),
        ("type: sequence", "type: array"),
        ("type: map", "type: object"),
        ("unknown variant", "unknown value"),
        ("value: map", "value: object"),
    ];
    let message: String = message.chars().take(400).collect();
    WORDS.iter().fold(message, |message, (serde, json)| message.replace(serde, json))
}

/// Reads as the value itself does, but takes no array for an object. serde would fill the fields in order, which the
/// schema does not allow, and whatever edits the document looks for them by name.
#[derive(Clone, Copy)]
struct Strict<'a>(&'a Value);

impl Strict<'_> {
    fn unexpected(&self) -> Unexpected<'_> {
        match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(number) => {
                number.as_i64().map_or(Unexpected::Float(number.as_f64().unwrap_or_default()), Unexpected::Signed)
            }
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        }
    }
}

fn entries(fields: &Map<String, Value>) -> MapDeserializer<'_, impl Iterator<Item = (&str, Strict<'_>)>, Error> {
    MapDeserializer::new(fields.iter().map(|(key, value)| (key.as_str(), Strict(value))))
}

impl<'de> IntoDeserializer<'de, Error> for Strict<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Strict<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Array(items) = self.0 else { return Err(Error::invalid_type(self.unexpected(), &visitor)) };
        let mut rest = SeqDeserializer::new(items.iter().map(Strict));
        let read = visitor.visit_seq(&mut rest)?;
        rest.end().map(|()| read).map_err(|_: Error| Error::invalid_length(items.len(), &"fewer elements in array"))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Object(fields) = self.0 else { return Err(Error::invalid_type(self.unexpected(), &visitor)) };
        visitor.visit_map(entries(fields))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Object(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(fields)))
            }
            Value::Object(_) => Err(Error::invalid_value(Unexpected::Map, &"an object with exactly one field")),
            _ => Err(Error::invalid_type(self.unexpected(), &"a string or an object")),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}
