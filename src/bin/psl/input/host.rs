//! From a line or a cell to its host. The library reads it; this adds empty rows, and advice.

use std::borrow::Cow;

use psl_trie::{Error, ErrorKind, Extractor, Form, Host, List};

use super::flags::{InputKind, Intake, Reading};
use super::lines::{self, Line};
use super::{BYTE_ORDER_MARK, ENCODING_ADVICE, MAX_LINE, blocklist};
use crate::entry::{Entry, Invalid};

/// How much of a line that is too long is kept to show.
const SHOWN_OF_LONG_LINE: usize = 100;

const CARRIAGE_RETURN: &str =
    "the text has U+000D, a carriage return; lines must end in LF or CRLF";

pub struct Reader {
    pub reading: Reading,
    intake: Option<Intake>,
    extractor: Extractor,
    /// Whether the library's host is always the command's, for text that needs no trimming and is
    /// no comment.
    adds_nothing: bool,
}

/// What an [`Entry`] borrows.
pub struct Outcome<'a> {
    pub input: &'a [u8],
    pub host: Result<Option<Host<'a>>, Invalid>,
}

impl Outcome<'_> {
    pub fn entry(&self) -> Entry<'_> {
        Entry { input: self.input, host: self.host.as_ref().map(Option::as_ref) }
    }
}

impl Reader {
    pub fn new(list: &List, reading: Reading, intake: Option<Intake>) -> Reader {
        let form = match reading.from {
            InputKind::Auto | InputKind::Blocklist => Form::Auto,
            InputKind::Host => Form::Host,
            InputKind::Url => Form::Url,
            InputKind::Dns => Form::Dns,
        };
        let needs_known_tld = intake.is_some_and(|intake| intake.known_tld);
        Reader {
            reading,
            intake,
            extractor: Extractor::new()
                .with_list(list.clone())
                .with_form(form)
                .with_tidy(reading.tidy),
            adds_nothing: !(reading.tidy || needs_known_tld || form == Form::Dns),
        }
    }

