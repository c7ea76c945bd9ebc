//! Chance and time.

mod faults;

use std::time::Duration;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;
use crate::runtime::values::display::brief;
use crate::runtime::values::indexing;
use faults::ChanceFault;

/// The script's random numbers. A seed gives the same ones in every release.
#[derive(Clone)]
pub struct Chance {
    numbers: Xoshiro256PlusPlus,
    /// The fingerprints of what was made from this seed and is not to come twice.
    given: FxHashSet<u64>,
}

/// When the session began, by the host's clock.
#[derive(Default)]
pub struct Clock(pub Duration);

impl Default for Chance {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { numbers: Xoshiro256PlusPlus::seed_from_u64(seed), given: FxHashSet::default() }
    }

    /// Whether this is the first time since the seed was set that it is asked about.
    pub fn is_new(&mut self, fingerprint: u64) -> bool {
        self.given.insert(fingerprint)
    }

    /// A seed for an engine's own random numbers.
    pub fn word(&mut self) -> u64 {
        self.numbers.next_u64()
    }

    /// Draws as many bits as the positive `bound` has, until they fall below it.
    fn below(&mut self, bound: &UBig) -> UBig {
        let bits = (bound - 1u8).bit_len();
        loop {
            let words = (0..bits.div_ceil(64)).flat_map(|_| self.numbers.next_u64().to_le_bytes());
            let mut drawn = UBig::from_le_bytes(&words.collect::<Vec<u8>>());
            drawn.clear_high_bits(bits);
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// `count` different numbers below `bound`, in a random order. These are the first steps of a
    /// Fisher-Yates shuffle that stores only the places it has changed.
    fn distinct_below(
        &mut self,
        bound: &UBig,
        count: usize,
        meter: &mut Meter,
    ) -> Outcome<Vec<IBig>> {
        let mut changed: FxHashMap<UBig, UBig> = FxHashMap::default();
        let mut left = bound.clone();
        let mut drawn = Vec::with_capacity(count);

        for _ in 0..count {
            meter.poll()?;
            let place = self.below(&left);
            left -= 1u8;
            let last = changed.get(&left).unwrap_or(&left).clone();
            drawn.push(changed.insert(place.clone(), last).unwrap_or(place).into());
        }
        Ok(drawn)
    }
}

builtins!(
    /// Restarts the random numbers. The seed is 0 unless this or `--seed` sets it, so runs repeat.
    ///
    /// ```puz
    /// seed(7); let a = random(1..1000)
    /// seed(7); assert random(1..1000) == a
    /// ```
    fn seed(machine: &mut Machine, n: IBig) -> Outcome<()> {
        let low_bits = u64::try_from(&(n & IBig::from(u64::MAX))).expect("the mask leaves 64 bits");
        *machine.state() = Chance::new(low_bits);
        Ok(())
    }

    /// One element, each equally likely.
    ///
    /// ```puz
    /// assert random(1..6) in 1..6
    /// ```
    fn random(machine: &mut Machine, xs: Value) -> Outcome<Value> {
        let length = indexing::length(&xs, &mut machine.meter).map_err(|fault| fault.at("xs"))?;
        if length.is_zero() {
            return Err(Fault::from(ChanceFault::NothingToChoose).at("xs"));
        }
        let index = machine.state::<Chance>().below(&length).into();
        Ok(indexing::element(&xs, &index, &mut machine.meter)?.into())
    }

    /// `n` of the elements in a random order, none of them drawn twice. A sequence is not listed
    /// for this.
    ///
    /// ```puz
    /// assert len(unique(sample(1..49, 6))) == 6 and len(sample(1..10^30, 2)) == 2
    /// ```
    fn sample(machine: &mut Machine, xs: Value, n: UBig) -> Outcome<Vec<Value>> {
        let length = indexing::length(&xs, &mut machine.meter).map_err(|fault| fault.at("xs"))?;
        if n > length {
            let wanted = brief(&n.into());
            let length = brief(&length.into());
            return Err(Fault::from(ChanceFault::SampleTooLarge { wanted, length }).at("n"));
        }

        // Each draw keeps its index, a changed place with its number, and the element.
        let bytes_each = 3 * size_of::<UBig>() + 2 * size_of::<Value>();
        List::reserve_sized(n.to_f64().value(), bytes_each, &machine.meter)?;
        let count = usize::try_from(&n).unwrap_or(usize::MAX);

        let mut meter = machine.meter.budget().meter();
        let indexes = machine.state::<Chance>().distinct_below(&length, count, &mut meter)?;
        indexing::elements_at(&xs, &indexes, &mut meter).map_err(|fault| fault.at("xs"))
    }

    /// The elements in a random order.
    ///
    /// ```puz
    /// assert sort(shuffle(1..5)) == [1, 2, 3, 4, 5]
    /// ```
    fn shuffle(machine: &mut Machine, xs: Items) -> Outcome<Vec<Value>> {
        let mut items = xs.into_items();
        for last in (1..items.len()).rev() {
            machine.meter.poll()?;
            let other = machine.state::<Chance>().below(&(last + 1).into());
            items.swap(last, usize::try_from(&other).expect("it is an index of the list"));
        }
        Ok(items)
    }

    /// The seconds since the session began.
    ///
    /// ```puz
    /// let start = clock()
    /// assert clock() >= start
    /// ```
    fn clock(machine: &mut Machine) -> Outcome<Value> {
        let now = machine.meter.budget().host().now();
        Value::float(now.saturating_sub(machine.state::<Clock>().0).as_secs_f64())
    }
);
