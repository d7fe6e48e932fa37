//! Spots the commonest kind of host, which needs no walk: its last label is a plain ICANN rule,
//! and the list does not know the label before it.
//!
//! Both tests err only towards the walk. The last label is compared in full, and the filter never
//! misses a name of the list.

use core::hint::select_unpredictable;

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
    /// The last eight bytes of the label before, with zeros before a shorter one.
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
                let missing = 8 * (earlier + WORD - last) as u32;
                (word_at(text, last), word_at(text, earlier.min(last)).unbounded_shl(missing))
            }
            None => (word_at(text, 0).wrapping_shl(8 * (WORD - len) as u32), 0),
        };
        // A shift wraps only if the last label is too long for the shortcut anyway.
        let tld_bits = dot_bits(last).leading_zeros();
        let front =
            (last << 8).wrapping_shl(tld_bits) | earlier.wrapping_shr(56u32.wrapping_sub(tld_bits));
        let label = caseless(front) & !(u64::MAX >> (dot_bits(front) | 1).leading_zeros());
        Ending { tld: caseless(last).wrapping_shr(tld_bits.wrapping_neg()), label }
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
        let (word, bits) = self.bits_for(ending);
        self.filter.get(word).is_none_or(|word| word & bits == bits)
    }

    /// The word of the filter, and three bits in it.
    #[inline(always)]
    pub(crate) fn bits_for(&self, ending: Ending) -> (usize, u64) {
        let hash = fold(ending.label ^ ending.tld.wrapping_mul(MIXER), MIXER);
        let word = (((hash >> 32) * self.filter.len() as u64) >> 32) as usize;
        (word, 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63))
    }
}

#[inline(always)]
pub(crate) fn place(tld: u64) -> usize {
    (tld.wrapping_mul(MIXER) >> (64 - TLD_PLACES.ilog2())) as usize
}
