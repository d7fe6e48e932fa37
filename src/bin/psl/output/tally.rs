//! Distinct rows and how often each came.

use std::cmp::Reverse;
use std::collections::HashMap;

use foldhash::fast::RandomState;

const SHORT_ROW: usize = 32;

/// A row of up to [`SHORT_ROW`] bytes and then zeros, which no row holds. It is hashed and compared
/// without a pointer to follow or a length to branch on.
type Padded = [u128; 2];

#[derive(Default)]
pub struct Tally {
    short: HashMap<Padded, u64, RandomState>,
    long: HashMap<Box<[u8]>, u64, RandomState>,
    /// Of the rows that are written but not yet added.
    ends: Vec<usize>,
}

impl Tally {
    #[inline(always)]
    pub fn end_row(&mut self, end: usize) {
        self.ends.push(end);
    }

    /// Adds the rows that have ended, and takes them out of `rows`, but for new ones if so asked.
    /// In a loop of its own, one row's wait for memory overlaps the next one's.
    pub fn add_rows(&mut self, rows: &mut Vec<u8>, keeps_new: bool) {
        rows.extend([0; SHORT_ROW]);
        let (mut start, mut kept) = (0, 0);
        for end in self.ends.drain(..) {
            let count = match pad(&rows[start..], end - start) {
                Some(row) => self.short.entry(row).or_default(),
                None => match self.long.get_mut(&rows[start..end]) {
                    Some(count) => count,
                    None => self.long.entry(rows[start..end].into()).or_default(),
                },
            };
            *count += 1;
            if keeps_new && *count == 1 {
                rows.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        rows.truncate(kept);
    }

    /// Most frequent first, ties by bytes.
    pub fn rank(self, mut take: impl FnMut(u64, &[u8])) {
        let short = self.short.iter().map(|(row, &count)| (Reverse(count), *row, None));
        let long = self.long.iter().map(|(row, &count)| {
            (Reverse(count), pad(row, SHORT_ROW).unwrap_or_default(), Some(&**row))
        });
        let as_sorted =
            |(count, start, long): (_, Padded, _)| (count, start.map(u128::swap_bytes), long);
        let mut rows = Vec::from_iter(short.chain(long).map(as_sorted));
        rows.sort_unstable();
        for (Reverse(count), start, long) in rows {
            let start = start.map(u128::to_be_bytes);
            let start = start.as_flattened();
            take(count, long.unwrap_or(&start[..memchr::memchr(0, start).unwrap_or(SHORT_ROW)]));
        }
    }
}

/// The first `len` of `bytes`, if so few fit.
#[inline(always)]
fn pad(bytes: &[u8], len: usize) -> Option<Padded> {
    const MASKS: [[u8; SHORT_ROW]; 2] = [[0xff; SHORT_ROW], [0; SHORT_ROW]];
    let mask = &MASKS.as_flattened()[SHORT_ROW.checked_sub(len)?..];
    let word =
        |bytes: &[u8], at: usize| bytes.get(at..)?.first_chunk().copied().map(u128::from_le_bytes);
    Some([word(bytes, 0)? & word(mask, 0)?, word(bytes, 16)? & word(mask, 16)?])
}
