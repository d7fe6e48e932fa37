//! Cookie stores for reqwest.

mod guard;
mod site_jar;

use reqwest::Url;
use reqwest::header::HeaderValue;

use crate::host::Host;
use crate::list::List;
pub use guard::CookieGuard;
pub use site_jar::SiteJar;

fn host_of<'u>(url: &'u Url, list: &List) -> Option<Host<'u>> {
    list.lookup(url.host_str()?).ok()
}

/// The headers that `rebuild` accepts, each as sensitive as it was.
fn rebuild_all(
    headers: &mut dyn Iterator<Item = &HeaderValue>,
    rebuild: impl Fn(&[u8]) -> Option<Vec<u8>>,
) -> Vec<HeaderValue> {
    let rebuild = |header: &HeaderValue| {
        let mut rebuilt = HeaderValue::try_from(rebuild(header.as_bytes())?).ok()?;
        rebuilt.set_sensitive(header.is_sensitive());
        Some(rebuilt)
    };
    headers.filter_map(rebuild).collect()
}
