//! A wrapper for a caller's own cookie store, which refuses the Domains that browsers refuse.

use reqwest::Url;
use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::HeaderValue;

use super::{host_of, rebuild_all};
use crate::cookie::header::{self, Header};
use crate::host::Host;
use crate::list::List;

/// Wraps a reqwest cookie store, and passes on only the scopes that a browser would accept.
///
/// This is for a store of your own. [`SiteJar`](crate::SiteJar) does more.
///
/// ```
/// use std::sync::Arc;
/// use psl_trie::CookieGuard;
/// use reqwest::cookie::Jar;
///
/// let client = reqwest::Client::builder()
///     .cookie_provider(Arc::new(CookieGuard::new(Jar::default())))
///     .build()?;
/// # Ok::<(), reqwest::Error>(())
/// ```
///
/// Each `Set-Cookie` header is rebuilt with the Domain that
/// [`Host::cookie_scope`] decided, and none for host-only. The guard
/// drops a refused cookie, a `__Host-` cookie with a Domain, and a cookie with a Domain from a host
/// that [`lookup`](crate::lookup) refuses.
///
/// It filters what is stored. What is sent, and `Secure` and `Path`, are up to the store.
#[derive(Clone, Debug)]
pub struct CookieGuard<S = Jar> {
    store: S,
    list: List,
}

impl<S> CookieGuard<S> {
    /// Guards `store` with the built-in list.
    pub fn new(store: S) -> Self {
        CookieGuard { store, list: List::builtin().clone() }
    }

    /// Decides by `list` instead.
    #[must_use]
    pub fn with_list(self, list: List) -> Self {
        CookieGuard { list, ..self }
    }

    /// The store. Cookies that are added to it directly are not checked.
    pub fn get_ref(&self) -> &S {
        &self.store
    }

    /// The store, without the guard.
    pub fn into_inner(self) -> S {
        self.store
    }
}

impl<S: Default> Default for CookieGuard<S> {
    fn default() -> Self {
        CookieGuard::new(S::default())
    }
}

impl<S: CookieStore> CookieStore for CookieGuard<S> {
    fn set_cookies(&self, cookie_headers: &mut dyn Iterator<Item = &HeaderValue>, url: &Url) {
        let host = host_of(url, &self.list);
        let accepted = rebuild_all(cookie_headers, |header| rebuild(header, host.as_ref()));
        self.store.set_cookies(&mut accepted.iter(), url);
    }

    fn cookies(&self, url: &Url) -> Option<HeaderValue> {
        self.store.cookies(url)
    }
}

/// The header with only the Domain that `host` may set, or `None` if the cookie must be dropped.
/// `host` is `None` if it is not valid.
fn rebuild(header: &[u8], host: Option<&Host<'_>>) -> Option<Vec<u8>> {
    let header = Header::new(header, usize::MAX);
    let scope = match header.domain() {
        None => None,
        Some(_) if header::has_prefix(&String::from_utf8_lossy(header.pair), "__Host-") => {
            return None;
        }
        Some(domain) => Some(host?.cookie_scope(Some(&domain)).ok()?),
    };
    Some(header.rebuild(scope))
}
