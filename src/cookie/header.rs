//! Reads a `Set-Cookie` header as RFC 6265bis does, and rebuilds it so that every parser reads the
//! same scope from it.

use std::borrow::Cow;

use super::scope::CookieScope;

#[derive(Clone, Copy)]
pub(crate) struct Header<'h> {
    /// The name and the value, as they were written.
    pub(crate) pair: &'h [u8],
    attributes: &'h [u8],
    max_attribute_value: usize,
}

struct Attribute<'h> {
    written: &'h [u8],
    name: &'h [u8],
    value: &'h [u8],
}

impl<'h> Header<'h> {
    /// An attribute with a longer value than `max_attribute_value` is ignored.
    pub(crate) fn new(header: &'h [u8], max_attribute_value: usize) -> Self {
        // The RFC knows no quoting, so a `;` divides also inside quotes.
        let (pair, attributes) = split_once(header, b';').unwrap_or((header, b""));
        Header { pair, attributes, max_attribute_value }
    }

    pub(super) fn name_and_value(self) -> (&'h [u8], &'h [u8]) {
        let (name, value) = split_once(self.pair, b'=').unwrap_or((b"", self.pair));
        (name.trim_ascii(), value.trim_ascii())
    }

    /// The value of the last attribute with this name.
    pub(super) fn last(self, name: &str) -> Option<&'h [u8]> {
        self.attributes().rfind(|attribute| attribute.is(name)).map(|attribute| attribute.value)
    }

    /// The Domain that counts, unless it is absent or empty.
    pub(crate) fn domain(self) -> Option<Cow<'h, str>> {
        self.last("Domain").filter(|domain| !domain.is_empty()).map(String::from_utf8_lossy)
    }

    /// The header without ignored attributes, and with a Domain only if `scope` has one.
    pub(crate) fn rebuild(self, scope: Option<CookieScope<'_>>) -> Vec<u8> {
        let mut rebuilt = self.pair.to_vec();
        for attribute in self.attributes().filter(|attribute| !attribute.is("Domain")) {
            rebuilt.push(b';');
            rebuilt.extend_from_slice(attribute.written);
        }
        if let Some(CookieScope::Domain(domain)) = scope {
            rebuilt.extend_from_slice(b"; Domain=");
            rebuilt.extend_from_slice(domain.as_bytes());
        }
        rebuilt
    }

    /// A name that is no token means nothing to a browser, but a lax parser may trim it to one.
    fn attributes(self) -> impl DoubleEndedIterator<Item = Attribute<'h>> {
        let all = self.attributes.split(|&byte| byte == b';').map(Attribute::new);
        all.filter(move |one| is_token(one.name) && one.value.len() <= self.max_attribute_value)
    }
}

impl<'h> Attribute<'h> {
    fn new(written: &'h [u8]) -> Self {
        let (name, value) = split_once(written, b'=').unwrap_or((written, b""));
        Attribute { written, name: name.trim_ascii(), value: value.trim_ascii() }
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }
}

/// Whether a name and value start with `prefix`, in any case.
///
/// A store may trim Unicode white space from the name, so that does not hide the prefix. Nor does
/// an empty name, whose cookie is sent as its value alone.
pub(crate) fn has_prefix(pair: &str, prefix: &str) -> bool {
    let name = pair.trim_start_matches(|c: char| c.is_whitespace() || c == '=');
    name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

fn split_once(bytes: &[u8], divider: u8) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|&byte| byte == divider)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}

fn is_token(name: &[u8]) -> bool {
    let is_token_byte =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(byte);
    !name.is_empty() && name.iter().all(is_token_byte)
}
