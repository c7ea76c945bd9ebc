//! The join of two tables.
//!
//! Both tables' states are spread out over the union of the frontiers, and put into *groups* by
//! their degrees at the shared vertices. Only the states of two groups whose degrees fit are tried
//! against each other.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::frontier::{Edges, Frontier};
use super::state::{END, FIELD_BITS, FULL, Representatives, State, field};
use crate::budget::{Meter, Stop};
use crate::engines::board::find::race::Balance;
use crate::engines::board::graph::Vertex;
use crate::engines::sat::Effort;

/// The most vertices on the union of two frontiers.
pub const MOST_SLOTS: usize = Slots::BITS as usize;

/// The index of the state of an edge's own table in which it is taken.
pub const TAKEN: u32 = 0;

const EFFORT_PER_JOIN: Effort = 100;
const EFFORT_PER_STATE: Effort = 5;
const GROUPS_PER_EFFORT: usize = 6;

/// A set of slots.
type Slots = u32;

/// The states of the two tables that one came from.
pub type Origin = [u32; 2];

/// What a state says of a vertex that has an edge.
pub enum Mark {
    Full,
    EndOfPathTo(Vertex),
}

#[derive(Clone, Default)]
pub struct Table {
    frontier: Frontier,
    states: Vec<State>,
}

/// The vertices with one edge, and those with two.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Degrees {
    ends: Slots,
    full: Slots,
}

/// A state in the slots of the union.
struct Spread {
    degrees: Degrees,
    mates: [u8; MOST_SLOTS],
    index: u32,
}

/// The slots whose degree is bounded from below or above.
#[derive(Clone, Copy, Default)]
struct Bounds {
    at_least: [Slots; 2],
    below: [Slots; 2],
}

pub struct Join {
    sides: [Vec<Spread>; 2],
    /// Those of the second side.
    groups: Vec<(Degrees, Range<usize>)>,
    /// Those that fit the last state that was tried, whose degrees at the shared slots are given.
    fitting: (Option<Degrees>, Vec<Range<usize>>),
    /// How many states of the first side have been tried.
    tried: usize,
    shared: Slots,
    bounds: Bounds,
    /// For each slot of the union that stays, its slot in the result.
    new_slots: [u8; MOST_SLOTS],
    staying: Slots,
    /// All slots, if no vertex is still to come. Only then may a cycle close.
    closing: Option<Slots>,
    frontier: Frontier,
    states: IndexMap<State, Origin, FxBuildHasher>,
}

impl Table {
    pub fn of_edge(edges: &Edges, index: usize) -> Self {
        let taken = (END + 1) | END << FIELD_BITS;
        let states = if edges.is_forced[index] { vec![taken] } else { vec![taken, 0] };
        Self { frontier: Frontier::of_edge(edges, index), states }
    }

    /// Each state, as the vertices that have an edge in it.
    pub fn states(&self) -> impl Iterator<Item = impl Iterator<Item = (Vertex, Mark)>> {
        let members = &self.frontier.members;
        self.states.iter().map(move |&state| {
            members.iter().enumerate().filter_map(move |(slot, member)| match field(state, slot) {
                0 => None,
                FULL => Some((member.vertex, Mark::Full)),
                end => {
                    Some((member.vertex, Mark::EndOfPathTo(members[(end - END) as usize].vertex)))
                }
            })
        })
    }

    /// The slot in the union for each of its own.
    fn slots_in(&self, union: &Frontier) -> Vec<u8> {
        let slot = |vertex: Vertex| union.members.partition_point(|other| other.vertex < vertex);
        self.frontier.members.iter().map(|member| slot(member.vertex) as u8).collect()
    }

