//! `psl_types::List`, so that crates such as `addr` can use a [`List`].

use std::borrow::Cow;

use psl_types::{Info, Type};

use crate::list::label::Label;
use crate::list::walk::Walk;
use crate::name::{self, syntax};
use crate::{List, RuleKind, Section};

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
        let mut walk = Walk::new(self.table(), at);
        while let Some(label) = labels.next().and_then(convert) {
            let next = labels.peek();
            at = SuffixLengths {
                exception: at.normal,
                normal: at.wildcard,
                wildcard: at.wildcard + next.map_or(0, |label| label.len() + 1),
            };
            if !walk.step(Label::new(label.as_bytes(), 0, label.len()), at, next.is_none()) {
                break;
            }
        }
        let Some((kind, section)) = walk.winner.rules.iter().next() else {
            return Info { len: last_len, typ: None };
        };
        let len = match kind {
            RuleKind::Normal => walk.winner.at.normal,
            RuleKind::Wildcard => walk.winner.at.wildcard,
            RuleKind::Exception => walk.winner.at.exception,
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
