//! The unit in which a layer's groups are made, kept and freed.
//!
//! A chunk's weights all have the same number of *limbs*, which are digits of 32 bits.

use crate::engines::board::frontier::group::{Group, Limb};
use crate::engines::board::frontier::packed::Packed;
use crate::engines::board::frontier::pattern::Pattern;

/// Consecutive groups, which one thread makes at a time.
#[derive(Clone, Default)]
pub struct Chunk {
    /// For each group, and one more for the end: how many states and how many words come before it.
    starts: Vec<[u32; 2]>,
    pairings: Vec<u64>,
    /// `limbs` for each state.
    weights: Vec<Limb>,
    pub limbs: usize,
}

impl Chunk {
    pub fn new() -> Self {
        Self { starts: vec![[0; 2]], pairings: Vec::new(), weights: Vec::new(), limbs: 1 }
    }

    /// Of these groups, and with no spare capacity.
    pub fn unpacking(groups: &[Packed]) -> Self {
        let all = || groups.iter().map(|group| group.contents());
        let limbs = all().map(|group| group.limbs).fold(1, usize::max);
        let mut chunk = Self { limbs, ..Self::new() };
        chunk.starts.reserve_exact(groups.len());
        chunk.pairings.reserve_exact(all().map(|group| group.pairings().len()).sum());
        chunk.weights.reserve_exact(all().map(|group| group.len * limbs).sum());

        for group in all() {
            if group.limbs == limbs {
                chunk.weights.extend(group.weights());
            } else {
                chunk.push_weights(&Vec::from_iter(group.weights()), group.limbs);
            }
            chunk.pairings.extend(group.pairings());
            chunk.end_group(group.len);
        }
        chunk
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.pairings.clear();
        self.weights.clear();
        self.limbs = 1;
    }

    pub fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn state_count(&self) -> usize {
        self.starts[self.group_count()][0] as usize
    }

    /// The number of states in each group.
    pub fn group_lengths(&self) -> impl Iterator<Item = usize> {
        self.starts.windows(2).map(|pair| (pair[1][0] - pair[0][0]) as usize)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pairings[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.starts[..])
    }

    #[inline(always)]
    pub fn group(&self, index: usize, pattern: Pattern) -> Group<'_> {
        let [start, first_word] = self.starts[index].map(|count| count as usize);
        let [end, last_word] = self.starts[index + 1].map(|count| count as usize);
        Group {
            pattern,
            len: end - start,
            pairings: &self.pairings[first_word..last_word],
            weights: &self.weights[start * self.limbs..end * self.limbs],
            limbs: self.limbs,
        }
    }

    pub fn push(&mut self, group: Group) {
        if group.limbs > self.limbs {
            self.widen(group.limbs);
        }
        self.push_weights(group.weights, group.limbs);
        self.pairings.extend_from_slice(group.pairings);
        self.end_group(group.len);
    }

    /// After the pairings and weights of its states have been added.
    fn end_group(&mut self, len: usize) {
        self.starts.push([self.state_count() + len, self.pairings.len()].map(|count| count as u32));
    }

    /// Gives every weight so far more limbs.
    fn widen(&mut self, limbs: usize) {
        let weights = std::mem::take(&mut self.weights);
        let old_limbs = std::mem::replace(&mut self.limbs, limbs);
        self.push_weights(&weights, old_limbs);
    }

    /// Pads weights of so many limbs to the chunk's own number.
    fn push_weights(&mut self, weights: &[Limb], limbs: usize) {
        if limbs == self.limbs {
            self.weights.extend_from_slice(weights);
            return;
        }
        for weight in weights.chunks_exact(limbs) {
            let padding = std::iter::repeat_n(0, self.limbs - limbs);
            self.weights.extend(weight.iter().copied().chain(padding));
        }
    }
}
