//! Four words that are worked on at once.
//!
//! The compiler makes vector instructions of the plain version. In WebAssembly, which is optimised
//! for size, it does not: there the search of four pegs would take three times as long.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use vector::Lanes;

/// Four words, or *lanes*. They fill one register of AVX2, or two of WebAssembly.
#[derive(Clone, Copy)]
pub struct Quad(Lanes);

impl Quad {
    #[inline(always)]
    pub fn new(words: [u64; 4]) -> Self {
        Self(vector::load(words))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 4] {
        vector::store(self.0)
    }

    #[inline(always)]
    pub fn splat(word: u64) -> Self {
        Self(vector::splat(word))
    }

    /// Each lane changes places with the one whose number differs by this xor.
    #[inline(always)]
    pub fn swapped<const XOR: usize>(self) -> Self {
        Self(vector::swapped::<XOR>(self.0))
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident($other:ident: $type:ty) => $operand:expr;)*) => {$(
        impl $trait<$type> for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self(vector::$method(self.0, $operand))
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(other: Quad) => other.0;
    BitOr::bitor(other: Quad) => other.0;
    Shl::shl(bits: u32) => bits;
    Shr::shr(bits: u32) => bits;
}

#[cfg(not(target_feature = "simd128"))]
mod vector {
    pub type Lanes = [u64; 4];

    #[inline(always)]
    pub fn load(words: [u64; 4]) -> Lanes {
        words
    }

    #[inline(always)]
    pub fn store(lanes: Lanes) -> [u64; 4] {
        lanes
    }

    #[inline(always)]
    pub fn splat(word: u64) -> Lanes {
        [word; 4]
    }

    #[inline(always)]
    pub fn swapped<const XOR: usize>(a: Lanes) -> Lanes {
        [a[XOR], a[1 ^ XOR], a[2 ^ XOR], a[3 ^ XOR]]
    }

    #[inline(always)]
    pub fn bitand(a: Lanes, b: Lanes) -> Lanes {
        [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
    }

    #[inline(always)]
    pub fn bitor(a: Lanes, b: Lanes) -> Lanes {
        [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
    }

    #[inline(always)]
    pub fn shl(a: Lanes, bits: u32) -> Lanes {
        [a[0] << bits, a[1] << bits, a[2] << bits, a[3] << bits]
    }

    #[inline(always)]
    pub fn shr(a: Lanes, bits: u32) -> Lanes {
        [a[0] >> bits, a[1] >> bits, a[2] >> bits, a[3] >> bits]
    }
}

#[cfg(target_feature = "simd128")]
mod vector {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    pub type Lanes = [v128; 2];

    #[inline(always)]
    pub fn load(words: [u64; 4]) -> Lanes {
        // SAFETY: both are 32 bytes with any content. Built lane by lane, it would be loaded so.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    pub fn store(lanes: Lanes) -> [u64; 4] {
        // SAFETY: as above.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    pub fn splat(word: u64) -> Lanes {
        [u64x2_splat(word), u64x2_splat(word)]
    }

    #[inline(always)]
    pub fn swapped<const XOR: usize>([low, high]: Lanes) -> Lanes {
        let within = |half| if XOR & 1 == 0 { half } else { u64x2_shuffle::<1, 0>(half, half) };
        if XOR & 2 == 0 { [within(low), within(high)] } else { [within(high), within(low)] }
    }

    #[inline(always)]
    pub fn bitand(a: Lanes, b: Lanes) -> Lanes {
        [v128_and(a[0], b[0]), v128_and(a[1], b[1])]
    }

    #[inline(always)]
    pub fn bitor(a: Lanes, b: Lanes) -> Lanes {
        [v128_or(a[0], b[0]), v128_or(a[1], b[1])]
    }

    #[inline(always)]
    pub fn shl(a: Lanes, bits: u32) -> Lanes {
        [u64x2_shl(a[0], bits), u64x2_shl(a[1], bits)]
    }

    #[inline(always)]
    pub fn shr(a: Lanes, bits: u32) -> Lanes {
        [u64x2_shr(a[0], bits), u64x2_shr(a[1], bits)]
    }
}
