//! libpsl's questions about a name, which may be any bytes.
//!
//! An ASCII name that `lookup` accepts is answered by it at once. `irregular` answers the rest.

mod irregular;
mod labels;
mod rule_filter;
#[cfg(test)]
mod tests;

use psl_trie::Host;

use crate::context::Context;
pub(crate) use rule_filter::RuleFilter;

/// Where the registrable domain starts. `None` for an address or a public suffix.
#[inline]
fn domain_start(context: &Context, name: &[u8]) -> Option<usize> {
    match regular_host(context, name) {
        Some(host) => Some(name.len() - host.registrable_domain()?.len()),
        None => irregular::domain_start(context, name),
    }
}

/// A host whose offsets are those of `name`, unless it is an address.
#[inline(always)]
fn regular_host<'a>(context: &Context, name: &'a [u8]) -> Option<Host<'a>> {
    context.list.lookup(crate::ffi::ascii(name)?).ok()
}

#[inline]
pub(crate) fn registrable_domain<'a>(context: &Context, name: &'a [u8]) -> Option<&'a [u8]> {
    if name.starts_with(b".") {
        return None;
    }
    name.get(domain_start(context, name)?..)
}

/// The public suffix, or all of an address.
#[inline]
pub(crate) fn unregistrable_domain<'a>(context: &Context, name: &'a [u8]) -> &'a [u8] {
    let start = match regular_host(context, name) {
        Some(host) => host.public_suffix().map(|suffix| name.len() - suffix.len()),
        None => irregular::suffix_start(context, name),
    };
    &name[start.unwrap_or(0)..]
}

#[inline]
pub(crate) fn is_public_suffix(context: &Context, name: &[u8], filter: RuleFilter) -> bool {
    let name = name.strip_prefix(b".").unwrap_or(name);
    match regular_host(context, name) {
        Some(host) if host.public_suffix().is_some() => filter.makes_suffix(context, &host),
        _ => irregular::is_public_suffix(context, name, filter),
    }
}

#[inline]
pub(crate) fn is_cookie_domain_acceptable(
    context: &Context,
    host: &[u8],
    mut domain: &[u8],
) -> bool {
    while let [b'.', rest @ ..] = domain {
        domain = rest;
    }
    let Some(start) = host.len().checked_sub(domain.len()) else {
        return false;
    };
    let (below, end) = host.split_at(start);
    // Callers nearly always lower-case both, and plain equality is quicker.
    (end == domain || end.eq_ignore_ascii_case(domain))
        && (below.is_empty()
            || below.ends_with(b".")
                && domain_start(context, host).is_some_and(|highest| start <= highest))
}
