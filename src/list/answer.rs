//! What the list says of one name, as offsets into it.

use super::label::Label;
use super::rule_set::{RuleKind, RuleSet, Section};
use super::table::{ROOT, Table};
use super::walk::{Walk, Winner};
use crate::name::labels::{LabelStarts, StartMask};
use crate::name::{scan, syntax};

/// An offset past the end of every name.
const NOWHERE: u8 = u8::MAX;

/// Where a name divides under one rule.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub(crate) domain: u8,
    pub(crate) suffix: u8,
    pub(crate) winner: Winner<u8>,
}

/// Small enough to travel in a register. The ICANN-only cut is seldom wanted, so it is made on demand.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub(crate) cut: Cut,
    icann_winner: Winner<u8>,
}

impl Cut {
    #[inline(always)]
    fn new(name: &[u8], starts: impl LabelStarts, winner: Winner<u8>) -> Cut {
        let rule = usize::from(winner.at);
        let suffix = match winner.rules.iter().next() {
            Some((RuleKind::Wildcard, _)) if rule > 0 => starts.before(rule),
            Some((RuleKind::Exception, _)) => {
                rule + name[rule..].iter().take_while(|&&byte| byte != b'.').count() + 1
            }
            _ => rule,
        };
        let domain = if suffix > 0 { starts.before(suffix) as u8 } else { NOWHERE };
        Cut { domain, suffix: suffix as u8, winner }
    }
}

impl Answer {
    pub(crate) const ADDRESS: Answer = {
        let winner = Winner { at: NOWHERE, rules: RuleSet::NONE };
        Answer { cut: Cut { domain: NOWHERE, suffix: NOWHERE, winner }, icann_winner: winner }
    };

    #[inline]
    pub(crate) fn is_address(self) -> bool {
        self.cut.suffix == NOWHERE
    }

    /// `name` is the one that this answers.
    pub(crate) fn icann_cut(self, name: &[u8]) -> Cut {
        if self.is_address() {
            return self.cut;
        }
        Cut::new(name, name, self.icann_winner)
    }
}

impl Table {
    /// `None` unless `host` is a name, not an address, in its canonical spelling.
    pub(super) fn answer(&self, host: &[u8]) -> Option<Answer> {
        let name = syntax::without_trailing_dot(host);
        if name.len() > scan::WINDOW {
            return self.answer_long(name);
        }
        scan::short_name(
            name,
            #[inline(always)]
            move |name, starts| {
                self.under_plain_tld(name, starts).or_else(|| self.walk(name, starts))
            },
        )
    }

    #[inline(never)]
    fn answer_long(&self, name: &[u8]) -> Option<Answer> {
        scan::is_canonical(name).then(|| self.walk(name, name))?
    }

    /// The answer for most hosts: the last label is a plain ICANN rule, and the list does not know
    /// the label before it. The two probes overlap, and no branch depends on the labels' lengths.
    #[inline(always)]
    fn under_plain_tld(&self, name: &[u8], starts: StartMask) -> Option<Answer> {
        let suffix = starts.last();
        if suffix == 0 || name.len() < 8 || name.len() - suffix > 8 {
            return None;
        }
        let domain = starts.before(suffix);
        let tld = Label::new(name, suffix, name.len());
        let second = Label::new(name, domain, suffix - 1);
        let tld_hash = tld.hash(self.seed, self.seed);
        let (tld_index, tld_slot) = self.probe(tld_hash);
        let (_, second_slot) = self.probe(second.hash(tld_hash, self.seed));

        let rules = RuleSet::of(RuleKind::Normal, Section::Icann);
        let winner = Winner { at: suffix as u8, rules };
        let is_plain = !second_slot.has_edge(tld_index, second.len())
            && tld_slot.rules() == rules
            && self.holds(tld_slot, ROOT, tld);
        is_plain.then_some(Answer {
            cut: Cut { domain: domain as u8, suffix: suffix as u8, winner },
            icann_winner: winner,
        })
    }

    #[inline(always)]
    fn walk(&self, name: &[u8], starts: impl LabelStarts) -> Option<Answer> {
        let (mut start, mut end) = (starts.last(), name.len());
        if syntax::is_number(&name[start..]) {
            return None;
        }
        let mut walk = Walk::new(self, start as u8);
        while walk.step(Label::new(name, start, end), start as u8, start == 0) {
            (start, end) = (starts.before(start), start - 1);
        }
        Some(Answer { cut: Cut::new(name, starts, walk.winner), icann_winner: walk.icann_winner })
    }
}
