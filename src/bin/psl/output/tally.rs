//! Distinct rows and how often each came.

use std::cmp::Reverse;
use std::collections::HashMap;

use foldhash::fast::RandomState;

const SHORT_ROW: usize = 24;

/// A row of up to [`SHORT_ROW`] bytes and then zeros, which no row holds, in big-endian words that
/// sort as the bytes do. It is hashed and compared with no pointer to follow or length to branch on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Padded(u64, u64, u64);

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
            let count = match Padded::new(&rows[start..], end - start) {
                Some(row) => match self.short.get_mut(&row) {
                    Some(count) => count,
                    None => self.short.entry(row).or_default(),
                },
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
            (Reverse(count), Padded::new(row, SHORT_ROW).unwrap_or_default(), Some(&**row))
        });
        let mut rows = Vec::from_iter(short.chain(long));
        rows.sort_unstable();
        for (Reverse(count), Padded(a, b, c), long) in rows {
            let start = [a, b, c].map(u64::to_be_bytes);
            let start = start.as_flattened();
            take(count, long.unwrap_or(&start[..memchr::memchr(0, start).unwrap_or(SHORT_ROW)]));
        }
    }
}

impl Padded {
    /// The first `len` of `bytes`, if so few fit. `bytes` has at least [`SHORT_ROW`].
    #[inline(always)]
    fn new(bytes: &[u8], len: usize) -> Option<Padded> {
        const MASKS: [[u8; SHORT_ROW]; 2] = [[0xff; SHORT_ROW], [0; SHORT_ROW]];
        let mask = &MASKS.as_flattened()[SHORT_ROW.checked_sub(len)?..];
        let (bytes, mask) = (bytes[..SHORT_ROW].as_chunks().0, mask[..SHORT_ROW].as_chunks().0);
        let word = |at: usize| u64::from_be_bytes(bytes[at]) & u64::from_be_bytes(mask[at]);
        Some(Padded(word(0), word(1), word(2)))
    }
}
