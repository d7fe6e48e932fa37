//! What `CookieGuard` and `SiteJar` pass on, and what reqwest's jar makes of it.

use std::sync::Mutex;

use psl_trie::{CookieGuard, CookieScope, Host, SiteJar, lookup};
use reqwest::Url;
use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::HeaderValue;

use super::checks::{expected_scope, is_within};
use super::generate::Choices;

#[derive(Default)]
struct Recorder(Mutex<Vec<HeaderValue>>);

impl CookieStore for Recorder {
    fn set_cookies(&self, headers: &mut dyn Iterator<Item = &HeaderValue>, _: &Url) {
        self.0.lock().unwrap().extend(headers.cloned());
    }

    fn cookies(&self, _: &Url) -> Option<HeaderValue> {
        None
    }
}

/// The header that reaches the store, if one does.
pub fn passed_on(url: &Url, header: &HeaderValue) -> Option<HeaderValue> {
    let guard = CookieGuard::new(Recorder::default());
    guard.set_cookies(&mut [header].into_iter(), url);
    guard.into_inner().0.into_inner().unwrap().pop()
}

/// Takes any bytes, as the functions of `checks` do.
pub fn guard(data: &[u8]) {
    carries_the_decided_scope("www.example.co.uk", data);
    let mut choices = Choices(data);
    let host = choices.name();
    carries_the_decided_scope(&host, &choices.set_cookie(&host));
}

/// Takes any bytes too.
pub fn site_jar(data: &[u8]) {
    let mut choices = Choices(data);
    let name = choices.name();
    let (Some(url), Ok(host)) = (url_of(&name), lookup(&name)) else { return };
    let Ok(header) = HeaderValue::from_bytes(&choices.set_cookie(&name)) else { return };
    let jar = SiteJar::new();
    jar.set_cookies(&mut [&header].into_iter(), &url);
    let cookie = host.vet_set_cookie(&header, true);
    let is_stored = jar.cookies(&url).is_some();
    for other in neighbours(&host).into_iter().chain(choices.relative(&name).parse()) {
        let Some(url) = url_of(other.as_str()) else { continue };
        let is_due = cookie.as_ref().is_ok_and(|cookie| other.receives_cookie(cookie.scope()));
        assert_eq!(
            jar.cookies(&url).is_some(),
            is_due && is_stored,
            "{header:?} from {host} to {other}"
        );
    }
}

/// The host and its parents, a child of each, and the sites that lie below some registrable domains.
pub fn neighbours(host: &Host<'_>) -> Vec<Host<'static>> {
    let name = host.as_str();
    let parents = name.match_indices('.').map(|(at, _)| &name[at + 1..]).chain([name]);
    let names = parents
        .flat_map(|parent| ["", "other.", "bucket.s3."].map(|start| format!("{start}{parent}")));
    names
        .filter_map(|name| name.parse().ok())
        .filter(|other: &Host| other.ip().is_none() || other == host)
        .collect()
}

fn url_of(host: &str) -> Option<Url> {
    Url::parse(&format!("https://{host}/")).ok()
}

fn carries_the_decided_scope(host: &str, header: &[u8]) {
    let (Some(url), Ok(header)) = (url_of(host), HeaderValue::from_bytes(header)) else { return };
    let Ok(host) = lookup(url.host_str().unwrap()) else { return };

    let text = String::from_utf8_lossy(header.as_bytes());
    let attribute = domains(&text, |c| c == ' ' || c == '\t').pop().unwrap_or_default();
    let name = text.split(';').next().unwrap();
    let name = name.trim_start_matches(|c: char| c.is_whitespace() || c == '=');
    let breaks_prefix = !attribute.is_empty() && name.to_ascii_lowercase().starts_with("__host-");
    let scope = expected_scope(&host, attribute).filter(|_| !breaks_prefix);

    // Even a parser that trims every kind of space finds the decided Domain and no other.
    let rebuilt = passed_on(&url, &header);
    let rebuilt = rebuilt.as_ref().map(|header| String::from_utf8_lossy(header.as_bytes()));
    let expected = scope.map(|scope| match scope {
        CookieScope::HostOnly(_) => vec![],
        CookieScope::Domain(domain) => vec![domain],
    });
    let found = rebuilt.as_ref().map(|header| domains(header, char::is_whitespace));
    assert_eq!(found, expected, "{text:?} from {host}");

    let guard = CookieGuard::new(Jar::default());
    guard.set_cookies(&mut [&header].into_iter(), &url);
    let name = host.as_str();
    let parents = name.match_indices('.').map(|(at, _)| &name[at + 1..]).chain([name]);
    for other in parents.flat_map(|parent| [parent.to_owned(), format!("other.{parent}")]) {
        if url_of(&other).is_some_and(|url| guard.cookies(&url).is_some()) {
            let is_in_scope = scope.is_some_and(|scope| match scope {
                CookieScope::HostOnly(host) => other == host,
                CookieScope::Domain(domain) => is_within(&other, domain),
            });
            assert!(is_in_scope, "{text:?} from {host} reaches {other}");
        }
    }
}

fn domains(header: &str, is_space: fn(char) -> bool) -> Vec<&str> {
    let attributes = header.split(';').skip(1).map(|a| a.split_once('=').unwrap_or((a, "")));
    attributes
        .filter(|(name, _)| name.trim_matches(is_space).eq_ignore_ascii_case("domain"))
        .map(|(_, value)| value.trim_matches(is_space))
        .collect()
}
