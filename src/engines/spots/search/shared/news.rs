//! What one process has found, on its way into the tables of the others.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::common::hash::short_hash;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::Note;
use crate::engines::spots::search::journal::{Journal, Results};
use crate::engines::spots::search::node::{Couple, Key, Node};
use crate::engines::spots::search::rules::{Glossary, Rules, Terms, Told};
use crate::engines::spots::search::table::Table;

#[derive(Serialize, Deserialize)]
pub struct News {
    terms: Terms,
    facts: Vec<Fact>,
}

#[derive(Serialize, Deserialize)]
pub struct Fact {
    key: Key,
    finding: Finding,
}

#[derive(Serialize, Deserialize)]
enum Finding {
    Nimber(Heap),
    Hint(Heap),
    /// As in a [`Note`].
    Open {
        excluded: u64,
        prospect: u64,
    },
}

/// The facts that have come and are not in the table yet.
#[derive(Default)]
pub struct Backlog {
    /// For each sender.
    glossaries: FxHashMap<usize, Glossary>,
    facts: VecDeque<Fact>,
}

impl News {
    /// All news of a process must go to all others, in the order in which they are made.
    pub fn new(facts: Vec<Fact>, rules: &impl Rules, told: &mut Told) -> Self {
        Self { terms: rules.new_terms(told), facts }
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty() && self.terms.trees.is_empty() && self.terms.lands.is_empty()
    }
}

impl Fact {
    /// How a couple stands.
    pub fn of(Couple { node, heap }: Couple) -> Self {
        let Note { excluded, prospect, .. } = node.note(heap);
        let finding = node.nimber().map_or(Finding::Open { excluded, prospect }, Finding::Nimber);
        Self { key: node.key.clone(), finding }
    }

    pub fn of_solved(results: &Results) -> impl Iterator<Item = Self> {
        results.solved.iter().map(|&node| Self::of(Couple { node, heap: 0 }))
    }

    /// All that is known of a land.
    pub fn all_of(node: &Node) -> impl Iterator<Item = Self> {
        let hint = node.hint().filter(|_| node.nimber().is_none());
        let hint = hint.map(|hint| Self { key: node.key.clone(), finding: Finding::Hint(hint) });
        node.telling_heaps().map(|heap| Self::of(Couple { node, heap })).chain(hint)
    }

    fn apply(&self, node: &Node) {
        match self.finding {
            Finding::Nimber(nimber) => node.set_nimber(nimber),
            Finding::Hint(hint) => node.set_hint(hint),
            Finding::Open { excluded, prospect } => {
                node.restore(&Note { key: &self.key, excluded, prospect });
            }
        }
    }

    pub fn record(&self, rules: &impl Rules, journal: &mut Journal) {
        match self.finding {
            Finding::Nimber(nimber) => journal.add_nimber(rules, &self.key, nimber),
            Finding::Hint(_) => {}
            Finding::Open { excluded, prospect } => {
                journal.add_note(rules, Note { key: &self.key, excluded, prospect });
            }
        }
    }
}

impl Backlog {
    pub fn add(&mut self, sender: usize, News { terms, facts }: News, rules: &impl Rules) {
        rules.learn_terms(terms, self.glossaries.entry(sender).or_default());
        for mut fact in facts {
            self.translate(sender, &mut fact.key, rules);
            self.facts.push_back(fact);
        }
    }

    /// Turns a sender's key into this process's.
    pub fn translate(&mut self, sender: usize, key: &mut Key, rules: &impl Rules) {
        rules.translate(key, self.glossaries.entry(sender).or_default());
    }

    /// Puts the facts into the table, and gives whether all have found room. `on_new` hears of
    /// each that is about a land which was not solved.
    pub fn enter(&mut self, table: &Table, mut on_new: impl FnMut(&Fact)) -> bool {
        while let Some(fact) = self.facts.front() {
            let Some(id) = table.intern(short_hash(&fact.key), &fact.key) else { return false };
            let node = table.node(id);
            if node.nimber().is_none() {
                fact.apply(node);
                table.drop_expansion(node, |_| node.nimber().is_some());
                on_new(fact);
            }
            self.facts.pop_front();
        }
        true
    }
}
