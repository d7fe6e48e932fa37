//! The slow, obvious way to read a host and match it. Shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv6Addr;

/// The ASCII text of each rule, and whether it is in the ICANN section.
pub struct Reference {
    pub rules: BTreeMap<String, bool>,
    last_labels: BTreeSet<String>,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub suffix: String,
    pub domain: Option<String>,
    pub rule: Option<(String, bool)>,
}

#[derive(Debug, PartialEq)]
pub enum Canonical {
    Name(String),
    Address(String),
}

impl Reference {
    /// `text` is a valid list.
    pub fn new(text: &str) -> Reference {
        let mut rules = BTreeMap::new();
        let mut is_icann = false;
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
            match line.strip_prefix("//").map(str::trim) {
                Some("===BEGIN ICANN DOMAINS===") => is_icann = true,
                Some("===END ICANN DOMAINS===") => is_icann = false,
                Some(_) => {}
                None => {
                    let Some(rule) = line.split_whitespace().next() else { continue };
                    let name = rule_name(rule);
                    let Some(Canonical::Name(ascii)) = canonical(name) else {
                        panic!("{rule:?} is no valid rule");
                    };
                    let prefix = &rule[..rule.len() - name.len()];
                    *rules.entry(format!("{prefix}{ascii}")).or_default() |= is_icann;
                }
            }
        }
        let last_labels = rules.keys().map(|rule| last_label(rule).to_owned()).collect();
        Reference { rules, last_labels }
    }

    pub fn knows_last_label(&self, host: &str) -> bool {
        self.last_labels.contains(last_label(host))
    }

    /// `host` is a canonical name.
    pub fn answer(&self, host: &str, icann_only: bool) -> Answer {
        let name = host.strip_suffix('.').unwrap_or(host);
        let labels: Vec<&str> = name.split('.').collect();
        let last = |count: usize| labels[labels.len() - count..].join(".");

        // Every rule that could match, strongest first, with the labels of its suffix.
        let mut candidates = Vec::new();
        for count in (1..=labels.len()).rev() {
            candidates.push((format!("!{}", last(count)), count - 1));
            candidates.push((last(count), count));
            candidates.push((format!("*.{}", last(count - 1)), count));
            if count == labels.len() {
                candidates.push((format!("*.{name}"), count));
            }
        }
        let winner = candidates.into_iter().find_map(|(rule, suffix_labels)| {
            let is_icann = *self.rules.get(&rule)?;
            (is_icann || !icann_only).then_some(((rule, is_icann), suffix_labels))
        });
        let (rule, suffix_labels) = winner.unzip();
        let suffix_labels = suffix_labels.unwrap_or(1);
        let dot = &host[name.len()..];
        Answer {
            suffix: last(suffix_labels) + dot,
            domain: (suffix_labels < labels.len()).then(|| last(suffix_labels + 1) + dot),
            rule,
        }
    }
}

fn last_label(name: &str) -> &str {
    name.trim_end_matches('.').rsplit('.').next().unwrap()
}

/// A rule without its `*.` or `!`.
pub fn rule_name(rule: &str) -> &str {
    rule.strip_prefix("*.").or(rule.strip_prefix('!')).unwrap_or(rule)
}

/// How a host is spelled, or `None` if `input` is no host. The `url` crate spells addresses.
pub fn canonical(input: &str) -> Option<Canonical> {
    if input.len() > 1024 {
        return None;
    }
    let ascii = if input.is_ascii() {
        input.to_ascii_lowercase()
    } else {
        idna::domain_to_ascii_cow(input.as_bytes(), idna::AsciiDenyList::URL).ok()?.into_owned()
    };
    let unbracketed = ascii.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if let Ok(address) = unbracketed.unwrap_or(&ascii).parse::<Ipv6Addr>() {
        return Some(Canonical::Address(url::Host::<String>::Ipv6(address).to_string()));
    }
    if !ascii.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
        return None;
    }
    let name = ascii.strip_suffix('.').unwrap_or(&ascii);
    let last = name.rsplit('.').next()?;
    let is_decimal = !last.is_empty() && last.chars().all(|c| c.is_ascii_digit());
    let is_hex = last.strip_prefix("0x").is_some_and(|n| n.chars().all(|c| c.is_ascii_hexdigit()));
    if is_decimal || is_hex {
        return Some(Canonical::Address(url::Host::parse(&ascii).ok()?.to_string()));
    }
    let fits = name.len() <= 253 && name.split('.').all(|label| (1..=63).contains(&label.len()));
    fits.then_some(Canonical::Name(ascii))
}
