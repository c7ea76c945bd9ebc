//! Division by a constant, as a multiplication and a shift, which are quicker.
//!
//! For `2^(l-1) < d <= 2^l` and `m = ceil(2^(63+l) / d)`, every `n` below `2^63` has
//! `n / d = n * m / 2^(63+l)`, both rounded down: `m` is too large by less than 1, which adds less
//! than `1 / d`. The method is Granlund and Montgomery's.

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
pub struct Divisor {
    reciprocal: u64,
    value: u32,
    shift: u8,
}

impl Divisor {
    /// `None` below 2, and where the processor has no product of 128 bits.
    pub fn new(value: i32) -> Option<Self> {
        let value = u32::try_from(value).ok().filter(|&value| value >= 2 && usize::BITS == 64)?;
        let bits = value.next_power_of_two().ilog2();
        let reciprocal = (1u128 << (63 + bits)).div_ceil(value.into()) as u64;
        Some(Self { reciprocal, value, shift: bits as u8 - 1 })
    }

    pub fn get(&self) -> i64 {
        self.value.into()
    }

    /// Rounded down.
    #[inline(always)]
    pub fn quotient(&self, n: i64) -> i64 {
        let divide = |n: i64| {
            let product = u128::from(n as u64) * u128::from(self.reciprocal);
            ((product >> 64) as u64 >> self.shift) as i64
        };
        if n < 0 {
            std::hint::cold_path();
            return !divide(!n);
        }
        divide(n)
    }

    #[inline(always)]
    pub fn remainder(&self, n: i64) -> i64 {
        n.wrapping_sub(self.quotient(n).wrapping_mul(self.get()))
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn it_divides_as_the_processor_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let powers = (2..31).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]);
    let others: Vec<i32> = (0..300).map(|_| random.i32(2..)).collect();
    for value in (2..100).chain(powers).chain(others).chain([i32::MAX]) {
        let divisor = Divisor::new(value).unwrap();
        let d = i64::from(value);
        for near in [0, i64::MAX, i64::MIN, random.i64(..), random.i32(..).into()] {
            for n in [near, near / d * d]
                .into_iter()
                .flat_map(|n| [-1, 0, 1].map(|by| n.saturating_add(by)))
            {
                assert_eq!(divisor.quotient(n), n.div_euclid(d), "{n} // {d}");
                assert_eq!(divisor.remainder(n), n.rem_euclid(d), "{n} % {d}");
            }
        }
    }
}