    fn spread(&self, slots: &[u8], shared: Slots) -> Vec<Spread> {
        let spread = |(&state, index): (&State, u32)| {
            let mut spread = Spread { degrees: Degrees::default(), mates: [0; MOST_SLOTS], index };
            for (own, &slot) in slots.iter().enumerate() {
                match field(state, own) {
                    0 => {}
                    FULL => spread.degrees.full |= 1 << slot,
                    end => {
                        spread.degrees.ends |= 1 << slot;
                        spread.mates[usize::from(slot)] = slots[(end - END) as usize];
                    }
                }
            }
            spread
        };
        let mut all: Vec<Spread> = self.states.iter().zip(0..).map(spread).collect();
        all.sort_unstable_by_key(|state| (state.degrees.within(shared), state.index));
        all
    }
}

impl Degrees {
    fn within(self, slots: Slots) -> Self {
        Self { ends: self.ends & slots, full: self.full & slots }
    }

    /// The sum, if it keeps to the bounds at these slots.
    #[inline]
    fn plus(self, other: Self, bounds: Bounds, slots: Slots) -> Option<Self> {
        let too_many = self.full & (other.ends | other.full) | other.full & self.ends;
        let ends = self.ends ^ other.ends;
        let full = self.full | other.full | self.ends & other.ends;

        let too_few = bounds.at_least[0] & !(ends | full) | bounds.at_least[1] & !full;
        let no_room = bounds.below[0] & (ends | full) | bounds.below[1] & full;
        ((too_many | too_few | no_room) & slots == 0).then_some(Self { ends, full })
    }
}

impl Bounds {
    /// Index 0 is about degree 1, and index 1 about degree 2.
    fn of(edges: &Edges, union: &Frontier) -> Self {
        let mut bounds = Self::default();
        for (slot, member) in union.members.iter().enumerate() {
            let allowed = edges.degrees(member);
            for (index, degree) in [1, 2].into_iter().enumerate() {
                bounds.at_least[index] |= Slots::from(degree <= *allowed.start()) << slot;
                bounds.below[index] |= Slots::from(degree > *allowed.end()) << slot;
            }
        }
        bounds
    }
}

impl Join {
    pub fn new(
        edges: &Edges,
        tables: [Table; 2],
        balance: &mut Balance,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let count = tables[0].states.len() + tables[1].states.len();
        balance.spend(EFFORT_PER_JOIN + EFFORT_PER_STATE * count as Effort);
        // The result takes about as much again, and twice that while its table grows.
        let bytes = (4 * count * size_of::<Spread>()) as f64;
        meter.budget().reserve(bytes, || "a table of the sweep".to_owned())?;

        let union = tables[0].frontier.union(&tables[1].frontier);
        let slots = tables.each_ref().map(|table| table.slots_in(&union));
        let [first, second] =
            slots.each_ref().map(|own| own.iter().map(|at| 1 << at).sum::<Slots>());
        let shared = first & second;
        let sides = [0, 1].map(|side| tables[side].spread(&slots[side], shared));

        let mut new_slots = [0; MOST_SLOTS];
        let mut staying: Slots = 0;
        for (slot, member) in union.members.iter().enumerate() {
            new_slots[slot] = staying.count_ones() as u8;
            staying |= Slots::from(!edges.is_behind(member)) << slot;
        }

        let has_all = union.behind + union.members.len() == edges.vertex_count;
        Ok(Self {
            groups: groups(&sides[1], shared),
            sides,
            fitting: (None, Vec::new()),
            tried: 0,
            shared,
            bounds: Bounds::of(edges, &union),
            new_slots,
            staying,
            closing: has_all.then_some(first | second),
            frontier: union.advanced(edges),
            states: IndexMap::default(),
        })
    }