    /// Like [`Reader::line`], but most lines go straight to the library.
    #[inline(always)]
    pub fn with_line<T>(&self, line: Line<'_>, take: impl FnOnce(&Entry<'_>) -> T) -> T {
        if let Ok(text) = line
            && self.adds_nothing
            && is_bare(text)
            && let Ok(host) = &self.extractor.extract(text)
        {
            return take(&Entry { input: text.as_bytes(), host: Ok(Some(host)) });
        }
        take(&self.line(line).entry())
    }

    #[inline(never)]
    pub fn line<'a>(&self, line: Line<'a>) -> Outcome<'a> {
        let line = match self.whole_line(line) {
            Ok(line) => line,
            Err(outcome) => return outcome,
        };
        match lines::bytes(line) {
            input @ [b'#', ..] => Outcome { input, host: Ok(None) },
            _ => self.outcome(line, true),
        }
    }

    /// The trimmed line, unless it is no single line.
    pub fn whole_line<'a>(&self, line: Line<'a>) -> Result<Line<'a>, Outcome<'a>> {
        if lines::bytes(line).len() > MAX_LINE {
            let input = &lines::bytes(line)[..SHOWN_OF_LONG_LINE];
            return Err(Outcome { input, host: Err("the line is over 1 MiB".into()) });
        }
        let line = trim(line);
        let input = lines::bytes(line);
        // In a file with old Mac line endings, a comment or a label would swallow the other lines.
        if input.contains(&b'\r') {
            let cause = if input.contains(&0) { self.has_null() } else { CARRIAGE_RETURN.into() };
            return Err(Outcome { input, host: Err(cause) });
        }
        Ok(line)
    }

    /// Like a line, but `#` starts no comment.
    pub fn cell<'a>(&self, cell: &'a [u8]) -> Outcome<'a> {
        self.outcome(trim(lines::from_bytes(cell)), false)
    }

    fn outcome<'a>(&self, line: Line<'a>, is_line: bool) -> Outcome<'a> {
        let host = match line {
            Ok(text) => self.host(text).map_err(|error| self.explain(text, &error, is_line)),
            // No label may hold U+FFFD, so those with such bytes are dropped.
            Err(bytes) if self.reading.from == InputKind::Dns => {
                let text = String::from_utf8_lossy(bytes);
                self.host(&text).map(|host| host.map(Host::into_owned)).map_err(|_| self.not_utf8())
            }
            Err(_) => Err(self.not_utf8()),
        };
        Outcome { input: lines::bytes(line), host: host.and_then(|host| self.with_known_tld(host)) }
    }

    /// `None` for text that stands for no value.
    pub fn host<'a>(&self, text: &'a str) -> Result<Option<Host<'a>>, Error> {
        if text == "-" || self.reading.tidy && self.is_wrapped_dash(text) {
            return Ok(None);
        }
        match self.extractor.extract(text) {
            Err(error) if error.kind() == ErrorKind::Empty => Ok(None),
            host => host.map(Some),
        }
    }

    fn is_wrapped_dash(&self, text: &str) -> bool {
        let as_host = || self.extractor.clone().with_form(Form::Host).extract(text);
        // Tidying also makes the host `-` of `-.` and `.-`.
        let mut inside = text.bytes().rev().take_while(|&byte| byte != b'<');
        !inside.any(|byte| byte == b'.' || byte.is_ascii_alphanumeric())
            && as_host().is_ok_and(|host| host == "-")
    }

    pub fn with_known_tld<'a>(&self, host: Option<Host<'a>>) -> Result<Option<Host<'a>>, Invalid> {
        let is_needed = self.intake.is_some_and(|intake| intake.known_tld);
        match host {
            Some(host) if is_needed && host.ip().is_none() && !host.has_known_tld() => {
                Err("the name does not end in a known top-level domain".into())
            }
            host => Ok(host),
        }
    }

    pub fn not_utf8(&self) -> Invalid {
        self.with_encoding_advice("the text is not valid UTF-8")
    }

    fn has_null(&self) -> Invalid {
        self.with_encoding_advice("the text has U+0000, as UTF-16 has without its mark")
    }

    fn with_encoding_advice(&self, cause: &'static str) -> Invalid {
        self.intake.map_or(cause.into(), |_| format!("{cause}; {ENCODING_ADVICE}").into())
    }

    /// Adds the flag that would help.
    #[cold]
    pub fn explain(&self, text: &str, error: &Error, is_line: bool) -> Invalid {
        if text.contains('\0') {
            return self.has_null();
        }
        let cause = cause(text, error);
        let tidy = || self.extractor.clone().with_tidy(true).extract(text);
        let is_auto = self.reading.from == InputKind::Auto;
        if !self.reading.tidy && tidy().err().is_none_or(|error| error.kind() == ErrorKind::Empty) {
            format!("{cause} (`--tidy` would read it)").into()
        } else if is_line && is_auto && blocklist::syntax::is_typical(text) {
            format!("{cause} (`--from blocklist` reads such lines)").into()
        } else {
            cause.into_owned().into()
        }
    }
}

/// The library's cause, in the terms of a file's lines.
pub fn cause(text: &str, error: &Error) -> Cow<'static, str> {
    match error.kind() {
        // The library's advice names a function.
        ErrorKind::LooksLikeUrl => "a URL stands where a host belongs; see `--from`".into(),
        ErrorKind::ControlCharacter if text.contains('\t') => {
            "the text has U+0009, a tab; give one column".into()
        }
        _ => error.to_string().into(),
    }
}

/// True of most lines, and of none that is too long, needs trimming, or is `-` or a comment.
#[inline(always)]
fn is_bare(text: &str) -> bool {
    matches!(text.as_bytes(), [b'.'..=b'~', .., b'!'..=b'~']) && text.len() <= MAX_LINE
}

fn trim(line: Line<'_>) -> Line<'_> {
    match line {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').trim()),
        Err(bytes) => {
            Err(bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes).trim_ascii())
        }
    }
}
