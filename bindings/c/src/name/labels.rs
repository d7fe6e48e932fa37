//! Any bytes as labels, and the end of them that a rule could name.

use std::borrow::Cow;
use std::iter;

use idna::AsciiDenyList;

const MAX_LABEL: usize = 63;
const MAX_NAME: usize = 253;

/// What IDNA reads as a dot.
const DOTS: [&str; 4] = [".", "\u{3002}", "\u{ff0e}", "\u{ff61}"];

/// Where labels end, and which of them are blank.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// As libpsl and its callers split a name: at `.` alone.
    Literal,
    /// As a browser does: at every kind of dot, and a label of invisible characters is blank.
    Idna,
}

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) start: usize,
    bytes: &'a [u8],
    reading: Reading,
}

impl<'a> Label<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.bytes.is_empty()
            || self.reading == Reading::Idna && self.in_ascii().is_some_and(|text| text.is_empty())
    }

    /// The label as a rule would spell it. `None` if no rule could.
    fn canonical(&self) -> Option<Cow<'a, str>> {
        let is_label_byte = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        self.in_ascii()
            .filter(|text| (1..=MAX_LABEL).contains(&text.len()) && text.bytes().all(is_label_byte))
    }

    fn in_ascii(&self) -> Option<Cow<'a, str>> {
        match self.bytes.is_ascii() {
            true => str::from_utf8(self.bytes).ok().map(Cow::Borrowed),
            false => idna::domain_to_ascii_cow(self.bytes, AsciiDenyList::EMPTY).ok(),
        }
    }
}

/// The labels of `name` from the right, without the blank ones that trailing dots make.
pub(super) fn labels(name: &[u8], reading: Reading) -> impl Iterator<Item = Label<'_>> {
    let dot_before = move |text: &[u8], end: usize| match reading {
        Reading::Literal => (text[end - 1] == b'.').then(|| (end - 1, end)),
        Reading::Idna => {
            let dot = DOTS.iter().find(|dot| text[..end].ends_with(dot.as_bytes()))?;
            Some((end - dot.len(), end))
        }
    };
    let mut rest = Some(name);
    let all = iter::from_fn(move || {
        let text = rest?;
        let dot = (1..=text.len()).rev().find_map(|end| dot_before(text, end));
        rest = dot.map(|(dot_start, _)| &text[..dot_start]);
        let start = dot.map_or(0, |(_, dot_end)| dot_end);
        Some(Label { start, bytes: &text[start..], reading })
    });
    all.skip_while(Label::is_blank)
}

/// The longest end of a name that is short and clean enough for `lookup`.
///
/// No rule names the label before it, so that label can match a wildcard at most, and what stands
/// further left does not count.
pub(super) struct Tail {
    pub(super) ascii: String,
    pub(super) labels: usize,
    pub(super) is_whole_name: bool,
}

impl Tail {
    pub(super) fn of(name: &[u8], reading: Reading) -> Tail {
        let mut tail =
            Tail { ascii: String::with_capacity(MAX_NAME), labels: 0, is_whole_name: true };
        for label in labels(name, reading) {
            let dot = if tail.labels == 0 { "" } else { "." };
            let room = MAX_NAME.saturating_sub(tail.ascii.len() + dot.len());
            let Some(text) = label.canonical().filter(|text| text.len() <= room) else {
                tail.is_whole_name = false;
                break;
            };
            tail.ascii.insert_str(0, dot);
            tail.ascii.insert_str(0, &text);
            tail.labels += 1;
        }
        tail
    }
}
