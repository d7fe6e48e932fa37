//! The matcher: down the trie from a name's last label, keeping the rule that wins.

use core::hint::select_unpredictable;

use super::label::Label;
use super::rule_set::{RuleKind, RuleSet};
use super::table::{ROOT, Table};

/// The deepest name so far with a rule that applies. `P` is how the caller marks a label.
#[derive(Clone, Copy)]
pub(crate) struct Winner<P> {
    pub(crate) at: P,
    /// The strongest of these is the rule. With none, `at` is the last label.
    pub(crate) rules: RuleSet,
}

/// A walk in progress. A deeper rule has at least as many labels as a shallower one and wins a
/// tie, so each name with a rule replaces the winner.
pub(crate) struct Walk<'t, P> {
    table: &'t Table,
    node: u32,
    hash: u64,
    node_rules: RuleSet,
    pub(crate) winner: Winner<P>,
    pub(crate) icann_winner: Winner<P>,
}

impl<'t, P: Copy> Walk<'t, P> {
    #[inline(always)]
    pub(crate) fn new(table: &'t Table, last_label: P) -> Self {
        let winner = Winner { at: last_label, rules: RuleSet::NONE };
        Walk {
            table,
            node: ROOT,
            hash: table.seed,
            node_rules: RuleSet::NONE,
            winner,
            icann_winner: winner,
        }
    }

    /// Takes the next label to the left, and says whether one more could change the winner.
    #[inline(always)]
    pub(crate) fn step(&mut self, label: Label<'_>, at: P, is_first_label: bool) -> bool {
        let hash = label.hash(self.hash, self.table.seed);
        let (index, slot) = self.table.probe(hash);
        if !self.table.holds(slot, self.node, label) {
            return false;
        }
        let (mut rules, mut icann_rules) = (slot.rules(), slot.rules().icann_only());
        if is_first_label {
            rules = for_whole_host(rules, self.node_rules);
            icann_rules = for_whole_host(icann_rules, self.node_rules.icann_only());
        }
        self.winner.offer(at, rules);
        self.icann_winner.offer(at, icann_rules);
        (self.node, self.hash, self.node_rules) = (index, hash, slot.rules());
        slot.has_children() && !is_first_label
    }
}

impl<P: Copy> Winner<P> {
    #[inline(always)]
    fn offer(&mut self, at: P, rules: RuleSet) {
        *self = select_unpredictable(rules == RuleSet::NONE, *self, Winner { at, rules });
    }
}

/// A wildcard on the host itself makes it a public suffix only if no other rule matches all of it.
#[inline]
fn for_whole_host(rules: RuleSet, parent_rules: RuleSet) -> RuleSet {
    let others = rules.without(RuleKind::Wildcard);
    if others != RuleSet::NONE || parent_rules.has(RuleKind::Wildcard) { others } else { rules }
}
