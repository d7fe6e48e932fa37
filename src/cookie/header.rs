//! Rebuilds a `Set-Cookie` header so that every parser reads the same scope from it.

use super::scope::CookieScope;
use crate::host::Host;

/// The header with only the Domain that `host` may set, or `None` if the cookie must be dropped.
/// `host` is `None` if it is not valid.
pub(crate) fn rebuild(header: &[u8], host: Option<&Host<'_>>) -> Option<Vec<u8>> {
    // RFC 6265 knows no quoting, so a `;` divides also inside quotes.
    let mut pieces = header.split(|&byte| byte == b';');
    let pair = pieces.next()?;
    let mut rebuilt = pair.to_vec();
    let mut domain: &[u8] = b"";
    for attribute in pieces {
        let mut halves = attribute.splitn(2, |&byte| byte == b'=');
        let name = halves.next()?.trim_ascii();
        if name.eq_ignore_ascii_case(b"domain") {
            domain = halves.next().unwrap_or_default().trim_ascii();
        } else if is_token(name) {
            rebuilt.push(b';');
            rebuilt.extend_from_slice(attribute);
        }
    }
    if domain.is_empty() {
        return Some(rebuilt);
    }
    if has_host_prefix(pair) {
        return None;
    }
    let scope = host?.cookie_scope(Some(str::from_utf8(domain).ok()?)).ok()?;
    if let CookieScope::Domain(domain) = scope {
        rebuilt.extend_from_slice(b"; Domain=");
        rebuilt.extend_from_slice(domain.as_bytes());
    }
    Some(rebuilt)
}

fn is_token(name: &[u8]) -> bool {
    let is_token_byte =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(byte);
    !name.is_empty() && name.iter().all(is_token_byte)
}

/// A store may trim Unicode white space from the name, so that does not hide the prefix. Nor does
/// an empty name, whose cookie is sent as its value alone.
fn has_host_prefix(pair: &[u8]) -> bool {
    let pair = String::from_utf8_lossy(pair);
    let name = pair.trim_start_matches(|c: char| c.is_whitespace() || c == '=');
    name.get(..7).is_some_and(|prefix| prefix.eq_ignore_ascii_case("__Host-"))
}
