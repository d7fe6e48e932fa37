//! A name in the trie, packed into as few bytes as its list allows.

use super::rule_set::RuleSet;
use super::word::word_at;

pub(crate) const LEN_BITS: u32 = 6;
const CHILDREN_AT: u32 = LEN_BITS + RuleSet::BITS;
const PARENT_AT: u32 = CHILDREN_AT + 1;

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// The index of the parent's slot. One past the last stands for the root.
    pub(crate) parent: u32,
    /// Where the label starts among the table's labels.
    pub(crate) label_start: u32,
    pub(crate) label_len: usize,
    pub(crate) rules: RuleSet,
    pub(crate) has_children: bool,
}

/// How the slots of one table are packed. The published list needs six bytes for each.
///
/// ```text
/// high bits                                     low bits
/// label start | parent | has children | rules | label length
///   varies      varies        1           6          6
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    pub(crate) bytes: u8,
    pub(crate) parent_bits: u32,
    pub(crate) label_start_bits: u32,
}

#[cfg_attr(not(feature = "load"), allow(dead_code))]
impl Packing {
    pub(crate) const fn new(slots: usize, label_bytes: usize) -> Packing {
        let parent_bits = usize::BITS - slots.leading_zeros();
        let label_start_bits = usize::BITS - label_bytes.leading_zeros();
        let bytes = (PARENT_AT + parent_bits + label_start_bits).div_ceil(8) as u8;
        Packing { bytes, parent_bits, label_start_bits }
    }

    /// The slot is the first `self.bytes` of the result.
    pub(crate) fn pack(self, slot: Slot) -> [u8; 8] {
        let links = u64::from(slot.label_start) << self.parent_bits | u64::from(slot.parent);
        let flags =
            u64::from(slot.has_children) << CHILDREN_AT | u64::from(slot.rules.0) << LEN_BITS;
        (links << PARENT_AT | flags | slot.label_len as u64).to_le_bytes()
    }

    /// `slots` ends in padding, so that the last slot too can be read as a word.
    #[inline(always)]
    pub(crate) fn unpack(self, slots: &[u8], index: u32) -> Slot {
        let word = word_at(slots, index as usize * usize::from(self.bytes));
        let low = |word: u64, bits: u32| word & ((1 << bits) - 1);
        Slot {
            parent: low(word >> PARENT_AT, self.parent_bits) as u32,
            label_start: low(word >> PARENT_AT >> self.parent_bits, self.label_start_bits) as u32,
            label_len: low(word, LEN_BITS) as usize,
            rules: RuleSet(low(word >> LEN_BITS, RuleSet::BITS) as u8),
            has_children: low(word >> CHILDREN_AT, 1) != 0,
        }
    }
}
