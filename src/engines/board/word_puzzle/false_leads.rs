//! Bends a tour so that a text with many repeats can be read along it in fewer ways.
//!
//! A *false lead* is a move from one step to a later cell that has the next step's label, but is
//! not the next step. Without any, a reader who starts right cannot go wrong. The tour is mended
//! from its start to its end, by turning round stretches of it: that keeps it a tour if the
//! stretch's ends can change places, and leaves the steps before the stretch as they are.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::fold_case;
use crate::engines::board::graph::{Graph, Vertex};

/// To mend one step, stretches are turned that start at most so far from it, so many times.
const REACH: usize = 8;
const TRIES: usize = 1000;

struct Reading<'a> {
    graph: &'a Graph,
    tour: &'a mut [Vertex],
    /// The step of each vertex.
    steps: Vec<usize>,
    /// For each step, the first that has the same label.
    labels: Vec<usize>,
}

pub fn lessen(
    graph: &Graph,
    tour: &mut [Vertex],
    labels: &[String],
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut firsts = FxHashMap::default();
    let first = |(step, label): (usize, &String)| *firsts.entry(fold_case(label)).or_insert(step);
    let labels = labels.iter().enumerate().map(first).collect();

    let mut steps = vec![0; tour.len()];
    for (step, &vertex) in tour.iter().enumerate() {
        steps[vertex as usize] = step;
    }

    let mut reading = Reading { graph, tour, steps, labels };
    for step in 1..reading.tour.len() {
        if reading.leads_to(step) > 0 {
            reading.mend(step, random, meter)?;
        }
    }
    Ok(())
}

impl Reading<'_> {
    /// Keeps each change that makes the steps up to this one no worse.
    fn mend(&mut self, step: usize, random: &mut Rng, meter: &mut Meter) -> Result<(), Stop> {
        let earliest = step.saturating_sub(REACH).max(1);
        let latest = (step + REACH).min(self.tour.len() - 1);
        let leads = |reading: &Self| (earliest..=step).map(|at| reading.leads_to(at)).sum();

        let mut fewest: usize = leads(self);
        for _ in 0..TRIES {
            meter.poll()?;
            let first = earliest + random.index(latest + 1 - earliest);
            let Some(last) = self.end_of_stretch(first, random) else { continue };

            self.turn(first, last);
            match leads(self) {
                0 => break,
                count if count <= fewest => fewest = count,
                _ => self.turn(first, last),
            }
        }
        Ok(())
    }

    /// The false leads to the cell of this step.
    fn leads_to(&self, step: usize) -> usize {
        let before = self.graph.neighbours(self.tour[step]).iter();
        let nexts = before.map(|&vertex| self.steps[vertex as usize] + 1);
        nexts.filter(|&next| next < step && self.labels[next] == self.labels[step]).count()
    }

    /// A random step, if the stretch from `first` to it can be turned.
    fn end_of_stretch(&self, first: usize, random: &mut Rng) -> Option<usize> {
        let vertex = *random.pick(self.graph.neighbours(self.tour[first - 1]))?;
        let last = self.steps[vertex as usize];
        let can_go_on = |&next: &Vertex| self.graph.has_edge(self.tour[first], next);
        (last > first && self.tour.get(last + 1).is_none_or(can_go_on)).then_some(last)
    }

    fn turn(&mut self, first: usize, last: usize) {
        self.tour[first..=last].reverse();
        for step in first..=last {
            self.steps[self.tour[step] as usize] = step;
        }
    }
}
