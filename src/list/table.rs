//! The compiled list: a trie whose edges are found through a perfect hash.

use super::Stored;
use super::label::Label;
use super::rule_set::RuleSet;

/// One slot for each name that is a rule or the parent of one. There is always at least one.
pub(crate) struct Table {
    pub(crate) seed: u64,
    pub(crate) pilots: Stored<[u8]>,
    pub(crate) remap: Stored<[u32]>,
    pub(crate) slots: Stored<[u64]>,
    /// Each distinct label once, back to back.
    pub(crate) labels: Stored<[u8]>,
    pub(crate) version: Option<Stored<str>>,
}

/// The parent of every top-level name.
pub(super) const ROOT: u32 = (1 << Slot::PARENT_BITS) - 1;

/// A name in the trie.
///
/// ```text
/// bit 63     58        57          32 31     26 25      6 5         0
///     unused | children | label start | rules   | parent  | label length
/// ```
#[derive(Clone, Copy)]
pub(super) struct Slot(pub(super) u64);

impl Slot {
    pub(super) const LEN_BITS: u32 = 6;
    pub(super) const PARENT_BITS: u32 = 20;
    pub(super) const START_BITS: u32 = 26;

    const PARENT_AT: u32 = Self::LEN_BITS;
    const RULES_AT: u32 = Self::PARENT_AT + Self::PARENT_BITS;
    const START_AT: u32 = Self::RULES_AT + RuleSet::BITS;
    const CHILDREN_AT: u32 = Self::START_AT + Self::START_BITS;

    #[inline(always)]
    pub(super) fn new(parent: u32, label_len: usize, rules: RuleSet) -> Slot {
        let edge = u64::from(parent) << Self::PARENT_AT | label_len as u64;
        Slot(edge | u64::from(rules.0) << Self::RULES_AT)
    }

    #[cfg_attr(not(feature = "load"), allow(dead_code))]
    pub(super) fn placed(self, label_start: u32, has_children: bool) -> Slot {
        let start = u64::from(label_start) << Self::START_AT;
        Slot(self.0 | start | u64::from(has_children) << Self::CHILDREN_AT)
    }

    #[inline(always)]
    fn field(self, at: u32, bits: u32) -> u32 {
        (self.0 >> at) as u32 & u32::MAX >> (32 - bits)
    }

    /// Whether the parent and the label's length are these.
    #[inline(always)]
    pub(super) fn has_edge(self, parent: u32, label_len: usize) -> bool {
        self.field(0, Self::RULES_AT) == Slot::new(parent, label_len, RuleSet::NONE).0 as u32
    }

    #[inline(always)]
    pub(super) fn rules(self) -> RuleSet {
        RuleSet(self.field(Self::RULES_AT, RuleSet::BITS) as u8)
    }

    #[inline(always)]
    pub(super) fn has_children(self) -> bool {
        self.field(Self::CHILDREN_AT, 1) != 0
    }

    #[inline(always)]
    fn label_start(self) -> usize {
        self.field(Self::START_AT, Self::START_BITS) as usize
    }
}

impl Table {
    /// The only slot that can hold the name with this hash, and its index.
    #[inline(always)]
    pub(super) fn probe(&self, hash: u64) -> (u32, Slot) {
        let len = self.slots.len();
        let index = phf_shared::ptrhash::get_index(self.seed, hash, &self.pilots, &self.remap, len);
        (index, Slot(self.slots[index as usize]))
    }

    /// Whether `slot` is the child of `parent` by `label`. Any hash leads to some slot, so every
    /// answer rests on this.
    #[inline(always)]
    pub(super) fn holds(&self, slot: Slot, parent: u32, label: Label<'_>) -> bool {
        let start = slot.label_start();
        slot.has_edge(parent, label.len())
            && label.has_bytes_of(Label::new(&self.labels, start, start + label.len()))
    }

    /// Every name that carries rules, with them.
    #[cfg(feature = "std")]
    pub(super) fn names(&self) -> impl Iterator<Item = (String, RuleSet)> {
        let slots = self.slots.iter().map(|&bits| Slot(bits));
        slots
            .filter(|slot| slot.rules() != RuleSet::NONE)
            .map(|slot| (self.name_of(slot), slot.rules()))
    }

    #[cfg(feature = "std")]
    fn name_of(&self, mut slot: Slot) -> String {
        let mut name = String::new();
        loop {
            let label =
                &self.labels[slot.label_start()..][..slot.field(0, Slot::LEN_BITS) as usize];
            name.extend(label.iter().copied().map(char::from));
            match slot.field(Slot::PARENT_AT, Slot::PARENT_BITS) {
                ROOT => return name,
                parent => slot = Slot(self.slots[parent as usize]),
            }
            name.push('.');
        }
    }
}
