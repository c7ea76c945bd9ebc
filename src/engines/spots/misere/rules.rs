//! Misère play as a game for the search, which knows only normal play.
//!
//! Two devices make it fit. Each position is given as a single part, its whole [`Sum`], so the
//! search never adds nimbers, and its heap stays empty. And the finished game gets one extra move,
//! to a position of no parts. Whoever would have won by having no move now wins by making the last
//! one. So a position is lost under misère play just if the search finds it to have nimber 0.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::forest::{Genus, TreeId};
use super::small_lands::{SmallLands, is_small};
use super::sum::{Sum, Term, Tree};
use crate::budget::{Budget, Meter, Stop, lock};
use crate::engines::spots::forecast::features::{TREE_GENUS, TREE_HEIGHT, TREE_NIMBER};
use crate::engines::spots::forecast::graph::Graph;
use crate::engines::spots::forecast::network::WeightFile;
use crate::engines::spots::land::{self, Generator, Lands};
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::{Batch, Note, Record};
use crate::engines::spots::search::{Glossary, Key, Rules, Terms, Told};

#[derive(Default)]
pub struct Misere {
    /// All threads share one forest, since keys name trees by their numbers in it.
    pub small_lands: Mutex<SmallLands>,
}

/// One thread's buffers.
pub struct Scratch {
    generator: Generator,
    cache: TermCache,
    /// The key of the sum that was written last.
    key: Vec<u8>,
    /// The same as an option of one part.
    option: Lands,
}

/// A thread's own copies of what it has asked of the [`SmallLands`], which spare their lock.
struct TermCache {
    of_land: FxHashMap<Box<[u8]>, Term>,
    options_of_tree: FxHashMap<TreeId, Vec<Term>>,
    genus_of_tree: FxHashMap<TreeId, Genus>,
    /// Counts the work on new trees.
    meter: Meter,
}

impl TermCache {
    fn new(budget: &Budget) -> Self {
        Self {
            of_land: FxHashMap::default(),
            options_of_tree: FxHashMap::default(),
            genus_of_tree: FxHashMap::default(),
            meter: budget.meter(),
        }
    }
}

impl Rules for Misere {
    type Scratch = Scratch;

    const KIND: &'static str = "misère sprouts";

    const WEIGHTS: &'static WeightFile = include_bytes!("../forecast/misere.weights");

    const HAS_SURE_FORECASTS: bool = false;

    fn scratch(&self, budget: &Budget) -> Scratch {
        Scratch {
            generator: Generator::with_equivalents(),
            cache: TermCache::new(budget),
            key: Vec::new(),
            option: Lands::default(),
        }
    }

    fn for_each_option<E: From<Stop>>(
        &self,
        scratch: &mut Scratch,
        key: &[u8],
        mut visit: impl FnMut(&Lands) -> Result<(), E>,
    ) -> Result<(), E> {
        let whole = Sum::read(key);
        if whole.is_finished() {
            return visit(&Lands::default());
        }

        let Scratch { generator, cache, key, option } = scratch;
        let mut offer = |mut sum: Sum| {
            sum.write(key);
            option.clear();
            option.push(key);
            visit(option)
        };

        if whole.has_star {
            offer(Sum { has_star: false, ..whole.clone() })?;
        }
        self.moves_in_trees(&whole, cache, &mut offer)?;
        self.moves_in_lands(&whole, generator, cache, &mut offer)
    }

    fn size(key: &[u8]) -> u32 {
        let sum = Sum::read(key);
        let heights = sum.trees.iter().map(|tree| u32::from(tree.height));
        heights.chain(sum.lands.iter().map(|land| land::lives(land))).sum()
    }

    /// The largest land comes first, and hears from all other terms.
    fn describe(&self, scratch: &mut Scratch, key: &[u8], graph: &mut Graph) {
        let mut sum = Sum::read(key);
        sum.lands.sort_by_key(|land| std::cmp::Reverse(land::lives(land)));
        if sum.lands.is_empty() {
            graph.add_tree(&[], 0, 0);
        }
        for land in &sum.lands {
            graph.add_land(land);
        }

        for &tree in &sum.trees {
            let genus = scratch.cache.genus_of_tree.entry(tree.id);
            let genus = genus.or_insert_with(|| lock(&self.small_lands).forest.genus(tree.id));
            describe_tree(tree, *genus, graph);
        }
        graph.parity ^= usize::from(sum.has_star);
    }

