//! The properties of `vet_set_cookie`, on any bytes.

use psl_trie::{CookieScope, lookup};

use super::checks::expected_scope;
use super::generate::Choices;

pub fn check(data: &[u8]) {
    let mut choices = Choices(data);
    let host = choices.name();
    let header = choices.set_cookie(&host);
    for secure in [false, true] {
        is_read_alike_by_all("www.example.co.uk", data, secure);
        is_read_alike_by_all(&host, &header, secure);
    }
}

fn is_read_alike_by_all(host: &str, header: &[u8], secure: bool) {
    let Ok(host) = lookup(host) else { return };
    let Ok(cookie) = host.vet_set_cookie(header, secure) else { return };
    let shown = header.escape_ascii();
    assert_eq!(host.vet_set_cookie(cookie.as_bytes(), secure).as_ref(), Ok(&cookie), "{shown}");

    // This parser takes no nameless cookie.
    let Ok(parsed) = cookie::Cookie::parse(String::from_utf8_lossy(cookie.as_bytes())) else {
        return;
    };
    let domain = match cookie.scope() {
        CookieScope::HostOnly(_) => None,
        CookieScope::Domain(domain) => Some(domain),
    };
    assert_eq!(parsed.domain(), domain, "{shown}");
    assert_eq!(expected_scope(&host, domain.unwrap_or_default()), Some(cookie.scope()), "{shown}");

    let has_prefix = |prefix| parsed.name().to_ascii_lowercase().starts_with(prefix);
    let is_secure = parsed.secure() == Some(true);
    assert!(secure || !is_secure, "{shown}");
    assert!(
        is_secure || !["__secure-", "__host-", "__http-"].into_iter().any(has_prefix),
        "{shown}"
    );
    assert!(!has_prefix("__host-") || domain.is_none() && parsed.path() == Some("/"), "{shown}");
}
