//! Sixteen bytes that can be looked up in all at once.
//!
//! The compiler does not make that one instruction of a plain loop, so there is a version for each
//! processor that is known to have it.

/// As an index, it gives 0.
pub const NOWHERE: u8 = 0x80;

pub trait Bytes: Copy {
    /// The lowest byte of the first word comes first.
    fn from_words(words: [u64; 2]) -> Self;

    fn words(self) -> [u64; 2];

    /// For each index the byte at that place. An index is below 16, or [`NOWHERE`].
    fn at(self, indexes: Self) -> Self;

    fn or(self, other: Self) -> Self;
}

/// What every processor that the build is for can do.
#[cfg(not(target_feature = "simd128"))]
pub type Portable = [u8; 16];
#[cfg(target_feature = "simd128")]
pub type Portable = std::arch::wasm32::v128;

impl Bytes for [u8; 16] {
    #[inline(always)]
    fn from_words([low, high]: [u64; 2]) -> Self {
        (u128::from(low) | u128::from(high) << 64).to_le_bytes()
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        let whole = u128::from_le_bytes(self);
        [whole as u64, (whole >> 64) as u64]
    }

    #[inline(always)]
    fn at(self, indexes: Self) -> Self {
        indexes.map(|index| if index == NOWHERE { 0 } else { self[usize::from(index) % 16] })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        std::array::from_fn(|place| self[place] | other[place])
    }
}

#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::*;

    impl super::Bytes for v128 {
        #[inline(always)]
        fn from_words([low, high]: [u64; 2]) -> Self {
            u64x2(low, high)
        }

        #[inline(always)]
        fn words(self) -> [u64; 2] {
            [u64x2_extract_lane::<0>(self), u64x2_extract_lane::<1>(self)]
        }

        #[inline(always)]
        fn at(self, indexes: Self) -> Self {
            u8x16_swizzle(self, indexes)
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            v128_or(self, other)
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Only for code that runs where the processor has SSSE3.
    #[derive(Clone, Copy)]
    pub struct Ssse3(__m128i);

    impl super::Bytes for Ssse3 {
        #[inline(always)]
        fn from_words(words: [u64; 2]) -> Self {
            // SAFETY: both are 16 bytes with any content.
            Self(unsafe { transmute::<[u64; 2], __m128i>(words) })
        }

        #[inline(always)]
        fn words(self) -> [u64; 2] {
            // SAFETY: as above.
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        fn at(self, indexes: Self) -> Self {
            // SAFETY: the type is used only where the processor has the instruction.
            Self(unsafe { _mm_shuffle_epi8(self.0, indexes.0) })
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: every x86-64 processor has it.
            Self(unsafe { _mm_or_si128(self.0, other.0) })
        }
    }
}
