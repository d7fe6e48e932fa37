//! The portable back end: eight bytes at a time in an integer.

use super::{BackEnd, Scan, WINDOW};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

#[derive(Clone, Copy)]
pub(crate) struct Words;

impl BackEnd for Words {
    #[inline(always)]
    fn scan(self, bytes: &[u8]) -> Option<Scan> {
        // Looking for capitals in the same pass would slow every name by a tenth.
        if let Some(dots) = dots_if_all(bytes, canonical) {
            return Some(Scan { dots, has_capitals: false });
        }
        let dots = dots_if_all(bytes, |word| canonical(word) | within(word, b'A', b'Z'))?;
        Some(Scan { dots, has_capitals: true })
    }
}

/// A mask of the dots, if each byte is ASCII and `allowed` sets its high bit.
#[inline(always)]
fn dots_if_all(bytes: &[u8], allowed: impl Fn(u64) -> u64) -> Option<u64> {
    let dots_in = |word: &[u8; 8]| {
        let word = u64::from_le_bytes(*word);
        // The product gathers the eight high bits in the top byte.
        let dots = (within(word, b'.', b'.') & HIGH_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
        (allowed(word) & !word & HIGH_BITS == HIGH_BITS).then_some(dots)
    };
    let last = bytes.last_chunk().filter(|_| bytes.len() <= WINDOW)?;
    let mut dots = dots_in(last)? << (bytes.len() - 8);
    for (index, word) in bytes.as_chunks().0.iter().enumerate() {
        dots |= dots_in(word)? << (index * 8);
    }
    Some(dots)
}

#[inline(always)]
fn canonical(word: u64) -> u64 {
    let within = |low, high| within(word, low, high);
    within(b'a', b'z') | within(b'0', b'9') | within(b'-', b'.') | within(b'_', b'_')
}

/// Sets the high bit of each byte from `low` to `high`, in a word of ASCII.
#[inline(always)]
fn within(word: u64, low: u8, high: u8) -> u64 {
    // Adding 0x80 - n to a byte sets its high bit if it is at least n, and never carries.
    let at_least = |low: u8| word.wrapping_add(ONES * u64::from(0x80 - low));
    at_least(low) & !at_least(high + 1)
}
