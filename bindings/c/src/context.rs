//! What a `psl_ctx_t` is: a list, and the facts about its rules that libpsl's callers ask for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use psl_trie::{Host, List, RuleKind, Section};

use crate::load::Loaded;

#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) list: Cow<'static, List>,
    /// To libpsl, the rules of a list without markers are neither ICANN's nor private.
    has_sections: bool,
    /// It takes a pass over every rule, and most programs never need it.
    census: OnceLock<Census>,
}

pub(crate) static BUILTIN: Context =
    Context { list: Cow::Borrowed(List::builtin()), has_sections: true, census: OnceLock::new() };

#[derive(Clone, Default)]
pub(crate) struct Census {
    /// Plain rules and wildcards.
    pub(crate) suffixes: usize,
    pub(crate) exceptions: usize,
    pub(crate) wildcards: BTreeMap<String, Section>,
}

impl From<Loaded> for Context {
    fn from(Loaded { list, has_sections }: Loaded) -> Context {
        Context { list: Cow::Owned(list), has_sections, census: OnceLock::new() }
    }
}

impl Context {
    pub(crate) fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut census = Census::default();
            for rule in self.list.rules() {
                match rule.kind() {
                    RuleKind::Exception => census.exceptions += 1,
                    RuleKind::Normal | RuleKind::Wildcard => census.suffixes += 1,
                }
                if rule.kind() == RuleKind::Wildcard {
                    census.wildcards.insert(rule.name().to_owned(), rule.section());
                }
            }
            census
        })
    }

    /// The section of the rule `*.host`, if the list has it.
    pub(crate) fn wildcard_on(&self, host: &Host<'_>) -> Option<Section> {
        if !host.is_public_suffix() && host.rule()?.kind() != RuleKind::Exception {
            return None;
        }
        self.census().wildcards.get(bare_name(host)).copied()
    }

    /// Whether a rule on `host` itself is in `section`. `None` if it has no rule of its own.
    pub(crate) fn has_own_rule_in(&self, host: &Host<'_>, section: Section) -> Option<bool> {
        let own_rule = host.rule().filter(|rule| rule.name() == bare_name(host));
        let sections = [own_rule.map(|rule| rule.section()), self.wildcard_on(host)];
        (sections != [None, None]).then(|| self.has_sections && sections.contains(&Some(section)))
    }
}

pub(crate) fn bare_name<'h>(host: &'h Host<'_>) -> &'h str {
    host.as_str().trim_end_matches('.')
}
