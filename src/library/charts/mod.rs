//! Charts of numbers.

use super::puzzles::Topic;

pub static TOPIC: Topic = Topic { sections: &[], kinds: &[], declarations: &[], formats: &[] };
