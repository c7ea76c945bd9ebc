//! Cuts what a solver has learnt down to a refutation, and says how each step of it follows.
//!
//! A learnt clause follows by *reverse unit propagation*: assume all its literals false, and set
//! the last literal of any clause whose others are false, until some clause is false altogether.
//! The clauses that took part are its *hints*. With them a checker needs no search.
//!
//! A first pass adds the clauses in order until they contradict each other. Each literal that
//! becomes true for good on the way gets a lemma of its own, so that later ones can just cite it.
//! A second pass goes backwards, and finds hints only for the lemmas that are cited. This is the
//! method of Heule, Hunt and Wetzler, "Trimming while checking clausal proofs" (2013).

use super::backend::Clause;
use super::literal::Literal;
use crate::budget::{Meter, Stop};

/// Clauses are numbered from 0: first the premises, and then the lemmas.
type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub clause: Clause,
    /// In the order in which they set a literal. The last is false altogether.
    pub hints: Vec<Id>,
}

struct Entry {
    /// The first two literals are watched.
    clause: Clause,
    /// Known from the start for a literal that is true for good, and for the contradiction.
    hints: Option<Vec<Id>>,
    /// The length of the trail when it was added.
    trail_before: usize,
}

struct Trimmer {
    entries: Vec<Entry>,
    /// For each literal, the clauses to look at when it becomes false. Some may be gone.
    watches: Vec<Vec<Id>>,
    is_true: Vec<bool>,
    /// For each variable that is set, the clause that did it, or `None` if it is assumed.
    reasons: Vec<Option<Id>>,
    trail: Vec<Literal>,
    /// Scratch for [`Self::hints_for`].
    is_cited: Vec<bool>,
}

/// The lemmas that are needed, ending in the empty clause. `None` if they do not refute the
/// premises. No clause may have a variable twice.
pub fn trim(
    variables: usize,
    premises: Vec<Clause>,
    learnt: Vec<Clause>,
    meter: &mut Meter,
) -> Result<Option<Vec<Lemma>>, Stop> {
    let first_lemma = premises.len();
    let mut trimmer = Trimmer {
        entries: Vec::new(),
        watches: vec![Vec::new(); 2 * variables],
        is_true: vec![false; 2 * variables],
        reasons: vec![None; variables],
        trail: Vec::new(),
        is_cited: vec![false; variables],
    };
    if !trimmer.add_until_refuted(premises, learnt, meter)? {
        return Ok(None);
    }
    let Some(needed) = trimmer.needed_lemmas(first_lemma, meter)? else { return Ok(None) };

    let (old_ids, mut lemmas): (Vec<Id>, Vec<Lemma>) = needed.into_iter().rev().unzip();
    for hint in lemmas.iter_mut().flat_map(|lemma| &mut lemma.hints) {
        if let Ok(index) = old_ids.binary_search(hint) {
            *hint = first_lemma + index;
        }
    }
    Ok(Some(lemmas))
}