    /// A key names trees by number, so they are saved first.
    fn record_nimber(&self, key: &[u8], nimber: Heap, batch: &mut Batch) {
        debug_assert_eq!(nimber, 0, "only the empty heap is ever tried");
        lock(&self.small_lands).record_new_trees(batch);
        batch.push(&Record::MisereLoss(key));
    }

    fn record_note(&self, note: Note, batch: &mut Batch) {
        lock(&self.small_lands).record_new_trees(batch);
        batch.push(&Record::MisereNote(note));
    }

    fn new_terms(&self, told: &mut Told) -> Terms {
        lock(&self.small_lands).new_terms(told)
    }

    fn learn_terms(&self, terms: Terms, glossary: &mut Glossary) {
        lock(&self.small_lands).learn_terms(terms, glossary);
    }

    fn translate(&self, key: &mut Key, glossary: &Glossary) {
        let mut sum = Sum::read(key);
        for tree in &mut sum.trees {
            tree.id = glossary[tree.id as usize];
        }
        let mut translated = Vec::new();
        sum.write(&mut translated);
        drop(sum);
        key.copy_from_slice(&translated);
    }
}

/// A star changes the lowest bit of each term of a genus, so that bit goes to the graph's parity.
fn describe_tree(tree: Tree, genus: Genus, graph: &mut Graph) {
    let parity = genus.nimber % 2;
    let [nimber, misere_nimber, beside_two] = [genus.nimber, genus.misere_nimber, genus.beside_two]
        .map(|term| usize::from(term ^ parity).min(7));
    let features = [
        TREE_NIMBER.at(nimber / 2),
        TREE_GENUS.at(8 * misere_nimber + beside_two),
        TREE_HEIGHT.at(tree.height.into()),
    ];
    graph.add_tree(&features, tree.height, parity.into());
}

impl Misere {
    /// The key of the sum with these lands added.
    pub fn key<'k>(
        &self,
        mut sum: Sum<'k>,
        lands: &'k [Vec<u8>],
        budget: &Budget,
    ) -> Result<Vec<u8>, Stop> {
        let mut cache = TermCache::new(budget);
        for land in lands {
            self.add_land(&mut sum, land, &mut cache)?;
        }

        let mut key = Vec::new();
        sum.write(&mut key);
        Ok(key)
    }

    /// Offers each sum in which one tree has given way to one of its options.
    #[inline]
    fn moves_in_trees<E>(
        &self,
        whole: &Sum,
        cache: &mut TermCache,
        offer: &mut impl FnMut(Sum) -> Result<(), E>,
    ) -> Result<(), E> {
        for (index, tree) in whole.trees.iter().enumerate() {
            let options = cache.options_of_tree.entry(tree.id);
            for &option in options.or_insert_with(|| self.option_terms(tree.id)).iter() {
                let mut sum = whole.clone();
                sum.trees.remove(index);
                sum.add(option);
                offer(sum)?;
            }
        }
        Ok(())
    }

    /// Offers each sum in which one large land has given way to the lands of one of its options.
    #[inline]
    fn moves_in_lands<E: From<Stop>>(
        &self,
        whole: &Sum,
        generator: &mut Generator,
        cache: &mut TermCache,
        offer: &mut impl FnMut(Sum) -> Result<(), E>,
    ) -> Result<(), E> {
        for (index, land) in whole.lands.iter().enumerate() {
            generator.for_each_option(land, |lands| {
                let mut sum = whole.without_land(index);
                for land in lands.iter() {
                    self.add_land(&mut sum, land, cache)?;
                }
                offer(sum)
            })?;
        }
        Ok(())
    }

    fn option_terms(&self, tree: TreeId) -> Vec<Term> {
        let forest = &mut lock(&self.small_lands).forest;
        let options = forest.options(tree).to_vec();
        options.into_iter().map(|option| Term::new(option, forest)).collect()
    }

    /// Adds a large land as it is, and a small one as its tree.
    fn add_land<'k>(
        &self,
        sum: &mut Sum<'k>,
        land: &'k [u8],
        cache: &mut TermCache,
    ) -> Result<(), Stop> {
        if !is_small(land) {
            sum.lands.push(land);
        } else if let Some(&term) = cache.of_land.get(land) {
            sum.add(term);
        } else {
            let small_lands = &mut *lock(&self.small_lands);
            let tree = small_lands.tree(land, &mut cache.meter)?;
            let term = Term::new(tree, &mut small_lands.forest);
            cache.of_land.insert(land.into(), term);
            sum.add(term);
        }
        Ok(())
    }
}
