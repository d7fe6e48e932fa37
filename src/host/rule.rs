//! One rule of a list.

use core::fmt;

use crate::name::text::Text;
use crate::table::rule_set::{RuleKind, Section};

/// One rule of a list. It displays as the list would write it in ASCII.
///
/// ```
/// use psl_trie::{RuleKind, Section};
///
/// let host = psl_trie::lookup("shop.example.kobe.jp")?;
/// let rule = host.rule().unwrap();
/// assert_eq!(rule.to_string(), "*.kobe.jp");
/// assert_eq!(rule.name(), "kobe.jp");
/// assert_eq!((rule.kind(), rule.section()), (RuleKind::Wildcard, Section::Icann));
/// # Ok::<(), psl_trie::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule<'a> {
    name: Text<'a>,
    kind: RuleKind,
    section: Section,
}

impl<'a> Rule<'a> {
    pub(crate) fn new(name: Text<'a>, kind: RuleKind, section: Section) -> Self {
        Rule { name, kind, section }
    }

    /// The rule's name in ASCII, without `*.` or `!`.
    pub fn name(&self) -> &str {
        self.name.as_ref()
    }

    /// How the rule matches.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// The part of the list that holds the rule.
    pub fn section(&self) -> Section {
        self.section
    }
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            RuleKind::Normal => "",
            RuleKind::Wildcard => "*.",
            RuleKind::Exception => "!",
        };
        // Joined on the stack, so that width and alignment apply to the whole rule.
        let mut buffer = [0; 2 + crate::syntax::MAX_NAME];
        let whole = &mut buffer[..prefix.len() + self.name.len()];
        let (head, tail) = whole.split_at_mut(prefix.len());
        head.copy_from_slice(prefix.as_bytes());
        tail.copy_from_slice(self.name.as_bytes());
        f.pad(str::from_utf8(whole).map_err(|_| fmt::Error)?)
    }
}