impl Trimmer {
    /// The first pass. If it succeeds, the last entry is the empty clause.
    fn add_until_refuted(
        &mut self,
        premises: Vec<Clause>,
        learnt: Vec<Clause>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut premise_ids = 0..premises.len();
        for clause in premises {
            self.push(clause, None);
        }

        let mut learnt = learnt.into_iter();
        while let Some(id) =
            premise_ids.next().or_else(|| learnt.next().map(|clause| self.push(clause, None)))
        {
            meter.poll()?;
            let before = self.trail.len();
            let conflict = self.watch(id).or_else(|| self.propagate(before));
            self.make_unit_lemmas(before);
            if let Some(conflict) = conflict {
                let hints = self.hints_for(conflict);
                self.push(Vec::new(), Some(hints));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The second pass, which gives the last lemma first. `None` if one does not follow.
    fn needed_lemmas(
        &mut self,
        first_lemma: Id,
        meter: &mut Meter,
    ) -> Result<Option<Vec<(Id, Lemma)>>, Stop> {
        let mut is_needed = vec![false; self.entries.len()];
        is_needed[self.entries.len() - 1] = true;
        let mut needed = Vec::new();

        for id in (first_lemma..self.entries.len()).rev() {
            meter.tick()?;
            let Entry { clause, hints, trail_before } = self.entries.pop().expect("it is the last");
            self.backtrack(trail_before);
            if !is_needed[id] {
                continue;
            }
            let Some(hints) = hints.or_else(|| self.derive(&clause)) else { return Ok(None) };
            for &hint in &hints {
                is_needed[hint] = true;
            }
            needed.push((id, Lemma { clause, hints }));
        }
        Ok(Some(needed))
    }

    fn push(&mut self, clause: Clause, hints: Option<Vec<Id>>) -> Id {
        self.entries.push(Entry { clause, hints, trail_before: self.trail.len() });
        self.entries.len() - 1
    }

    /// Starts to watch a clause, and sets its literal if it has just one left. Gives the clause
    /// back if it is false.
    fn watch(&mut self, id: Id) -> Option<Id> {
        let clause = &mut self.entries[id].clause;
        let open = itertools::partition(&mut *clause, |&literal| !self.is_true[(!literal).index()]);
        if clause.iter().any(|literal| self.is_true[literal.index()]) {
            return None;
        }
        match clause[..open] {
            [] => return Some(id),
            [only] => self.set(only, Some(id)),
            [first, second, ..] => {
                self.watches[first.index()].push(id);
                self.watches[second.index()].push(id);
            }
        }
        None
    }

    /// Gives each literal of the trail from this place on a clause of its own as its reason.
    fn make_unit_lemmas(&mut self, start: usize) {
        for place in start..self.trail.len() {
            let literal = self.trail[place];
            let reason = self.reasons[literal.variable() as usize].expect("nothing is assumed");
            let others = self.entries[reason].clause.iter().filter(|&&other| other != literal);
            let mut hints: Vec<Id> =
                others.filter_map(|other| self.reasons[other.variable() as usize]).collect();
            if !hints.is_empty() {
                hints.push(reason);
                let lemma = self.push(vec![literal], Some(hints));
                self.reasons[literal.variable() as usize] = Some(lemma);
            }
        }
    }

    /// The hints by which a clause follows from the entries. None of its literals is true.
    fn derive(&mut self, clause: &[Literal]) -> Option<Vec<Id>> {
        let before = self.trail.len();
        for &literal in clause {
            if !self.is_true[(!literal).index()] {
                self.set(!literal, None);
            }
            // The checker assumes it too, so it needs no reason.
            self.is_cited[literal.variable() as usize] = true;
        }

        let hints = self.propagate(before).map(|conflict| self.hints_for(conflict));
        for literal in clause {
            self.is_cited[literal.variable() as usize] = false;
        }
        self.backtrack(before);
        hints
    }

    /// The reasons that lead to a false clause, each after those that it rests on.
    fn hints_for(&mut self, conflict: Id) -> Vec<Id> {
        let mut hints = Vec::new();
        let mut cited = Vec::new();
        let mut path = vec![(conflict, 0)];

        while let Some((id, place)) = path.pop() {
            let Some(literal) = self.entries[id].clause.get(place) else {
                hints.push(id);
                continue;
            };
            path.push((id, place + 1));
            let variable = literal.variable() as usize;
            if !std::mem::replace(&mut self.is_cited[variable], true) {
                cited.push(variable);
                path.extend(self.reasons[variable].map(|reason| (reason, 0)));
            }
        }
        for variable in cited {
            self.is_cited[variable] = false;
        }
        hints
    }

    /// Sets all that the trail implies from this place on, and gives a false clause if it meets one.
    fn propagate(&mut self, mut place: usize) -> Option<Id> {
        while let Some(&literal) = self.trail.get(place) {
            place += 1;
            let mut conflict = None;
            let mut watching = std::mem::take(&mut self.watches[(!literal).index()]);
            watching.retain(|&id| {
                conflict.is_some()
                    || id < self.entries.len() && self.stays(id, !literal, &mut conflict)
            });
            self.watches[(!literal).index()] = watching;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Deals with a clause whose watched literal has become false. Gives whether it is still watched.
    #[inline]
    fn stays(&mut self, id: Id, falsified: Literal, conflict: &mut Option<Id>) -> bool {
        let clause = &mut self.entries[id].clause;
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        let other = clause[0];
        if self.is_true[other.index()] {
            return true;
        }

        let is_open = |literal: Literal| !self.is_true[(!literal).index()];
        if let Some(place) = (2..clause.len()).find(|&place| is_open(clause[place])) {
            clause.swap(1, place);
            self.watches[clause[1].index()].push(id);
            return false;
        }
        if is_open(other) {
            self.set(other, Some(id));
        } else {
            *conflict = Some(id);
        }
        true
    }

    fn set(&mut self, literal: Literal, reason: Option<Id>) {
        self.is_true[literal.index()] = true;
        self.reasons[literal.variable() as usize] = reason;
        self.trail.push(literal);
    }

    fn backtrack(&mut self, length: usize) {
        for literal in self.trail.drain(length..) {
            self.is_true[literal.index()] = false;
        }
    }
}
