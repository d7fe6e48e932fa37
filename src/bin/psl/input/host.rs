//! From a line, an argument or a cell to its host.

use std::borrow::Cow;
use std::ffi::OsStr;

use anyhow::anyhow;
use psl_trie::{ErrorKind, Host, List};

use super::lines::{self, Line};
use super::{MAX_LINE, auto, tidy};
use crate::entry::{Entry, Invalid};
use crate::output::escape;

/// How much of a line that is too long is kept to show.
const SHOWN_OF_LONG_LINE: usize = 100;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Reading {
    /// What each input is
    #[arg(long, value_name = "KIND", default_value = "auto")]
    pub from: InputKind,
    /// First remove quotes and <...>, undo [.] and hxxp, and drop outer dots
    #[arg(long)]
    pub tidy: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum InputKind {
    /// A host, a URL or an e-mail address; what would need a guess is invalid
    #[default]
    Auto,
    /// A host and nothing else
    Host,
    /// An http, https, ws, wss or ftp URL
    Url,
}

impl Reading {
    /// Whether a line that is a name, as it stands, is read as that name.
    pub fn keeps_bare_names(self) -> bool {
        self.from != InputKind::Url && !self.tidy
    }

    pub fn line<'a>(self, list: &List, line: Line<'a>) -> Entry<'a> {
        let bytes = line.map_or_else(|bytes| bytes, str::as_bytes);
        if bytes.len() > MAX_LINE {
            return Entry {
                input: &bytes[..SHOWN_OF_LONG_LINE],
                host: Err("the line is over 1 MiB".into()),
            };
        }
        // In a file with old Mac line endings, a comment would swallow every line after it.
        let trimmed = line.map_or_else(<[u8]>::trim_ascii, |text| text.trim().as_bytes());
        if trimmed.starts_with(b"#") && !trimmed.contains(&b'\r') {
            return Entry { input: bytes, host: Ok(None) };
        }
        self.cell(list, line)
    }

    /// Like a line, but `#` starts no comment.
    pub fn cell<'a>(self, list: &List, cell: Line<'a>) -> Entry<'a> {
        let text = match cell {
            Ok(text) => text.trim(),
            Err(bytes) => {
                return Entry {
                    input: bytes.trim_ascii(),
                    host: Err("the text is not valid UTF-8".into()),
                };
            }
        };
        // Most inputs are a bare name, which needs none of the checks below.
        if self.keeps_bare_names()
            && let Ok(host) = list.lookup(text)
            && host.registrable_domain().is_some()
        {
            return Entry { input: text.as_bytes(), host: Ok(Some(host)) };
        }
        let host = self.read(list, text).map_err(|invalid| {
            let tidy_helps = !self.tidy && Reading { tidy: true, ..self }.read(list, text).is_ok();
            if tidy_helps { format!("{invalid} (`--tidy` would read it)").into() } else { invalid }
        });
        Entry { input: text.as_bytes(), host }
    }

    fn read<'a>(self, list: &List, text: &'a str) -> Result<Option<Host<'a>>, Invalid> {
        if !escape::is_printable_ascii(text)
            && let Some(control) = text.chars().find(|c| c.is_control())
        {
            let what = match control {
                '\t' => "a tab; give one column",
                '\r' => "a carriage return; lines must end in LF or CRLF",
                '\0' => "a null; UTF-16 needs its byte order mark",
                _ => "a control character",
            };
            return Err(format!("the text has U+{:04X}, {what}", u32::from(control)).into());
        }
        if !self.tidy {
            return self.read_bare(list, text);
        }
        let host = match tidy::undo(text) {
            Cow::Borrowed(text) => self.read_bare(list, text)?,
            Cow::Owned(text) => self.read_bare(list, &text)?.map(Host::into_owned),
        };
        Ok(host.map(Host::without_trailing_dot))
    }

    fn read_bare<'a>(self, list: &List, text: &'a str) -> Result<Option<Host<'a>>, Invalid> {
        if matches!(text, "" | "-") {
            return Ok(None);
        }
        Ok(Some(match self.from {
            InputKind::Auto => auto::host(list, text, self.tidy)?,
            InputKind::Host => list.lookup(tidy::leading_dot(text, self.tidy))?,
            InputKind::Url => list.lookup_url(text)?,
        }))
    }
}

/// The host of a command's one argument, which cannot be blank.
pub fn of_argument<'a>(list: &List, argument: &'a OsStr) -> anyhow::Result<Host<'a>> {
    let bytes = argument.as_encoded_bytes();
    let text = lines::from_bytes(bytes).map_err(|_| "the text is not valid UTF-8".into());
    let host = text.and_then(|text| Reading::default().read(list, text.trim()));
    let host = host.and_then(|host| host.ok_or("there is no host".into()));
    host.map_err(|invalid| anyhow!("`{}`: {invalid}", escape::bytes(bytes)))
}

impl From<psl_trie::Error> for Invalid {
    fn from(error: psl_trie::Error) -> Invalid {
        match error.kind() {
            // The library's advice names a function.
            ErrorKind::LooksLikeUrl => "a URL stands where a host belongs; see `--from`".into(),
            _ => error.to_string().into(),
        }
    }
}
