//! The readers of Quake's formats, held against small files that the tests write.

mod compiled;
mod corpus;
mod damage;
mod entities;
mod forms;
mod game_types;
mod support;
mod text;
mod writers;