    /// Goes on while the balance lasts. Gives two states that close a Hamiltonian cycle, if it meets
    /// them.
    pub fn run(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Option<Origin>, Stop> {
        while !self.is_finished() && balance.left() > 0 {
            meter.tick()?;
            self.find_fitting_groups(balance);
            let first = &self.sides[0][self.tried];
            self.tried += 1;

            for group in &self.fitting.1 {
                balance.spend(EFFORT_PER_STATE * group.len() as Effort);
                for second in &self.sides[1][group.clone()] {
                    let Some(sum) = first.degrees.plus(second.degrees, self.bounds, Slots::MAX)
                    else {
                        continue;
                    };
                    let origin = [first.index, second.index];
                    if self.closing == Some(sum.full) && is_one_cycle([first, second]) {
                        return Ok(Some(origin));
                    }
                    if let Some(state) = self.combined([first, second], sum) {
                        self.states.entry(state).or_insert(origin);
                    }
                }
            }
        }
        Ok(None)
    }

    fn find_fitting_groups(&mut self, balance: &mut Balance) {
        let own = self.sides[0][self.tried].degrees.within(self.shared);
        if self.fitting.0.replace(own) == Some(own) {
            return;
        }
        balance.spend((self.groups.len() / GROUPS_PER_EFFORT) as Effort);
        let fits = |other: Degrees| own.plus(other, self.bounds, self.shared).is_some();
        let fitting = self.groups.iter().filter(|&&(other, _)| fits(other));
        self.fitting.1.clear();
        self.fitting.1.extend(fitting.map(|(_, states)| states.clone()));
    }

    /// The state of both together, unless they close a cycle.
    #[inline]
    fn combined(&self, pair: [&Spread; 2], sum: Degrees) -> Option<State> {
        let put = |slot: u8, value: State| {
            value << (FIELD_BITS * usize::from(self.new_slots[usize::from(slot)]))
        };
        let end_at = |slot: u8| END + State::from(self.new_slots[usize::from(slot)]);
        let mut state = 0;

        let mut full = sum.full & self.staying;
        while full != 0 {
            state |= put(full.trailing_zeros() as u8, FULL);
            full &= full - 1;
        }

        let mut joints = pair[0].degrees.ends & pair[1].degrees.ends;
        let mut ends = sum.ends;
        while ends != 0 {
            let start = ends.trailing_zeros() as u8;
            let side = usize::from(pair[0].degrees.ends >> start & 1 == 0);
            let end = follow(pair, side, start, &mut joints);
            state |= put(start, end_at(end)) | put(end, end_at(start));
            ends &= !(1 << start | 1 << end);
        }
        (joints == 0).then_some(state)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn is_finished(&self) -> bool {
        self.tried == self.sides[0].len()
    }

    /// If it `thins`, states are left out that others can stand for.
    pub fn finish(self, thins: bool) -> (Table, Vec<Origin>) {
        let mut kept = Representatives::default();
        let all = self.states.into_iter();
        let (states, origins) = all.filter(|&(state, _)| !thins || kept.admits(state)).unzip();
        (Table { frontier: self.frontier, states }, origins)
    }
}

fn groups(states: &[Spread], shared: Slots) -> Vec<(Degrees, Range<usize>)> {
    let key = |state: &Spread| state.degrees.within(shared);
    let mut start = 0;
    let chunks = states.chunk_by(|a, b| key(a) == key(b)).map(|group| {
        start += group.len();
        (key(&group[0]), start - group.len()..start)
    });
    chunks.collect()
}

/// Follows paths of the two states by turns, and gives the slot where that ends. *Joints* are the
/// slots where both have an end, and those that it passes are taken out.
#[inline]
fn follow(pair: [&Spread; 2], mut side: usize, mut slot: u8, joints: &mut Slots) -> u8 {
    loop {
        slot = pair[side].mates[usize::from(slot)];
        if *joints >> slot & 1 == 0 {
            return slot;
        }
        *joints ^= 1 << slot;
        side ^= 1;
    }
}

/// For two states with the same ends.
fn is_one_cycle(pair: [&Spread; 2]) -> bool {
    let ends = pair[0].degrees.ends;
    if ends == 0 {
        return false;
    }
    let mut joints = ends & (ends - 1);
    follow(pair, 0, ends.trailing_zeros() as u8, &mut joints);
    joints == 0
}
