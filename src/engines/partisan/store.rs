//! Keeps each canonical form once, with its options and its stops.

use std::cmp::Ordering;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Dyadic;
use super::errors::TooLarge;
use super::nus::Nus;
use crate::budget::{Meter, Stop};
use crate::common::stack::with_stack;

/// How deep a recursion through options may go. A browser's stack cannot grow.
const MAX_DEPTH: usize = if cfg!(target_family = "wasm") { 500 } else { 100_000 };

/// A game in one [`Forms`]. Two are the same just if the games are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form(u32);

impl Form {
    pub const ZERO: Self = Self(0);

    /// The same for both orders of the two.
    pub(super) fn unordered_pair(a: Self, b: Self) -> (Self, Self) {
        if a.0 <= b.0 { (a, b) } else { (b, a) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Turns Left's view of an order into this side's.
    pub fn view(self, ordering: Ordering) -> Ordering {
        match self {
            Self::Left => ordering,
            Self::Right => ordering.reverse(),
        }
    }
}

pub(super) type Options = SmallVec<[Form; 4]>;

/// Left's options and Right's, to be indexed by a [`Side`].
pub(super) type Sides = [Options; 2];

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Nus(Nus),
    /// Neither side is empty, and each is in the order of printing.
    Braces(Sides),
}

struct Facts {
    /// For each side, a number-up-star whose number is the stop when that side starts.
    stops: [Form; 2],
    /// The number-up-stars in its text, which may be exponentially many.
    leaves: f64,
}

/// Canonical forms, and what has been worked out about them.
pub struct Forms {
    shapes: IndexMap<Shape, Facts, FxBuildHasher>,
    pub(super) memo: Memo,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Memo {
    pub at_most: FxHashMap<(Form, Form), bool>,
    pub sums: FxHashMap<(Form, Form), Form>,
    pub negatives: FxHashMap<Form, Form>,
    /// By options of which none is dominated.
    pub canonical: FxHashMap<Sides, Form>,
}

impl Default for Forms {
    fn default() -> Self {
        let mut shapes = IndexMap::default();
        shapes.insert(Shape::Nus(Nus::default()), Facts { stops: [Form::ZERO; 2], leaves: 1.0 });
        Self { shapes, memo: Memo::default(), depth: 0 }
    }
}

impl Forms {
    pub fn number(&mut self, number: Dyadic, meter: &mut Meter) -> Result<Form, Stop> {
        self.intern_nus(Nus::starred(number, 0), meter)
    }

    pub fn nimber(&mut self, n: u32, meter: &mut Meter) -> Result<Form, Stop> {
        self.intern_nus(Nus::starred(Dyadic::default(), n), meter)
    }

    pub fn as_number(&self, a: Form) -> Option<&Dyadic> {
        self.as_nus(a).filter(|nus| nus.is_number()).map(|nus| &nus.number)
    }

    pub fn as_nimber(&self, a: Form) -> Option<u32> {
        self.as_nus(a).filter(|nus| nus.number.is_zero() && nus.ups.is_zero()).map(|nus| nus.star)
    }

    /// About the length of the numbers in it.
    pub fn bits(&self, a: Form) -> usize {
        let stops = self.facts(a).stops.into_iter().filter_map(|stop| self.as_nus(stop));
        stops.map(Nus::bits).fold(0, usize::max)
    }

    /// Frees the remembered comparisons and sums. Every form stays valid.
    pub fn forget(&mut self) {
        self.memo = Memo::default();
    }

    pub(super) fn shape(&self, a: Form) -> &Shape {
        self.shapes.get_index(a.0 as usize).expect("a form is used with its own store").0
    }

    pub(super) fn as_nus(&self, a: Form) -> Option<&Nus> {
        match self.shape(a) {
            Shape::Nus(nus) => Some(nus),
            Shape::Braces(_) => None,
        }
    }

    /// The number that best play reaches when this side starts.
    pub(super) fn stop(&self, a: Form, side: Side) -> &Dyadic {
        let stop = self.facts(a).stops[side as usize];
        &self.as_nus(stop).expect("a stop is a number-up-star").number
    }

    /// The option with the best stop for this side, where the other moves next.
    pub(super) fn best_by_stop(&self, options: &[Form], side: Side) -> Option<Form> {
        let stop = |option| self.stop(option, side.other());
        options.iter().copied().max_by(|&a, &b| side.view(stop(a).cmp(stop(b))))
    }

    pub(super) fn leaves(&self, a: Form) -> f64 {
        self.facts(a).leaves
    }

