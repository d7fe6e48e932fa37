//! Answers for names that are not ASCII, or that `lookup` refuses.
//!
//! libpsl splits a name at `.` alone, while a browser also splits at ideographic dots and drops
//! invisible characters. The longer registrable domain of the two readings holds, so a cookie is
//! safe by both. It always starts after a `.`, as libpsl's callers expect.

use psl_trie::Host;

use super::RuleFilter;
use super::labels::{Label, Reading, Tail, labels};
use crate::context::Context;

#[inline(never)]
pub(super) fn domain_start(context: &Context, name: &[u8]) -> Option<usize> {
    let tail = Tail::of(name, Reading::Literal);
    let host = as_name(context, &tail);
    if host.is_none() && is_address(name) {
        return None;
    }
    let mut left = labels(name, Reading::Literal).skip(suffix_labels(context, &tail, host));
    // libpsl takes `.com` for a suffix, so the domain of `a..com` is all of it.
    let literal = match left.next()? {
        label if label.is_blank() => left.next()?.start,
        label => label.start,
    };
    if !readings_may_differ(name, &tail) {
        return Some(literal);
    }
    let tail = Tail::of(name, Reading::Idna);
    let suffix_labels = suffix_labels(context, &tail, as_name(context, &tail));
    let idna = labels(name, Reading::Idna).skip(suffix_labels).find(|label| !label.is_blank())?;
    let dot = name[..idna.start].iter().rposition(|&byte| byte == b'.');
    Some(literal.min(dot.map_or(0, |dot| dot + 1)))
}

/// Where the public suffix starts, if there is a registrable domain.
pub(super) fn suffix_start(context: &Context, name: &[u8]) -> Option<usize> {
    let domain = domain_start(context, name)?;
    Some(domain + name[domain..].iter().position(|&byte| byte == b'.')? + 1)
}

#[inline(never)]
pub(super) fn is_public_suffix(context: &Context, name: &[u8], filter: RuleFilter) -> bool {
    let is_suffix = |reading, tail: &Tail| {
        let is_absent = |label: Label<'_>| reading == Reading::Idna && label.is_blank();
        let ends_after = |count| labels(name, reading).skip(count).all(is_absent);
        match as_name(context, tail) {
            None => filter.star && ends_after(1),
            Some(host) if tail.is_whole_name => filter.makes_suffix(context, &host),
            Some(host) => {
                ends_after(tail.labels) && filter.makes_suffix(context, &host)
                    || ends_after(tail.labels + 1) && filter.makes_child_suffix(context, &host)
            }
        }
    };
    let tail = Tail::of(name, Reading::Literal);
    is_suffix(Reading::Literal, &tail)
        || readings_may_differ(name, &tail)
            && is_suffix(Reading::Idna, &Tail::of(name, Reading::Idna))
}

/// A label that holds another kind of dot, or nothing visible, ends the literal tail.
fn readings_may_differ(name: &[u8], literal: &Tail) -> bool {
    !literal.is_whole_name && !name.is_ascii()
}

/// `None` if the name ends in a label that no rule can end in, such as a number.
fn as_name<'t>(context: &Context, tail: &'t Tail) -> Option<Host<'t>> {
    context.list.lookup(&tail.ascii).ok().filter(|host| host.public_suffix().is_some())
}

fn suffix_labels(context: &Context, tail: &Tail, host: Option<Host<'_>>) -> usize {
    match host {
        Some(host) if !tail.is_whole_name && context.wildcard_on(&host).is_some() => {
            tail.labels + 1
        }
        Some(host) => host.public_suffix().unwrap_or_default().split('.').count(),
        None => 1,
    }
}

/// Whatever a resolver may take for an address, with stray dots or an IPv6 zone too.
fn is_address(name: &[u8]) -> bool {
    let has_zone = |at: &usize| name[..*at].contains(&b':');
    let zone = name.iter().position(|&byte| byte == b'%').filter(has_zone);
    str::from_utf8(&name[..zone.unwrap_or(name.len())]).is_ok_and(|text| {
        let text = if zone.is_some() { text.trim_start_matches('[') } else { text };
        psl_trie::lookup(text.trim_end_matches('.')).is_ok_and(|host| host.ip().is_some())
    })
}
