//! What the list says of one name, as offsets into it.

use core::num::NonZeroU64;

use super::walk::Winner;
use crate::name::label_starts::LabelStarts;
use crate::table::rule_set::{RuleKind, RuleSet};

/// An offset past the end of every name.
const NOWHERE: u8 = u8::MAX;

/// Where a name divides under one rule.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub(crate) domain: u8,
    pub(crate) suffix: u8,
    pub(crate) winner: Winner,
}

impl Cut {
    #[inline(always)]
    pub(super) fn new(name: &[u8], starts: impl LabelStarts, winner: Winner) -> Cut {
        let rule = winner.at();
        let suffix = match winner.rules().iter().next() {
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

/// A [`Cut`] and the ICANN-only winner, in one integer so that an `Option` of it is returned in a
/// register. The ICANN-only cut is seldom wanted, so it is made on demand.
#[derive(Clone, Copy)]
pub(crate) struct Answer(NonZeroU64);

impl Answer {
    #[inline(always)]
    pub(super) fn new(cut: Cut, icann_winner: Winner, has_known_tld: bool) -> Answer {
        const MARK: NonZeroU64 = NonZeroU64::new(1 << 50).unwrap();
        let offsets = u64::from(cut.domain) | u64::from(cut.suffix) << 8;
        let winners = u64::from(cut.winner.0) << 16 | u64::from(icann_winner.0) << 32;
        Answer(MARK | offsets | winners | u64::from(has_known_tld) << 48)
    }

    pub(crate) fn address() -> Answer {
        let winner = Winner::new(NOWHERE, RuleSet::NONE);
        Answer::new(Cut { domain: NOWHERE, suffix: NOWHERE, winner }, winner, false)
    }

    #[cfg(feature = "psl-types")]
    pub(super) fn without_rule(name: &[u8]) -> Answer {
        let winner = Winner::new(LabelStarts::last(name) as u8, RuleSet::NONE);
        Answer::new(Cut::new(name, name, winner), winner, false)
    }

    /// For a name whose last two labels start here, under a plain ICANN rule on the last.
    #[inline(always)]
    pub(super) fn under_plain_tld(domain: u8, suffix: u8) -> Answer {
        let winner = Winner::new(suffix, RuleSet::PLAIN_ICANN);
        Answer::new(Cut { domain, suffix, winner }, winner, true)
    }

    #[inline]
    pub(crate) fn cut(self) -> Cut {
        let bits = self.0.get();
        Cut { domain: bits as u8, suffix: (bits >> 8) as u8, winner: Winner((bits >> 16) as u16) }
    }

    #[inline]
    pub(crate) fn is_address(self) -> bool {
        self.cut().suffix == NOWHERE
    }

    #[inline(always)]
    pub(super) fn with_capitals(self, has_capitals: bool) -> Answer {
        Answer(self.0 | u64::from(has_capitals) << 49)
    }

    /// Whether the name that was asked about has capitals, and so is not yet canonical.
    #[inline]
    pub(crate) fn has_capitals(self) -> bool {
        self.0.get() >> 49 & 1 != 0
    }

    #[inline]
    pub(crate) fn has_known_tld(self) -> bool {
        self.0.get() >> 48 & 1 != 0
    }

    /// `name` is the one that this answers.
    pub(crate) fn icann_cut(self, name: &[u8]) -> Cut {
        if self.is_address() {
            return self.cut();
        }
        let winner = Winner((self.0.get() >> 32) as u16);
        Cut::new(name, name, Winner::new(winner.at() as u8, winner.rules().icann_only()))
    }
}
