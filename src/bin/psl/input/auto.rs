//! `--from auto`: the host of a URL, an e-mail address or a bare host, and never a guess.

use std::net::IpAddr;

use psl_trie::{Host, List};

use super::tidy;
use crate::entry::Invalid;

pub fn host<'a>(list: &List, text: &'a str, tidy: bool) -> Result<Host<'a>, Invalid> {
    if let Some((_, rest)) = split_scheme(text) {
        check_authority(rest)?;
        Ok(list.lookup_url(text)?)
    } else if let Some(rest) = text.strip_prefix("//") {
        check_authority(rest)?;
        Ok(list.lookup_url(&format!("http:{text}"))?.into_owned())
    } else if let Some(at) = head(text).find('@') {
        check_mailbox(&text[..at])?;
        bare_host(list, &text[at + 1..], tidy)
    } else {
        host_with_port_and_path(list, text, tidy)
    }
}

/// The scheme of `scheme://rest`, and the rest.
pub fn split_scheme(text: &str) -> Option<(&str, &str)> {
    let is_scheme_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let (scheme, rest) = text.split_at(text.bytes().take_while(is_scheme_byte).count());
    scheme
        .starts_with(|c: char| c.is_ascii_alphabetic())
        .then_some((scheme, rest.strip_prefix("://")?))
}

fn head(text: &str) -> &str {
    &text[..text.bytes().take_while(|byte| !matches!(byte, b'/' | b'\\' | b'?' | b'#')).count()]
}

/// A URL parser would find a host in these, but not the one that was meant.
fn check_authority(after_slashes: &str) -> Result<(), Invalid> {
    match head(after_slashes).as_bytes() {
        [] => Err("the URL has no host after its two slashes".into()),
        [.., b':'] => Err("the URL has a second scheme, or a colon without a port".into()),
        _ => Ok(()),
    }
}

fn check_mailbox(before_at: &str) -> Result<(), Invalid> {
    let mailbox = match before_at.split_once(':') {
        Some((scheme, mailbox)) if scheme.eq_ignore_ascii_case("mailto") => mailbox,
        _ => before_at,
    };
    if mailbox.is_empty() {
        Err("nothing stands before the `@`".into())
    } else if mailbox.contains(|c: char| c.is_whitespace() || c == ',' || c == ':') {
        Err("this is not one e-mail address: a space, comma or colon stands before the `@`".into())
    } else {
        Ok(())
    }
}

fn host_with_port_and_path<'a>(
    list: &List,
    text: &'a str,
    tidy: bool,
) -> Result<Host<'a>, Invalid> {
    let (head, path) = text.split_at(head(text).len());
    if head.is_empty() {
        return Err("the text starts with no host, as a path does".into());
    }
    let (name, port) = split_port(head.strip_prefix("*.").unwrap_or(head));
    let host = bare_host(list, name, tidy)?;
    let is_clearly_a_host =
        name.ends_with(']') || !name.contains(':') && host.as_str().contains('.');
    if port.is_some() && !is_clearly_a_host && host.as_str() != "localhost" {
        Err("a port may follow only a dotted name, `localhost` or `]`".into())
    } else if port.is_some_and(|port| port.parse::<u16>().is_err()) {
        Err("the port is over 65535".into())
    } else if path.is_empty() {
        Ok(host)
    } else if !path.starts_with('/') {
        Err("only a path that starts with `/` may follow a host".into())
    } else if port.is_none() && !is_clearly_a_host {
        Err("before a path, a host needs a dot, a port or brackets".into())
    } else {
        Ok(host)
    }
}

fn split_port(head: &str) -> (&str, Option<&str>) {
    match head.rsplit_once(':') {
        Some((name, port))
            if !port.is_empty()
                && port.bytes().all(|byte| byte.is_ascii_digit())
                && (name.ends_with(']') || !name.contains(':')) =>
        {
            (name, Some(port))
        }
        _ => (head, None),
    }
}

fn bare_host<'a>(list: &List, name: &'a str, tidy: bool) -> Result<Host<'a>, Invalid> {
    let name = tidy::leading_dot(name, tidy);
    let host = list.lookup(name)?;
    if matches!(host.ip(), Some(IpAddr::V4(_)))
        && host.as_str() != name.strip_suffix('.').unwrap_or(name)
    {
        return Err("outside a URL, an IPv4 address must be four plain decimal numbers".into());
    }
    Ok(host)
}