    pub(super) fn options(
        &mut self,
        a: Form,
        side: Side,
        meter: &mut Meter,
    ) -> Result<Options, Stop> {
        let nus = match self.shape(a) {
            Shape::Braces(sides) => return Ok(sides[side as usize].clone()),
            Shape::Nus(nus) => nus,
        };

        let turned = |nus: &Nus| if side == Side::Left { nus.clone() } else { nus.negative() };
        turned(nus).left_options().map(|option| self.intern_nus(turned(&option), meter)).collect()
    }

    pub(super) fn intern_nus(&mut self, nus: Nus, meter: &mut Meter) -> Result<Form, Stop> {
        self.intern(Shape::Nus(nus), meter)
    }

    /// For canonical options that are not those of a number-up-star.
    pub(super) fn intern_braces(
        &mut self,
        mut sides: Sides,
        meter: &mut Meter,
    ) -> Result<Form, Stop> {
        for options in &mut sides {
            self.sort(options);
        }
        self.intern(Shape::Braces(sides), meter)
    }

    /// Into the order of printing, which depends on the games alone.
    pub(super) fn sort(&self, options: &mut [Form]) {
        options.sort_unstable_by(|&a, &b| self.order_of_printing(a, b));
    }

    /// Runs one level of a recursion through options.
    pub(super) fn descend<T>(
        &mut self,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        check_depth(self.depth)?;
        self.depth += 1;
        let result = with_stack(|| level(self));
        self.depth -= 1;
        result
    }

    fn facts(&self, a: Form) -> &Facts {
        &self.shapes[a.0 as usize]
    }

    fn intern(&mut self, shape: Shape, meter: &mut Meter) -> Result<Form, Stop> {
        meter.poll()?;
        if let Some(index) = self.shapes.get_index_of(&shape) {
            return Ok(Form(index as u32));
        }

        let count = self.shapes.len();
        let form = Form(u32::try_from(count).map_err(|_| Stop::limit(TooLarge::Count))?);
        if count == self.shapes.capacity() {
            reserve_doubled::<(Shape, Facts, [usize; 2])>(count, meter)?;
        }

        let facts = match &shape {
            Shape::Nus(_) => Facts { stops: [form; 2], leaves: 1.0 },
            Shape::Braces(sides) => self.facts_of_braces(sides),
        };
        self.shapes.insert(shape, facts);
        Ok(form)
    }

    fn facts_of_braces(&self, sides: &Sides) -> Facts {
        let stops = Side::BOTH.map(|side| {
            let best = self.best_by_stop(&sides[side as usize], side);
            let best = best.expect("a game with an empty side is a number");
            self.facts(best).stops[side.other() as usize]
        });
        Facts { stops, leaves: sides.iter().flatten().map(|&option| self.leaves(option)).sum() }
    }

    /// Number-up-stars come first. Braces go by their numbers of options, then by the first options
    /// in which they differ.
    fn order_of_printing(&self, mut a: Form, mut b: Form) -> Ordering {
        loop {
            let (ours, theirs) = match (self.shape(a), self.shape(b)) {
                (Shape::Nus(a), Shape::Nus(b)) => return a.cmp(b),
                (Shape::Nus(_), Shape::Braces(_)) => return Ordering::Less,
                (Shape::Braces(_), Shape::Nus(_)) => return Ordering::Greater,
                (Shape::Braces(a), Shape::Braces(b)) => (a, b),
            };

            let widths = |sides: &Sides| sides.each_ref().map(SmallVec::len);
            let by_widths = widths(ours).cmp(&widths(theirs));
            let mut pairs = ours.iter().flatten().zip(theirs.iter().flatten());
            match pairs.find(|(a, b)| a != b) {
                Some((&our, &their)) if by_widths.is_eq() => (a, b) = (our, their),
                _ => return by_widths,
            }
        }
    }
}

pub(super) fn check_depth(depth: usize) -> Result<(), Stop> {
    if depth < MAX_DEPTH { Ok(()) } else { Err(Stop::limit(TooLarge::Depth(MAX_DEPTH))) }
}

/// Adds to a table, asking the budget before it grows.
pub(super) fn remember<K: Hash + Eq, V: Copy>(
    table: &mut FxHashMap<K, V>,
    key: K,
    value: V,
    meter: &Meter,
) -> Result<V, Stop> {
    if table.len() == table.capacity() {
        reserve_doubled::<(K, V)>(table.len(), meter)?;
    }
    table.insert(key, value);
    Ok(value)
}

fn reserve_doubled<Entry>(count: usize, meter: &Meter) -> Result<(), Stop> {
    // Twice the entries, and the slots that a hash table keeps free.
    const GROWTH: f64 = 2.5;
    let bytes = GROWTH * count as f64 * size_of::<Entry>() as f64;
    meter.budget().reserve(bytes, || "the table of game values".to_owned())
}
