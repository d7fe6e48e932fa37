//! The host of a URL.

use url::{ParseError, Url};

use crate::syntax;
use crate::syntax::error::{Error, ErrorKind, UrlProblem};

/// The host of a plain `http(s)://host[:port]/...`, without parsing the rest, which cannot make a
/// URL invalid. It is the URL's host only if it also proves to be a canonical name.
#[inline]
pub(crate) fn plain_host(url: &str) -> Option<&str> {
    let rest = url.strip_prefix("http")?;
    let rest = rest.get(usize::from(rest.starts_with('s'))..)?;
    let rest = rest.strip_prefix("://")?;
    let bytes = rest.as_bytes();
    let mut end = 0;
    loop {
        end += bytes[end..].iter().take_while(|&&byte| SKIPPED[usize::from(byte)]).count();
        match bytes[end..] {
            // May be an `xn--` label, some of which the `url` crate refuses.
            [b'-', b'-', ..] => return None,
            [b'-', ..] => end += 1,
            _ => break,
        }
    }
    let (host, after) = rest.split_at_checked(end)?;
    ends_authority(after).then_some(host)
}

/// The bytes of a canonical name that need no second look.
static SKIPPED: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = byte == b'.' || byte != b'-' && syntax::is_label_byte(byte);
        byte += 1;
    }
    table
};

#[inline]
fn ends_authority(after_host: &str) -> bool {
    let mut rest = after_host;
    if let Some(port) = after_host.strip_prefix(':') {
        rest = port.trim_start_matches(|c: char| c.is_ascii_digit());
        if port[..port.len() - rest.len()].parse::<u16>().is_err() {
            return false;
        }
    }
    matches!(rest.as_bytes(), [] | [b'/' | b'?' | b'#', ..])
}

/// Parses a URL whose scheme has a host that a browser would connect to.
pub(crate) fn parse(text: &str) -> Result<Url, Error> {
    let url = Url::parse(text).map_err(|error| match error {
        ParseError::RelativeUrlWithoutBase => Error::in_url(UrlProblem::NoScheme),
        ParseError::EmptyHost => Error::in_url(UrlProblem::NoHost),
        ParseError::InvalidPort => Error::in_url(UrlProblem::Port),
        ParseError::IdnaError | ParseError::InvalidDomainCharacter => {
            Error::in_url(UrlProblem::Host)
        }
        ParseError::InvalidIpv4Address => Error::new(ErrorKind::InvalidIpv4),
        ParseError::InvalidIpv6Address => Error::new(ErrorKind::InvalidIpv6),
        _ => Error::new(ErrorKind::InvalidUrl),
    })?;
    match url.scheme() {
        "http" | "https" | "ws" | "wss" | "ftp" => Ok(url),
        _ => Err(Error::new(ErrorKind::UnsupportedScheme)),
    }
}
