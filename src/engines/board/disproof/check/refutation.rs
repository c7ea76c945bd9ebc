//! Checks a refutation of the formula. Each line adds a clause, and the last clause is empty.
//!
//! A *cut* adds what the formula leaves out: that the cycle is one ring. A *lemma* follows from
//! earlier clauses, its *hints*. Where the lemma is false, each hint in turn has one literal left,
//! which must then be true, and the last has none.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::faults::{Checked, Wrong};
use super::formula::{Formula, taken};
use super::ring_graph::RingGraph;
use crate::budget::Meter;
use crate::engines::board::disproof::argument::Argument;
use crate::engines::board::disproof::lines::{Line, Word, index_below};
use crate::engines::board::graph::Vertex;
use crate::engines::sat::{Clause, Literal};

pub fn check(
    ring: &RingGraph,
    mut formula: Formula,
    lines: &[Line],
    meter: &mut Meter,
) -> Checked<Option<Argument>> {
    // For each literal, the last line at which it was false.
    let mut false_at = vec![0; 2 * formula.variables];
    for line in lines {
        meter.tick()?;
        let clause = match (line.word, line.two_lists()) {
            (Word::Cut, Some(lists)) => cut(ring, lists),
            (Word::Lemma, Some(lists)) => lemma(&formula, lists, line.number, &mut false_at),
            (Word::Cut | Word::Lemma, None) => Err(Wrong::Malformed),
            _ => Err(Wrong::Misplaced),
        };
        formula.clauses.push(clause.map_err(|wrong| wrong.at(line))?);
    }

    let is_refuted = !lines.is_empty() && formula.clauses.last().is_some_and(Vec::is_empty);
    let cuts = lines.iter().filter(|line| line.word == Word::Cut).count();
    Ok(is_refuted.then_some(Argument::Refutation { cuts, lemmas: lines.len() - cuts }))
}

/// Some vertex is in neither list. If the second is empty, the cycle must leave the first. Otherwise
/// the second is no longer, and some edge leads from the first to a vertex that is not in the
/// second: or else the edges of the first would fill both, and close a ring.
fn cut(ring: &RingGraph, lists: [&[i64]; 2]) -> Result<Clause, Wrong> {
    let vertex = |&value: &i64| match index_below(value, ring.graph.len()) {
        Some(index) => Ok(index as Vertex),
        None => Err(Wrong::NoSuch("cell", value)),
    };
    let from: Vec<Vertex> = lists[0].iter().map(vertex).try_collect()?;
    let others: Vec<Vertex> = lists[1].iter().map(vertex).try_collect()?;

    let is_sound = !from.is_empty()
        && others.len() <= from.len()
        && from.len() + others.len() < ring.graph.len()
        && from.iter().chain(&others).all_unique();
    if !is_sound {
        return Err(Wrong::FalseCut);
    }

    let inside: FxHashSet<Vertex> =
        if others.is_empty() { &from } else { &others }.iter().copied().collect();
    let exits = from.iter().flat_map(|&a| {
        let outside = ring.graph.neighbours(a).iter().filter(|b| !inside.contains(b));
        outside.filter_map(move |&b| taken(ring, a, b))
    });
    Ok(exits.sorted_unstable().dedup().collect())
}

fn lemma(
    formula: &Formula,
    [literals, hints]: [&[i64]; 2],
    now: usize,
    false_at: &mut [usize],
) -> Result<Clause, Wrong> {
    let literal = |&value: &i64| {
        let variable = index_below(value.saturating_abs(), formula.variables);
        let positive = Literal::positive(variable.ok_or(Wrong::NoSuch("variable", value))? as u32);
        Ok(if value > 0 { positive } else { !positive })
    };
    let clause: Clause = literals.iter().map(literal).try_collect()?;
    for literal in &clause {
        false_at[literal.index()] = now;
    }

    for (&hint, place) in hints.iter().zip(1..) {
        let index =
            index_below(hint, formula.clauses.len()).ok_or(Wrong::NoSuch("clause", hint))?;
        let left = formula.clauses[index].iter().filter(|literal| false_at[literal.index()] != now);
        match left.at_most_one().map_err(|_| Wrong::DoesNotFollow)? {
            None if place == hints.len() => return Ok(clause),
            Some(&only) if false_at[(!only).index()] != now => false_at[(!only).index()] = now,
            _ => break,
        }
    }
    Err(Wrong::DoesNotFollow)
}
