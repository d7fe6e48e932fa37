//! A cookie store for reqwest that refuses what browsers refuse.

use reqwest::Url;
use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::HeaderValue;

use crate::cookie::header;
use crate::list::List;

/// Wraps a reqwest cookie store, and passes on only the scopes that a browser would accept.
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
/// [`Host::cookie_scope`](crate::Host::cookie_scope) decided, and none for host-only. The guard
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
        let host = url.host_str().and_then(|host| self.list.lookup(host).ok());
        let rebuild = |header: &HeaderValue| {
            let rebuilt = header::rebuild(header.as_bytes(), host.as_ref())?;
            let mut rebuilt = HeaderValue::try_from(rebuilt).ok()?;
            rebuilt.set_sensitive(header.is_sensitive());
            Some(rebuilt)
        };
        let accepted: Vec<HeaderValue> = cookie_headers.filter_map(rebuild).collect();
        self.store.set_cookies(&mut accepted.iter(), url);
    }

    fn cookies(&self, url: &Url) -> Option<HeaderValue> {
        self.store.cookies(url)
    }
}
