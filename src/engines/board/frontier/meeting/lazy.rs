//! One side's layer after its lazy steps, which is never stored.
//!
//! To make one of its groups, undo the lazy steps in every possible way. Each way ends at the
//! pattern of a stored group, and has collected the edges that lead from there. They are in reverse
//! order, which makes no difference to the paths that they form.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engines::board::frontier::group::Group;
use crate::engines::board::frontier::layer::Layer;
use crate::engines::board::frontier::pattern::{Pattern, Slot};
use crate::engines::board::frontier::step::Step;
use crate::engines::board::frontier::tally::{Source, Tally};

/// Each pattern's index in a layer. Jobs ask in no order, so a cursor would not do.
pub type GroupIndex = FxHashMap<Pattern, u32>;

/// An entry takes 17 bytes, and the table may be less than half full.
pub const INDEX_BYTES_PER_GROUP: f64 = 40.0;

pub struct LazyLayer<'a> {
    pub stored: &'a Layer,
    pub index: &'a GroupIndex,
    pub steps: &'a [Step],
}

/// The ways that lead to one pattern. It is kept only to use its memory again.
#[derive(Default)]
pub struct Sources {
    ways: Vec<Way>,
    links: Vec<[Slot; 2]>,
    /// The links of the steps that have been undone so far.
    pending: Vec<[Slot; 2]>,
}

struct Way {
    source: Pattern,
    /// That of the source in the layer, once it has been looked up.
    index: Option<u32>,
    links: Range<usize>,
}

impl LazyLayer<'_> {
    pub fn group<'t>(
        &self,
        pattern: Pattern,
        ways: &mut Sources,
        tally: &'t mut Tally,
    ) -> Group<'t> {
        tally.gather(pattern, &self.sources(pattern, ways), self.stored.limbs)
    }

    /// What the group of a pattern is gathered from. Each stage deals with all sources before the
    /// next begins, so that their cache misses overlap.
    pub fn sources<'s>(&'s self, pattern: Pattern, sources: &'s mut Sources) -> Vec<Source<'s>> {
        sources.ways.clear();
        sources.links.clear();
        sources.undo(self.steps, pattern);
        for way in &mut sources.ways {
            way.index = self.index.get(&way.source).copied();
        }

        let mut groups = Vec::with_capacity(sources.ways.len());
        for Way { source, index, links } in &sources.ways {
            if let Some(index) = index {
                let group = self.stored.group(*index as usize, *source);
                group.prefetch();
                groups.push((group, &sources.links[links.clone()]));
            }
        }
        groups
    }
}

impl Sources {
    /// Adds every way through the steps that ends at the pattern.
    fn undo(&mut self, steps: &[Step], pattern: Pattern) {
        let Some((last, earlier)) = steps.split_last() else {
            let start = self.links.len();
            self.ways.push(Way {
                source: pattern,
                index: None,
                links: start..start + self.pending.len(),
            });
            self.links.extend(&self.pending);
            return;
        };

        for choice in &last.choices {
            if let Some(source) = choice.source(pattern) {
                self.pending.extend(choice.links.iter().copied());
                self.undo(earlier, source);
                self.pending.truncate(self.pending.len() - choice.links.len());
            }
        }
    }
}
