//! The `type` of `psl_is_public_suffix2`: which rules may make a name a public suffix.

use psl_trie::{Host, Section};

use crate::context::{Context, bare_name};

const ICANN: i32 = 1;
const PRIVATE: i32 = 2;
const NO_STAR_RULE: i32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct RuleFilter {
    only: Option<Section>,
    /// The implicit rule `*`, which makes every single label a public suffix.
    pub(super) star: bool,
}

impl RuleFilter {
    pub(crate) const ANY: RuleFilter = RuleFilter { only: None, star: true };

    /// As in libpsl, whatever is not exactly one section means both.
    pub(crate) fn from_flags(flags: i32) -> RuleFilter {
        let only = match flags & !NO_STAR_RULE {
            ICANN => Some(Section::Icann),
            PRIVATE => Some(Section::Private),
            _ => None,
        };
        RuleFilter { only, star: flags & NO_STAR_RULE == 0 }
    }

    #[inline]
    pub(super) fn makes_suffix(self, context: &Context, host: &Host<'_>) -> bool {
        host.is_public_suffix()
            && match self.only {
                None => self.star || host.rule().is_some(),
                Some(section) => self.is_suffix_in(context, host, section),
            }
    }

    /// A name's own rules hide its parent's wildcard, even if they are of the other section.
    fn is_suffix_in(self, context: &Context, suffix: &Host<'_>, section: Section) -> bool {
        let parent = bare_name(suffix).split_once('.').map(|(_, parent)| parent);
        let by_parent = || context.has_own_rule_in(&context.list.lookup(parent?).ok()?, section);
        self.star && parent.is_none()
            || context.has_own_rule_in(suffix, section).or_else(by_parent) == Some(true)
    }

    /// For a child of `parent` that no rule names.
    pub(super) fn makes_child_suffix(self, context: &Context, parent: &Host<'_>) -> bool {
        context.wildcard_on(parent).is_some()
            && self.only.is_none_or(|only| context.has_own_rule_in(parent, only) == Some(true))
    }
}
