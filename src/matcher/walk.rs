//! Down the trie from a name's last label, keeping the rule that wins.

use core::hint::select_unpredictable;

use crate::table::label_key::LabelKey;
use crate::table::rule_set::{RuleKind, RuleSet};
use crate::table::word::cold_path;
use crate::table::{Place, Table};

/// The deepest name so far with a rule that applies, as one integer so that it is replaced without
/// a branch.
#[derive(Clone, Copy)]
pub(crate) struct Winner(pub(super) u16);

impl Winner {
    #[inline(always)]
    pub(super) const fn new(at: u8, rules: RuleSet) -> Winner {
        Winner(u16::from_le_bytes([at, rules.0]))
    }

    /// Where the name starts in the host; where the last label does if there is no rule.
    #[inline(always)]
    pub(crate) fn at(self) -> usize {
        usize::from(self.0 & 0xff)
    }

    /// The strongest of these is the rule.
    #[inline(always)]
    pub(crate) fn rules(self) -> RuleSet {
        RuleSet((self.0 >> 8) as u8)
    }
}

/// A walk in progress. A deeper rule has at least as many labels as a shallower one and wins a
/// tie, so each name with a rule replaces the winner.
pub(super) struct Walk<'t> {
    table: &'t Table,
    place: Place,
    pub(super) winner: Winner,
    /// Only the ICANN rules of this one count.
    pub(super) icann_winner: Winner,
}

impl<'t> Walk<'t> {
    #[inline(always)]
    pub(super) fn new(table: &'t Table, last_label_at: u8) -> Self {
        let winner = Winner::new(last_label_at, RuleSet::NONE);
        Walk { table, place: table.root(), winner, icann_winner: winner }
    }

    /// Starts below a last label that is known to be a plain ICANN rule.
    #[inline(always)]
    pub(super) fn under_plain_tld(table: &'t Table, tld: LabelKey<'_>, at: u8) -> Self {
        let winner = Winner::new(at, RuleSet::PLAIN_ICANN);
        Walk { table, place: table.known_child(table.root(), tld), winner, icann_winner: winner }
    }

    /// Takes the next label to the left, and says whether one more could change the winner.
    #[inline(always)]
    pub(super) fn step(&mut self, label: LabelKey<'_>, at: u8, is_first_label: bool) -> bool {
        let parent = self.place;
        let Some((place, slot)) = self.table.child(parent, label) else { return false };
        self.place = place;
        if is_first_label {
            cold_path();
            let parent_rules = self.table.rules_at(parent);
            let icann_rules = for_whole_host(slot.rules.icann_only(), parent_rules.icann_only());
            self.offer(at, for_whole_host(slot.rules, parent_rules), icann_rules);
            return false;
        }
        self.offer(at, slot.rules, slot.rules);
        slot.has_children
    }

    /// Whether the trie has the name's last label.
    #[inline(always)]
    pub(super) fn has_left_root(&self) -> bool {
        self.place.index != self.table.root().index
    }

    #[inline(always)]
    fn offer(&mut self, at: u8, rules: RuleSet, icann_rules: RuleSet) {
        self.winner = select_unpredictable(rules.is_empty(), self.winner, Winner::new(at, rules));
        let candidate = Winner::new(at, icann_rules);
        self.icann_winner =
            select_unpredictable(icann_rules.has_icann(), candidate, self.icann_winner);
    }
}

/// A wildcard on the host itself makes it a public suffix only if no other rule matches all of it.
#[inline]
fn for_whole_host(rules: RuleSet, parent_rules: RuleSet) -> RuleSet {
    let others = rules.without(RuleKind::Wildcard);
    if !others.is_empty() || parent_rules.has(RuleKind::Wildcard) { others } else { rules }
}
