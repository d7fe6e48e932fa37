//! The portable back end: eight bytes at a time in an integer.

use super::{BackEnd, WINDOW};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

/// Also takes 1 to 7 bytes.
#[derive(Clone, Copy)]
pub(crate) struct Words;

impl BackEnd for Words {
    #[inline(always)]
    fn dots(self, bytes: &[u8]) -> Option<u64> {
        if bytes.is_empty() || bytes.len() > WINDOW {
            return None;
        }
        let Some(last) = bytes.last_chunk() else {
            return word_dots(padded_word(bytes) | (ONES * u64::from(b'a')) << (8 * bytes.len()));
        };
        let mut dots = word_dots(u64::from_le_bytes(*last))? << (bytes.len() - 8);
        for (index, word) in bytes.as_chunks().0.iter().enumerate() {
            dots |= word_dots(u64::from_le_bytes(*word))? << (index * 8);
        }
        Some(dots)
    }
}

/// Up to eight bytes as a little-endian word, with zeros after them.
#[inline(always)]
pub(crate) fn padded_word(bytes: &[u8]) -> u64 {
    let half = |half: &[u8; 4]| u64::from(u32::from_le_bytes(*half));
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        Some((first, last)) => half(first) | half(last) << (8 * (bytes.len() - 4)),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[inline(always)]
fn word_dots(word: u64) -> Option<u64> {
    // For ASCII, adding 0x80 - n to a byte sets its high bit if it is at least n, and never carries.
    let at_least = |low: u8| word.wrapping_add(ONES * u64::from(0x80 - low));
    let within = |low: u8, high: u8| at_least(low) & !at_least(high + 1);
    let allowed = within(b'a', b'z') | within(b'0', b'9') | within(b'-', b'.') | within(b'_', b'_');
    // The product gathers the eight high bits in the top byte.
    let dots = (within(b'.', b'.') & HIGH_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    (allowed & !word & HIGH_BITS == HIGH_BITS).then_some(dots)
}
