//! Source text to a tree with spans.
//!
//! Operator chains become flat lists, so the tree is only as deep as the code is nested.

mod advice;
mod build;
mod diagnose;
mod error;
mod grammar;
mod habits;
mod limits;
mod offsets;
mod parser;
mod recover;
mod source;
mod spelling;
mod survey;
pub mod text;
pub mod tokens;
pub mod tree;

pub use error::{Mistake, SyntaxError};
pub use grammar::{Node, Rule};
pub use habits::{call_habit, name_habit};
pub use limits::MAX_SOURCE_BYTES;
pub use parser::{is_unfinished, match_text, parse};
pub use recover::{Recovered, parse_past_errors};
pub use source::{Source, SourceId, Span};
pub use spelling::nearest;
