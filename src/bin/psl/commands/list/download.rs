//! Fetches a list, in bounded time and memory.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimePrinter;
use ureq::http::StatusCode;
use ureq::tls::TlsConfig;

use crate::input::list_file::MAX_LIST;

/// The body, or `None` if the server has nothing newer than `since`.
pub fn download(
    url: &str,
    since: Option<Timestamp>,
    time_out: Duration,
) -> Result<Option<Vec<u8>>> {
    let host = psl_trie::lookup_url(url)?;
    // Deprecated for its lack of post-quantum key exchange, which a public file does not need.
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut request = ureq::get(url)
        .config()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        // This holds for every redirect too.
        .https_only(url.get(..6).is_some_and(|scheme| scheme.eq_ignore_ascii_case("https:")))
        .timeout_global(Some(time_out))
        .http_status_as_error(false)
        .user_agent(concat!("psl-trie/", env!("CARGO_PKG_VERSION")));
    // A proxy would reach its own machine, not this one.
    if host.as_str() == "localhost" || host.ip().is_some_and(|address| address.is_loopback()) {
        request = request.proxy(None);
    }
    let mut request = request.build();
    if let Some(since) = since {
        let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&since)?;
        request = request.header("If-Modified-Since", date);
    }

    let mut response = request.call().map_err(explain)?;
    match response.status() {
        StatusCode::OK => {}
        StatusCode::NOT_MODIFIED if since.is_some() => return Ok(None),
        status => bail!("the server answered {status}"),
    }
    let body = response.body_mut().with_config().limit(MAX_LIST as u64 + 1).read_to_vec();
    body.map(Some).map_err(explain)
}

fn explain(error: ureq::Error) -> anyhow::Error {
    match error {
        ureq::Error::Timeout(_) => anyhow!("the download timed out"),
        ureq::Error::BodyExceedsLimit(_) => anyhow!("the download is over 16 MiB"),
        ureq::Error::RequireHttpsOnly(url) => anyhow!("refusing a redirect from https to {url}"),
        ureq::Error::Io(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            anyhow!("the download was cut off")
        }
        other => other.into(),
    }
}
