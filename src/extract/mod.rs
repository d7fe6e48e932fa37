//! From text as people and programs have it to its host.

mod auto;
mod dns;
mod scheme;
mod tidy;

use std::borrow::Cow;
use std::net::IpAddr;

use crate::host::Host;
use crate::list::List;
use crate::syntax::error::{Error, ErrorKind};
use crate::syntax::reason::Reason;

/// What a text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A host, a URL or an e-mail address. What would need a guess is an error.
    ///
    /// A host may have `*.` before it, and a port, a path or a query after it. A URL may start with
    /// `//`, or have a scheme that names a host, such as `https`, `ssh` or `git+https`. Outside a
    /// URL of the web, an IPv4 address is four plain numbers.
    #[default]
    Auto,
    /// A host and nothing else, as [`lookup`](crate::lookup) reads it.
    Host,
    /// A URL, as [`lookup_url`](crate::lookup_url) reads it.
    Url,
    /// A query name from a resolver's log, where any byte may stand in a label.
    ///
    /// A trailing dot is dropped, and an IPv4 address is four plain numbers. If the name is no
    /// host, its labels are dropped from the left through the last invalid one, and the rest must
    /// have a registrable domain. A `\` escapes the next character.
    Dns,
}

/// Finds hosts in data, such as logs and spreadsheets: [`extract`](fn@crate::extract) with options.
///
/// ```
/// use psl_trie::{Extractor, Form};
///
/// let tidying = Extractor::new().with_tidy(true);
/// assert_eq!(tidying.extract("hxxps://evil[.]example/a")?, "evil.example");
///
/// let queries = Extractor::new().with_form(Form::Dns);
/// assert_eq!(queries.extract("aGk+dGhlcmU=.t.example.com.")?, "t.example.com");
/// # Ok::<(), psl_trie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Extractor {
    list: List,
    form: Form,
    tidy: bool,
}

impl Extractor {
    pub(crate) const DEFAULT: Extractor =
        Extractor { list: List::BUILTIN, form: Form::Auto, tidy: false };

    /// Reads [`Form::Auto`] with the built-in list, and does not tidy.
    pub fn new() -> Self {
        Self::DEFAULT
    }

    /// Answers by `list` instead.
    #[must_use]
    pub fn with_list(self, list: List) -> Self {
        Extractor { list, ..self }
    }

    /// Reads each text as `form`.
    #[must_use]
    pub fn with_form(self, form: Form) -> Self {
        Extractor { form, ..self }
    }

    /// Whether to remove quotes and `Name <...>`, undo `[.]`, `(.)`, `[:]` and `hxxp`, and drop a
    /// host's outer dots.
    #[must_use]
    pub fn with_tidy(self, tidy: bool) -> Self {
        Extractor { tidy, ..self }
    }

    /// The host in `text`, which is first trimmed of white space.
    ///
    /// # Errors
    ///
    /// If the text has no host in this form, or more than one reading. Blank text, and nothing
    /// else, gives [`ErrorKind::Empty`].
    #[inline(always)]
    pub fn extract<'a>(&self, text: &'a str) -> Result<Host<'a>, Error> {
        if matches!(self.form, Form::Auto | Form::Url)
            && !self.tidy
            && let Some(host) = self.list.lookup_plain_url(text)
            && is_printable_ascii(text)
        {
            return Ok(host);
        }
        if self.form != Form::Url
            && !(self.drops_trailing_dot() && text.ends_with('.'))
            && let Some(host) = self.list.lookup_ascii_name(text)
        {
            return Ok(host);
        }
        self.read(text)
    }

    #[inline]
    fn drops_trailing_dot(&self) -> bool {
        self.tidy || self.form == Form::Dns
    }

    /// The plain way, which every text may take.
    #[inline(never)]
    fn read<'a>(&self, text: &'a str) -> Result<Host<'a>, Error> {
        let text = text.trim();
        if self.form != Form::Dns {
            refuse_controls(text)?;
        }
        let host = match if self.tidy { tidy::undo(text) } else { Cow::Borrowed(text) } {
            Cow::Borrowed(text) => self.read_form(text)?,
            Cow::Owned(text) => self.read_form(&text)?.into_owned(),
        };
        Ok(if self.drops_trailing_dot() { host.without_trailing_dot() } else { host })
    }

    fn read_form<'a>(&self, text: &'a str) -> Result<Host<'a>, Error> {
        let host = match self.form {
            _ if text.is_empty() => return Err(Error::new(ErrorKind::Empty)),
            Form::Auto => auto::host(&self.list, text, self.tidy),
            Form::Host => self.list.lookup(tidy::leading_dot(text, self.tidy)),
            Form::Url => self.list.lookup_url(text),
            Form::Dns => dns::host(&self.list, text),
        };
        host.map_err(|error| match error.kind() {
            ErrorKind::Empty => Error::new(ErrorKind::NoHost),
            _ => error,
        })
    }
}

impl Default for Extractor {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn is_printable_ascii(text: &str) -> bool {
    // Without an early exit, this is done a vector at a time.
    let all = |bytes: &[u8]| bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let bytes = text.as_bytes();
    match bytes.last_chunk::<16>() {
        // The last block overlaps the others, which spares a loop over the odd bytes.
        Some(last) => all(last) && bytes.as_chunks::<16>().0.iter().all(|block| all(block)),
        None => all(bytes),
    }
}

/// A URL parser drops tabs and line ends, and so would join two columns into one host.
fn refuse_controls(text: &str) -> Result<(), Error> {
    if is_printable_ascii(text) {
        return Ok(());
    }
    let control = text.chars().find(|c| c.is_control());
    control.map_or(Ok(()), |control| Err(Error::at(ErrorKind::ControlCharacter, control)))
}

/// Like [`List::lookup`], but a number such as `404` or `1.5` is not taken for an address.
fn lookup_outside_url<'a>(list: &List, name: &'a str) -> Result<Host<'a>, Error> {
    let host = list.lookup(name)?;
    match host.ip() {
        Some(IpAddr::V4(_)) if host != name.strip_suffix('.').unwrap_or(name) => {
            Err(Error::because(Reason::Ipv4NotPlain))
        }
        _ => Ok(host),
    }
}

#[test]
fn a_bare_name_is_read_the_plain_way_too() {
    let names = [
        "www.example.com",
        "example.com.",
        "com",
        "Com.",
        "A.Example.com",
        "-",
        "a_b.kobe.jp",
        "xn--a.io",
    ];
    for form in [Form::Auto, Form::Host, Form::Url, Form::Dns] {
        for tidy in [false, true] {
            let extractor = Extractor::new().with_form(form).with_tidy(tidy);
            for name in names {
                assert_eq!(extractor.extract(name), extractor.read(name), "{extractor:?}");
            }
        }
    }
}

#[test]
fn a_plain_url_is_read_the_plain_way_too() {
    let url = "https://www.example.com:8443/a/path/of/some/length?and=a#fragment";
    for form in [Form::Auto, Form::Host, Form::Url, Form::Dns] {
        let extractor = Extractor::new().with_form(form);
        for end in 0..=url.len() {
            for at in 0..=end {
                for odd in ["", " ", "\t", "\x7f", "\u{85}", "@", "/", ":", "\\", "A"] {
                    let text = format!("{}{odd}{}", &url[..at], &url[at..end]);
                    assert_eq!(extractor.extract(&text), extractor.read(&text), "{text:?}");
                }
            }
        }
    }
}
