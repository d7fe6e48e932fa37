//! Distinct rows and how often each came.

use std::cmp::Reverse;
use std::collections::HashMap;

use foldhash::fast::RandomState;

#[derive(Default)]
pub struct Tally(HashMap<Box<[u8]>, u64, RandomState>);

impl Tally {
    /// Says whether the row is new.
    pub fn add(&mut self, row: &[u8]) -> bool {
        match self.0.get_mut(row) {
            Some(count) => {
                *count += 1;
                false
            }
            None => self.0.insert(row.into(), 1).is_none(),
        }
    }

    /// Most frequent first, ties by bytes.
    pub fn into_ranking(self) -> impl Iterator<Item = (u64, Box<[u8]>)> {
        let mut rows = Vec::from_iter(self.0.into_iter().map(|(row, count)| (Reverse(count), row)));
        rows.sort_unstable();
        rows.into_iter().map(|(Reverse(count), row)| (count, row))
    }
}
