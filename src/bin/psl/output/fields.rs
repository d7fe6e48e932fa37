//! What can be printed about one input.

use std::borrow::Cow;
use std::net::IpAddr;

use psl_trie::{Host, Parts, Rule, Section};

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

/// Each field once with its name, for JSON keys and table headers.
pub fn named(fields: &[Field]) -> Vec<(Field, String)> {
    let first_mentions =
        fields.iter().enumerate().filter(|&(at, field)| !fields[..at].contains(field));
    let name =
        |field| clap::ValueEnum::to_possible_value(field).map(|value| value.get_name().into());
    first_mentions.filter_map(|(_, field)| Some((*field, name(field)?))).collect()
}

#[derive(Clone, Copy, clap::Args)]
pub struct View {
    /// Print names in Unicode instead of Punycode
    #[arg(long)]
    pub unicode: bool,
    /// Answer as if the list had no private section
    #[arg(long)]
    pub icann_only: bool,
}

impl View {
    /// The value is not yet escaped.
    #[inline(always)]
    pub fn value<'e>(self, field: Field, entry: &'e Entry<'_>) -> Option<Cow<'e, str>> {
        let host = match (field, &entry.host) {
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
            Field::Domain => parts.registrable_domain()?,
            Field::Suffix => parts.public_suffix()?,
            Field::Site => parts.site(),
            Field::Kind => return Some(kind(host).into()),
            Field::Section => return section(parts).map(Cow::from),
            Field::Rule => return parts.rule().map(|rule| self.rule(&rule).into()),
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

    pub fn rule(self, rule: &Rule<'_>) -> String {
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
