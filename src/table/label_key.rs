//! A label as two integers, so that it is hashed and compared without a loop.

use core::hint::select_unpredictable;

use super::word::{WORD, cold_path, fold, word_at, word_from};

/// Of the labels in the published list, 69% fit in one word and 97% in two.
const IN_WORDS: usize = 2 * WORD;

#[derive(Clone, Copy)]
pub(crate) struct LabelKey<'a> {
    bytes: &'a [u8],
    /// The first eight bytes, with zeros for those that a shorter label lacks.
    head: u64,
    /// The last eight bytes of a longer label, else `head` again.
    tail: u64,
}

impl<'a> LabelKey<'a> {
    /// The label `text[start..end]`, which is not empty. `text` has a word at least, so that a short
    /// label can be read together with its neighbours.
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8], start: usize, end: usize) -> Self {
        let bytes = &text[start..end];
        let head = word_from(text, start) & mask(bytes.len());
        let tail = word_at(text, end.saturating_sub(WORD));
        LabelKey { bytes, head, tail: select_unpredictable(bytes.len() > WORD, tail, head) }
    }

    /// A label that fits in `word`, which has zeros after it.
    #[inline(always)]
    pub(crate) fn short(bytes: &'a [u8], word: u64) -> Self {
        LabelKey { bytes, head: word, tail: word }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.bytes.len()
    }

    /// Extends the hash of the parent's name by this label. The root's hash is the seed.
    ///
    /// The generator tries seeds until no two names hash alike, so no two may do so under every
    /// seed: each byte counts, and the length counts through the seed, where no byte can cancel it.
    #[inline(always)]
    pub(crate) fn hash(self, parent_hash: u64, seed: u64) -> u64 {
        let key = seed.wrapping_mul(self.len() as u64);
        let mut hash = fold(parent_hash ^ self.tail, key.rotate_left(32) ^ self.head);
        let mut rest = self.bytes;
        while rest.len() > IN_WORDS {
            cold_path();
            rest = &rest[WORD..];
            hash = fold(hash ^ word_at(rest, 0), key);
        }
        hash
    }

    /// Whether this label stands in `text` at `start`, where a word at least is left.
    #[inline(always)]
    pub(crate) fn is_at(self, text: &[u8], start: usize) -> bool {
        let head = word_at(text, start);
        let tail = word_at(text, start + self.len().saturating_sub(WORD));
        (head ^ self.head | tail ^ self.tail) & mask(self.len()) == 0
            && (self.len() <= IN_WORDS || {
                cold_path();
                text[start..].starts_with(self.bytes)
            })
    }
}

/// The bytes of a word that the start of a label fills.
#[inline(always)]
fn mask(label_len: usize) -> u64 {
    u64::MAX >> (8 * (WORD - label_len.min(WORD)))
}
