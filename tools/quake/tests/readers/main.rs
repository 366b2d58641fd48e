//! The readers of Quake's formats, held against small files that the tests write.

mod compiled;
mod corpus;
mod damage;
mod entities;
mod forms;
mod support;
mod writers;
