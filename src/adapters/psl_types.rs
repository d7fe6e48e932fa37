//! `psl_types::List`, so that crates such as `addr` can use a [`List`].

use std::borrow::Cow;

use psl_types::{Info, Type};

use crate::list::List;
use crate::syntax::{MAX_LABEL, MAX_NAME, is_label_byte};
use crate::table::rule_set::Section;
use crate::{matcher, name};

/// Stands for a label that no rule can have.
const UNKNOWN: &str = "*";

/// The longest name, and one unknown label before it.
const ROOM: usize = UNKNOWN.len() + 1 + MAX_NAME;

/// Labels may be in any spelling, and lengths count the caller's bytes. A label that cannot be
/// converted matches only a wildcard.
impl psl_types::List for List {
    fn find<'a, T>(&self, labels: T) -> Info
    where
        T: Iterator<Item = &'a [u8]>,
    {
        // The name is written from the right. Where a label starts, `written` has the caller's
        // length from there on.
        let (mut name, mut written) = ([b'.'; ROOM], [0; ROOM]);
        let (mut end, mut start, mut len) = (ROOM, ROOM, 0);
        for label in labels {
            let converted = convert(label).filter(|text| ROOM - end + text.len() <= MAX_NAME);
            let text = converted.as_deref().unwrap_or(UNKNOWN);
            start = end - text.len();
            name[start..end].copy_from_slice(text.as_bytes());
            written[start] = len + label.len();
            if converted.is_none() {
                break;
            }
            (end, len) = (start - 1, written[start] + 1);
        }
        let name = &name[start..];
        if name.is_empty() {
            return Info { len: 0, typ: None };
        }
        let cut = matcher::answer_any_labels(self.table(), name).cut();
        let typ = cut.winner.rules().iter().next().map(|(_, section)| match section {
            Section::Icann => Type::Icann,
            Section::Private => Type::Private,
        });
        Info { len: written[start + usize::from(cut.suffix)], typ }
    }
}

/// The canonical spelling of one label.
fn convert(label: &[u8]) -> Option<Cow<'_, str>> {
    let label = name::respell(str::from_utf8(label).ok()?).ok()?;
    ((1..=MAX_LABEL).contains(&label.len()) && label.bytes().all(is_label_byte)).then_some(label)
}
