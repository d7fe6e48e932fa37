//! `psl_types::List`, so that crates such as `addr` can use a [`List`].

use std::borrow::Cow;

use psl_types::{Info, Type};

use crate::matcher::walk::Walk;
use crate::table::label_key::LabelKey;
use crate::{List, RuleKind, Section};
use crate::{name, syntax};

/// How many of the caller's bytes the suffix has, if a rule on this label wins.
#[derive(Clone, Copy, Default)]
struct SuffixLengths {
    exception: usize,
    normal: usize,
    wildcard: usize,
}

/// Labels may be in any spelling, and lengths count the caller's bytes. A label that cannot be
/// converted matches only a wildcard.
impl psl_types::List for List {
    fn find<'a, T>(&self, labels: T) -> Info
    where
        T: Iterator<Item = &'a [u8]>,
    {
        let mut labels = labels.peekable();
        let last_len = labels.peek().map_or(0, |label| label.len());
        let mut at = SuffixLengths { wildcard: last_len, ..SuffixLengths::default() };
        let mut at_winner = at;
        let mut walk = Walk::new(self.table(), 0);
        // No rule is deeper than this, and the walk marks a label by its depth.
        for depth in 1..=u8::MAX {
            let Some(label) = labels.next().and_then(convert) else { break };
            let next = labels.peek();
            at = SuffixLengths {
                exception: at.normal,
                normal: at.wildcard,
                wildcard: at.wildcard + next.map_or(0, |label| label.len() + 1),
            };
            let mut padded = [0; syntax::MAX_LABEL];
            padded[..label.len()].copy_from_slice(label.as_bytes());
            let goes_on = walk.step(LabelKey::new(&padded, 0, label.len()), depth, next.is_none());
            if walk.winner.at() == usize::from(depth) {
                at_winner = at;
            }
            if !goes_on {
                break;
            }
        }
        let Some((kind, section)) = walk.winner.rules().iter().next() else {
            return Info { len: last_len, typ: None };
        };
        let len = match kind {
            RuleKind::Normal => at_winner.normal,
            RuleKind::Wildcard => at_winner.wildcard,
            RuleKind::Exception => at_winner.exception,
        };
        let typ = match section {
            Section::Icann => Type::Icann,
            Section::Private => Type::Private,
        };
        Info { len, typ: Some(typ) }
    }
}

/// Other flaws need no check, since no stored label has them.
fn convert(label: &[u8]) -> Option<Cow<'_, str>> {
    let label = name::respell(str::from_utf8(label).ok()?).ok()?;
    (1..=syntax::MAX_LABEL).contains(&label.len()).then_some(label)
}
