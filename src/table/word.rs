//! Text as little-endian integers, the same on every target.

pub(crate) const WORD: usize = 8;

#[inline(always)]
pub(crate) fn word_at(text: &[u8], at: usize) -> u64 {
    let mut word = [0; WORD];
    word.copy_from_slice(&text[at..at + WORD]);
    u64::from_le_bytes(word)
}

/// The word at `at`, with zeros past the end of `text`, which has a word at least.
#[inline(always)]
pub(crate) fn word_from(text: &[u8], at: usize) -> u64 {
    let within = at.min(text.len() - WORD);
    word_at(text, within) >> (8 * (at - within))
}

/// Mixes two words into one.
#[inline(always)]
pub(crate) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Marks the branch that calls it as rare. The standard library has this only since Rust 1.95.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}
