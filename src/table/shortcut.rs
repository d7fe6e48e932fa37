//! Spots the commonest kind of host, which needs no walk: its last label is a plain ICANN rule,
//! and the list does not know the label before it.
//!
//! Both tests err only towards the walk. The last label is compared in full, and the filter never
//! misses a name of the list.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::word::{WORD, caseless, fold, word_at};
use crate::stored::Stored;
use crate::syntax::dot_bits;

pub(crate) const TLD_PLACES: usize = 512;

/// The bits of the golden ratio, which mix well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) struct Shortcut {
    /// Top-level names of up to four bytes whose only rule is a plain one of ICANN's. Those
    /// that find no room in their place are left out.
    pub(crate) tlds: [[u32; 2]; TLD_PLACES],
    /// A Bloom filter of their children. It is never empty.
    pub(crate) filter: Stored<[u64]>,
}

/// The last two labels of a valid name, as far as the shortcut looks at them.
///
/// They are cut out without the scan's help. No CPU can predict whether a host needs the walk, and
/// the sooner that is known, the less a wrong guess costs.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    /// The last label, with zeros after it. It is over four bytes wide unless it is that short and
    /// has a label before it.
    pub(crate) tld: u64,
    /// Eight for a longer label too.
    pub(crate) tld_len: usize,
    /// The last eight bytes of the label before, backwards, with zeros after a shorter one.
    label: u64,
}

impl Ending {
    /// Of `text[..len]`, where `text` has a word at least.
    #[inline(always)]
    pub(crate) fn new(text: &[u8], len: usize) -> Ending {
        // The last sixteen bytes, with zeros before a shorter name.
        let (last, earlier) = match len.checked_sub(WORD) {
            Some(last) => {
                let earlier = last.saturating_sub(WORD);
                // In two halves, because a shift by a whole word would wrap.
                let half = 4 * (earlier + WORD - last) as u32;
                (word_at(text, last), word_at(text, earlier.min(last)) << half << half)
            }
            None => (word_at(text, 0).wrapping_shl(8 * (WORD - len) as u32), 0),
        };
        // Backwards, since some CPUs are slow to find the highest bit, and none the lowest.
        let tld_bits = (dot_bits(last.swap_bytes()) >> 7).trailing_zeros();
        // A shift wraps only if the last label is too long for the shortcut anyway.
        let front =
            (last << 8).wrapping_shl(tld_bits) | earlier.wrapping_shr(56u32.wrapping_sub(tld_bits));
        let front = front.swap_bytes();
        // Of each later dot this keeps the lowest bit, which is zero.
        let label = caseless(front) & (dot_bits(front) >> 7).wrapping_sub(1);
        let tld = caseless(last).wrapping_shr(tld_bits.wrapping_neg());
        Ending { tld, tld_len: tld_bits as usize / 8, label }
    }

    /// The same, of two labels that lie apart in `labels`, which ends in a word of padding.
    #[cfg_attr(not(feature = "load"), allow(dead_code))]
    pub(crate) fn of_labels(labels: &[u8], label: Range<usize>, tld: Range<usize>) -> Ending {
        let last_word = |label: Range<usize>| {
            let len = label.len().min(WORD);
            caseless(word_at(labels, label.end - len)) << (8 * (WORD - len))
        };
        let tld_len = tld.len();
        Ending {
            tld: last_word(tld) >> (8 * (WORD - tld_len)),
            tld_len,
            label: last_word(label).swap_bytes(),
        }
    }

    /// A word of a filter, and three bits in it.
    #[inline(always)]
    pub(crate) fn bits(self, filter_len: usize) -> (usize, u64) {
        let hash = fold(self.label ^ self.tld.wrapping_mul(MIXER), MIXER);
        let word = ((hash >> 32) * filter_len as u64) >> 32;
        (word as usize, 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63))
    }
}

impl Shortcut {
    #[inline(always)]
    pub(crate) fn has_plain(&self, tld: u64) -> bool {
        let [first, second] = self.tlds[place(tld)];
        u64::from(select_unpredictable(first == tld as u32, first, second)) == tld
    }

    /// False only if the list has no name of two labels with this ending under a plain rule.
    #[inline(always)]
    pub(crate) fn may_have(&self, ending: Ending) -> bool {
        let (word, bits) = ending.bits(self.filter.len());
        self.filter.get(word).is_none_or(|word| word & bits == bits)
    }
}

#[inline(always)]
pub(crate) fn place(tld: u64) -> usize {
    (tld.wrapping_mul(MIXER) >> (64 - TLD_PLACES.ilog2())) as usize
}

#[test]
fn a_name_has_the_ending_of_its_labels_at_every_length() {
    for before in ["", "a.", "abcdefghijk."] {
        for label in (1..=20).map(|len| &"cB-_0123456789abcdefg"[..len]) {
            for tld in (1..=4).map(|len| &"w_Yz"[..len]) {
                let name = format!("{before}{label}.{tld}");
                let (len, text) = (name.len(), name + "\0\0\0\0\0\0\0\0");
                let found = Ending::new(&text.as_bytes()[..len.max(WORD)], len);
                let label = before.len()..before.len() + label.len();
                let stored = Ending::of_labels(text.as_bytes(), label, len - tld.len()..len);
                assert_eq!((found.label, found.tld), (stored.label, stored.tld), "{text}");
                assert_eq!(found.tld_len, tld.len(), "{text}");
            }
        }
    }
}
