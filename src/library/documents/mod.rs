//! Documents: text, tables and pictures on pages.

use super::puzzles::Topic;

pub static TOPIC: Topic = Topic { sections: &[], kinds: &[], declarations: &[], formats: &[] };
