//! The reduced canonical tree of each small land, found by playing out its whole game.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::forest::{Forest, TreeId, ZERO};
use crate::budget::{Meter, Stop};
use crate::common::stack::with_stack;
use crate::engines::spots::land::{self, Generator};
use crate::engines::spots::records::{Batch, Record};
use crate::engines::spots::search::{Glossary, Terms, Told};

/// A land with at most this many lives is replaced by its tree. More would merge more positions,
/// but each tree would take longer to find. Stored keys and proofs depend on the number.
pub const SMALL_LIVES: u32 = 11;

/// Whether the land is replaced by its tree. Any land of crosses is.
#[inline]
pub fn is_small(key: &[u8]) -> bool {
    land::lives(key) <= SMALL_LIVES || land::has_crosses(key)
}

/// The small lands that have been met, and their trees.
pub struct SmallLands {
    pub forest: Forest,
    trees: IndexMap<Box<[u8]>, TreeId, FxBuildHasher>,
    generator: Generator,
    /// So many of the forest's first trees have been recorded for the store, or came from it.
    recorded: usize,
}

impl Default for SmallLands {
    fn default() -> Self {
        Self {
            forest: Forest::default(),
            trees: IndexMap::default(),
            generator: Generator::with_equivalents(),
            recorded: 0,
        }
    }
}

impl SmallLands {
    /// An option's tree is the sum of the trees of its lands, and a land's tree is the reduced set
    /// of its options' trees.
    pub fn tree(&mut self, key: &[u8], meter: &mut Meter) -> Result<TreeId, Stop> {
        if let Some(&known) = self.trees.get(key) {
            return Ok(known);
        }
        meter.tick()?;

        let mut options = Vec::new();
        for lands in self.generator.all_options(key, meter)? {
            let mut sum = ZERO;
            for land in lands.iter() {
                let tree = with_stack(|| self.tree(land, meter))?;
                sum = self.forest.sum(sum, tree);
            }
            options.push(sum);
        }

        let tree = self.forest.reduce(options);
        self.trees.insert(key.into(), tree);
        Ok(tree)
    }

    /// The trees and lands that other processes have not been told of.
    pub fn new_terms(&self, told: &mut Told) -> Terms {
        let Told { trees, lands } =
            std::mem::replace(told, Told { trees: self.forest.len(), lands: self.trees.len() });
        let options = |tree: usize| self.forest.options(tree as TreeId).to_vec();
        Terms {
            trees: (trees..self.forest.len()).map(options).collect(),
            lands: self.trees[lands..].iter().map(|(key, &tree)| (key.to_vec(), tree)).collect(),
        }
    }

    pub fn learn_terms(&mut self, Terms { trees, lands }: Terms, glossary: &mut Glossary) {
        for options in trees {
            let options = options.into_iter().map(|option| glossary[option as usize]).collect();
            glossary.push(self.forest.reduce(options));
        }
        self.trees
            .extend(lands.into_iter().map(|(key, tree)| (key.into(), glossary[tree as usize])));
    }

    /// Records the trees that the store lacks, in the order of their numbers.
    pub fn record_new_trees(&mut self, batch: &mut Batch) {
        for tree in self.recorded..self.forest.len() {
            batch.push(&Record::Tree(self.forest.options(tree as TreeId).to_vec()));
        }
        self.recorded = self.forest.len();
    }

    /// Takes the next tree of a store. It must get the number that it had, since stored keys name
    /// it by that. Returns false if it does not, which means that the store is damaged.
    #[must_use]
    pub fn restore_tree(&mut self, options: Vec<TreeId>) -> bool {
        let number = self.recorded;
        self.recorded += 1;
        let has_earlier_options = options.iter().all(|&option| (option as usize) < number);
        has_earlier_options && self.forest.reduce(options) as usize == number
    }
}
