//! What can be printed about one input.

use std::borrow::Cow;
use std::net::IpAddr;

use psl_trie::{Host, List, Parts, Rule, RuleKind, Section};

use super::escape;
use crate::entry::Entry;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Field {
    /// The input, trimmed
    Input,
    /// The host in its canonical spelling
    Host,
    /// name, ipv4 or ipv6
    Kind,
    /// What stands before the domain: www
    Subdomain,
    /// The domain without its suffix: example
    Label,
    /// The registrable domain: example.co.uk
    Domain,
    /// The public suffix: co.uk
    Suffix,
    /// The domain, else the host
    Site,
    /// icann, private or unlisted
    Section,
    /// The rule that decided
    Rule,
    /// Why the input is invalid
    Error,
}

impl Field {
    /// As in `--fields`, for JSON keys and table headers.
    #[inline(always)]
    pub fn name(self) -> &'static str {
        match self {
            Field::Input => "input",
            Field::Host => "host",
            Field::Kind => "kind",
            Field::Subdomain => "subdomain",
            Field::Label => "label",
            Field::Domain => "domain",
            Field::Suffix => "suffix",
            Field::Site => "site",
            Field::Section => "section",
            Field::Rule => "rule",
            Field::Error => "error",
        }
    }
}

/// Each field once.
pub fn distinct(fields: &[Field]) -> Vec<Field> {
    let first_mentions =
        fields.iter().enumerate().filter(|&(at, field)| !fields[..at].contains(field));
    first_mentions.map(|(_, &field)| field).collect()
}

#[derive(Clone, Copy, PartialEq, clap::Args)]
pub struct View {
    /// Print names in Unicode instead of Punycode
    #[arg(long)]
    pub unicode: bool,
    /// Answer as if the list had no private section
    #[arg(long)]
    pub icann_only: bool,
}

impl View {
    pub const PLAIN: View = View { unicode: false, icann_only: false };

    /// The value is not yet escaped.
    #[inline(always)]
    pub fn value<'e>(self, field: Field, entry: &'e Entry<'_>) -> Option<Cow<'e, str>> {
        let host = match (field, entry.host) {
            (_, Ok(None)) => return None,
            (Field::Input, _) => return Some(escape::bytes(entry.input)),
            (Field::Error, Err(invalid)) => return Some(invalid.to_string().into()),
            (_, Err(_)) => return None,
            (_, Ok(Some(host))) => host,
        };
        let parts = self.parts(host);
        let name = match field {
            Field::Host => host.as_str(),
            Field::Subdomain => parts.subdomain()?,
            Field::Label => parts.domain_label()?,
            Field::Domain => parts.registrable_domain()?,
            Field::Suffix => parts.public_suffix()?,
            Field::Site => parts.site(),
            Field::Kind => return Some(kind(host).into()),
            Field::Section => return section(parts).map(Cow::from),
            Field::Rule => return self.winning_rule(parts),
            Field::Input | Field::Error => return None,
        };
        Some(self.name(name))
    }

    #[inline(always)]
    pub fn parts<'h>(self, host: &'h Host<'_>) -> Parts<'h> {
        if self.icann_only { host.icann_parts() } else { host.parts() }
    }

    #[inline(always)]
    pub fn name(self, name: &str) -> Cow<'_, str> {
        if self.unicode { psl_trie::to_unicode(name) } else { name.into() }
    }

    pub fn rules(self, list: &List) -> impl Iterator<Item = (String, Section)> {
        let rules =
            list.rules().filter(move |rule| !self.icann_only || rule.section() == Section::Icann);
        rules.map(move |rule| (self.rule(&rule), rule.section()))
    }

    #[inline(always)]
    fn winning_rule(self, parts: Parts<'_>) -> Option<Cow<'_, str>> {
        let rule = parts.rule()?;
        // A plain rule is the suffix, which can be borrowed.
        Some(match rule.kind() {
            RuleKind::Normal => self.name(parts.public_suffix()?.get(..rule.name().len())?),
            _ => self.rule(&rule).into(),
        })
    }

    fn rule(self, rule: &Rule<'_>) -> String {
        let mut text = rule.to_string();
        text.replace_range(text.len() - rule.name().len().., &self.name(rule.name()));
        text
    }
}

fn kind(host: &Host<'_>) -> &'static str {
    match host.ip() {
        None => "name",
        Some(IpAddr::V4(_)) => "ipv4",
        Some(IpAddr::V6(_)) => "ipv6",
    }
}

fn section(parts: Parts<'_>) -> Option<&'static str> {
    parts.public_suffix()?;
    Some(parts.rule().map_or("unlisted", |rule| section_name(rule.section())))
}

pub fn section_name(section: Section) -> &'static str {
    match section {
        Section::Icann => "icann",
        Section::Private => "private",
    }
}
