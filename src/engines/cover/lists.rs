//! Many short lists of numbers, stored end to end.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists {
    entries: Vec<u32>,
    /// Where each list ends in `entries`, and the next one starts.
    ends: Vec<u32>,
}

impl Lists {
    /// The most entries that all lists may have together.
    pub const MOST_ENTRIES: usize = 200_000_000;

    /// For each key below `keys`, the values that are paired with it, in their order.
    pub fn grouped(keys: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut ends = vec![0; keys];
        for (key, _) in pairs.clone() {
            ends[key as usize] += 1;
        }

        // Each end starts at the front of its list, and moves on as that is filled.
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut entries = vec![0; total as usize];
        for (key, value) in pairs {
            entries[ends[key as usize] as usize] = value;
            ends[key as usize] += 1;
        }
        Self { entries, ends }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.entries.extend(list);
        self.ends.push(self.entries.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u32] {
        let start = if index == 0 { 0 } else { self.ends[index as usize - 1] };
        &self.entries[start as usize..self.ends[index as usize] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    /// Each entry, with the index of its list.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.iter().zip(0..).flat_map(|(list, index)| list.iter().map(move |&it| (it, index)))
    }
}
