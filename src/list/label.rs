//! A label as two integers, so that it is hashed and compared without a loop.

use core::hint::select_unpredictable;

/// Of the labels in the published list, 69% fit in one word and 97% in two.
const IN_WORDS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
    /// The last eight bytes, with zeros for those that a shorter label lacks.
    tail: u64,
    /// The first eight bytes of a longer label, else zero.
    head: u64,
}

impl<'a> Label<'a> {
    /// The label `text[start..end]`, which is not empty. Its neighbours in `text` let a short label
    /// be read as a whole word.
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8], start: usize, end: usize) -> Self {
        let len = end - start;
        let word_end = end.max(8);
        let tail = word_at(text, word_end - 8) << (8 * (word_end - end));
        let tail = tail & u64::MAX << (8 * (8 - len.min(8)));
        let head = select_unpredictable(len > 8, word_at(text, start.min(word_end - 8)), 0);
        Label { text, start, end, tail, head }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.end - self.start
    }

    /// Extends the hash of the parent's name by this label. The root's hash is the seed.
    ///
    /// The generator tries seeds until no two names hash alike, so no two may do so under every
    /// seed: each byte counts, and the length counts through the seed, where no byte can cancel it.
    #[inline(always)]
    pub(super) fn hash(self, parent_hash: u64, seed: u64) -> u64 {
        let key = seed.wrapping_mul(self.len() as u64);
        let hash = fold(parent_hash ^ self.tail, key.rotate_left(32) ^ self.head);
        if self.len() <= IN_WORDS {
            return hash;
        }
        let middle = (self.start + 8..self.end - 8).step_by(8);
        middle.fold(hash, |hash, at| fold(hash ^ word_at(self.text, at), key))
    }

    /// Compares with a label of the same length.
    #[inline(always)]
    pub(super) fn has_bytes_of(self, other: Label<'_>) -> bool {
        (self.tail ^ other.tail) | (self.head ^ other.head) == 0
            && (self.len() <= IN_WORDS
                || self.text[self.start..self.end] == other.text[other.start..other.end])
    }
}

/// The eight bytes from `at`, with zeros past the end of `text`.
#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    match text.get(at..).and_then(<[u8]>::first_chunk) {
        Some(word) => u64::from_le_bytes(*word),
        None => padded_word(text, at),
    }
}

#[cold]
fn padded_word(text: &[u8], at: usize) -> u64 {
    let bytes = text.iter().skip(at);
    bytes.rfold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
