//! The portable back end: eight bytes at a time in an integer.

use super::{BackEnd, Scan, WINDOW};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

#[derive(Clone, Copy)]
pub(crate) struct Words;

impl BackEnd for Words {
    #[inline(always)]
    fn scan(self, bytes: &[u8]) -> Option<Scan> {
        let last = bytes.last_chunk().filter(|_| bytes.len() <= WINDOW)?;
        let (mut dots, mut capitals) = classify(u64::from_le_bytes(*last))?;
        dots <<= bytes.len() - 8;
        for (index, word) in bytes.as_chunks().0.iter().enumerate() {
            let (more_dots, more_capitals) = classify(u64::from_le_bytes(*word))?;
            dots |= more_dots << (index * 8);
            capitals |= more_capitals;
        }
        Some(Scan { dots, has_capitals: capitals != 0 })
    }
}

/// If each byte is valid: a mask of the dots, and a word that is zero unless there is a capital.
#[inline(always)]
fn classify(word: u64) -> Option<(u64, u64)> {
    // For ASCII, adding 0x80 - n to a byte sets its high bit if it is at least n, and never carries.
    let at_least = |word: u64, low: u8| word.wrapping_add(ONES * u64::from(0x80 - low));
    let within = |word, low: u8, high: u8| at_least(word, low) & !at_least(word, high + 1);
    let letters = within(word | (ONES * 0x20), b'a', b'z');
    let others = within(word, b'0', b'9') | within(word, b'-', b'.') | within(word, b'_', b'_');
    // The product gathers the eight high bits in the top byte.
    let dots = (within(word, b'.', b'.') & HIGH_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    let capitals = letters & !(word << 2) & HIGH_BITS;
    ((letters | others) & !word & HIGH_BITS == HIGH_BITS).then_some((dots, capitals))
}
