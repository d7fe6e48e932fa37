//! One field of one cell, as `psl csv` gives it.

use std::borrow::Cow;
use std::net::IpAddr;

use psl_trie::{ErrorKind, Form, Host};

use crate::reader::Reader;
use crate::text::{NotUnicode, Text};
use crate::{parts, values};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Host,
    Kind,
    Subdomain,
    Label,
    Domain,
    Suffix,
    Site,
    Section,
    Rule,
    Error,
}

pub const FIELDS: [(&str, Field); 10] = [
    ("host", Field::Host),
    ("kind", Field::Kind),
    ("subdomain", Field::Subdomain),
    ("label", Field::Label),
    ("domain", Field::Domain),
    ("suffix", Field::Suffix),
    ("site", Field::Site),
    ("section", Field::Section),
    ("rule", Field::Rule),
    ("error", Field::Error),
];

/// What is asked of every cell of a column.
pub struct Question {
    pub reader: Reader,
    pub field: Field,
    pub icann_only: bool,
    pub unicode: bool,
}

impl Question {
    /// Lends the answer to `take`, so that most rows allocate nothing.
    #[inline(always)]
    pub fn answer<T>(&self, cell: Option<Text<'_>>, take: impl FnOnce(Option<&str>) -> T) -> T {
        let wants_error = self.field == Field::Error;
        let text = match cell {
            Some(Ok(text)) => text,
            Some(Err(text)) => return take(self.of_not_unicode(&text).as_deref()),
            None => return take(None),
        };
        match self.reader.extractor.extract(text) {
            Ok(host) if host == "-" && self.is_dash(text) => take(None),
            Ok(host) => take(self.value(&host).as_deref()),
            Err(error)
                if wants_error && error.kind() != ErrorKind::Empty && !self.is_dash(text) =>
            {
                take(Some(&error.to_string()))
            }
            Err(_) => take(None),
        }
    }

    #[cold]
    fn of_not_unicode(&self, text: &NotUnicode) -> Option<String> {
        match self.reader.salvage(text) {
            Some(host) => self.value(&host).map(Cow::into_owned),
            None => (self.field == Field::Error).then(|| text.cause.into()),
        }
    }

    /// Whether the text is the `-` that logs write for no value, in wrapping that tidying removes.
    #[cold]
    fn is_dash(&self, text: &str) -> bool {
        let unwrapped = text.rsplit('<').next().unwrap_or(text);
        let as_host = || self.reader.extractor.clone().with_form(Form::Host).extract(text);
        !unwrapped.contains(|c: char| c == '.' || c.is_ascii_alphanumeric())
            && as_host().is_ok_and(|host| host == "-")
    }

    #[inline(always)]
    fn value<'h>(&self, host: &'h Host<'_>) -> Option<Cow<'h, str>> {
        let parts = parts::of(host, self.icann_only);
        Some(match self.field {
            Field::Host => self.spell(host.as_str()),
            Field::Subdomain => self.spell(parts.subdomain()?),
            Field::Label => self.spell(parts.domain_label()?),
            Field::Domain => self.spell(parts.registrable_domain()?),
            Field::Suffix => self.spell(parts.public_suffix()?),
            Field::Site => self.spell(parts.site()),
            Field::Kind => Cow::Borrowed(match host.ip() {
                None => "name",
                Some(IpAddr::V4(_)) => "ipv4",
                Some(IpAddr::V6(_)) => "ipv6",
            }),
            Field::Section => {
                parts.public_suffix()?;
                parts.rule().map_or("unlisted", |rule| values::section_name(rule.section())).into()
            }
            Field::Rule => {
                let rule = parts.rule()?;
                let mut text = rule.to_string();
                text.replace_range(text.len() - rule.name().len().., &self.spell(rule.name()));
                text.into()
            }
            Field::Error => return None,
        })
    }

    #[inline(always)]
    fn spell<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.unicode { psl_trie::to_unicode(name) } else { name.into() }
    }
}
