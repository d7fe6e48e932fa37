//! Spots the commonest kind of host, which needs no walk: its last label is a plain ICANN rule,
//! and the list does not know the label before it.
//!
//! Both tests err only towards the walk. The last label is compared in full, and the filter never
//! misses a name of the list.

use core::hint::select_unpredictable;

use super::word::fold;
use crate::stored::Stored;

const TLD_PLACES: usize = 512;

/// The bits of the golden ratio, which mix well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A name is given by its first word, which has zeros past the name's end.
pub(crate) struct Shortcut {
    /// Top-level names of up to four bytes whose only rule is a plain one of ICANN's. Those
    /// that find no room in their place are left out.
    pub(crate) tlds: [[u32; 2]; TLD_PLACES],
    /// A Bloom filter of their children. It is never empty.
    pub(crate) filter: Stored<[u64]>,
}

impl Shortcut {
    #[inline(always)]
    pub(crate) fn has_plain(&self, tld: u64) -> bool {
        let [first, second] = self.tlds[place(tld)];
        u64::from(select_unpredictable(first == tld as u32, first, second)) == tld
    }

    /// False only if the list does not have this name of two labels under a plain `tld`.
    #[inline(always)]
    pub(crate) fn may_have(&self, name: u64, tld_offset: usize, tld: u64) -> bool {
        let (word, bits) = self.bits_for(name, tld_offset, tld);
        self.filter[word] & bits == bits
    }

    #[inline(always)]
    pub(crate) fn bits_for(&self, name: u64, tld_offset: usize, tld: u64) -> (usize, u64) {
        let hash = fold(name ^ tld.wrapping_mul(MIXER) ^ tld_offset as u64, MIXER);
        let word = ((hash >> 32) * self.filter.len() as u64) >> 32;
        (word as usize, 1 << (hash & 63) | 1 << (hash >> 6 & 63))
    }
}

#[inline(always)]
pub(crate) fn place(tld: u64) -> usize {
    (tld.wrapping_mul(MIXER) >> (64 - TLD_PLACES.ilog2())) as usize
}
