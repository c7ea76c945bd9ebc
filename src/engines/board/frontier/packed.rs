//! A group as bytes, for another member or a checkpoint. Numbers are little-endian.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 8 | The pattern |
//! | 4 + 4 | The number of states, and of limbs in each weight |
//! | 8 for each word | The pairings |
//! | 4 for each limb | The weights |

use super::group::{Group, Limb};
use super::pairing::words_for;
use super::pattern::Pattern;

const HEADER_BYTES: usize = 16;

/// The bytes of one group.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    pub pattern: Pattern,
    pub bytes: &'a [u8],
}

/// What a packed group holds. The fields are those of a [`Group`].
pub struct Contents<'a> {
    pub len: usize,
    pub limbs: usize,
    pairings: &'a [u8],
    weights: &'a [u8],
}

/// Holds the group that was unpacked last.
#[derive(Default)]
pub struct Unpacker {
    pairings: Vec<u64>,
    weights: Vec<Limb>,
}

/// The bytes that [`pack`] takes.
#[inline]
pub fn size(group: Group) -> usize {
    HEADER_BYTES + size_of_val(group.pairings) + size_of_val(group.weights)
}

#[inline]
pub fn pack(group: Group, bytes: &mut Vec<u8>) {
    bytes.extend(group.pattern.to_le_bytes());
    bytes.extend((group.len as u64 | (group.limbs as u64) << 32).to_le_bytes());
    bytes.extend(group.pairings.iter().flat_map(|word| word.to_le_bytes()));
    bytes.extend(group.weights.iter().flat_map(|limb| limb.to_le_bytes()));
}

/// The groups that lie end to end in the bytes.
pub fn groups(mut bytes: &[u8]) -> impl Iterator<Item = Packed<'_>> {
    std::iter::from_fn(move || {
        let (pattern, len, limbs) = header(bytes.first_chunk()?);
        let state_bytes = size_of::<u64>() * words_for(pattern) + size_of::<Limb>() * limbs;
        Some(Packed { pattern, bytes: bytes.split_off(..HEADER_BYTES + len * state_bytes)? })
    })
}

#[inline]
fn header(bytes: &[u8; HEADER_BYTES]) -> (Pattern, usize, usize) {
    let header = u128::from_le_bytes(*bytes);
    (header as Pattern, (header >> 64) as u32 as usize, (header >> 96) as usize)
}

impl<'a> Packed<'a> {
    #[inline]
    pub fn contents(self) -> Contents<'a> {
        let (first, body) = self.bytes.split_first_chunk().expect("a group has a header");
        let (pattern, len, limbs) = header(first);
        let (pairings, weights) = body.split_at(size_of::<u64>() * words_for(pattern) * len);
        Contents { len, limbs, pairings, weights }
    }
}

impl Contents<'_> {
    #[inline]
    pub fn pairings(&self) -> impl ExactSizeIterator<Item = u64> {
        self.pairings.as_chunks().0.iter().copied().map(u64::from_le_bytes)
    }

    #[inline]
    pub fn weights(&self) -> impl Iterator<Item = Limb> {
        self.weights.as_chunks().0.iter().copied().map(Limb::from_le_bytes)
    }
}

impl Unpacker {
    #[inline]
    pub fn unpack(&mut self, packed: Packed) -> Group<'_> {
        let contents = packed.contents();
        self.pairings.clear();
        self.pairings.extend(contents.pairings());
        self.weights.clear();
        self.weights.extend(contents.weights());

        let (pattern, Contents { len, limbs, .. }) = (packed.pattern, contents);
        Group { pattern, len, pairings: &self.pairings, weights: &self.weights, limbs }
    }
}
