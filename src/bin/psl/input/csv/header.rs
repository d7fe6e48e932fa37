//! Finds a table's header, and with it the delimiter and the line ending.

use std::ops::Range;

use anyhow::{Result, bail};

use super::record::{Progress, Record, blank_lines_len};
use crate::input::MAX_LINE;
use crate::input::source::Source;
use crate::output::escape;

const MAX_RECORDS: usize = 100;
const COLUMNS_SHOWN: usize = 50;

pub struct Header {
    pub record: Record,
    pub delimiter: u8,
    /// Where it stands in the buffer, with the first byte of its line break.
    pub span: Range<usize>,
}

/// Reads into `buffer` until a record has a cell `name`. `None` if the table has no record at all.
pub fn find(
    source: &mut Source,
    buffer: &mut Vec<u8>,
    name: &str,
    delimiters: &[u8],
) -> Result<Option<Header>> {
    let mut has_more = true;
    let mut widest: Option<Header> = None;
    let (mut start, mut records) = (0, 0);
    while records < MAX_RECORDS {
        start += blank_lines_len(&buffer[start..]);
        let splits =
            delimiters.iter().filter_map(|&delimiter| split(buffer, start, delimiter, has_more));
        let splits = Vec::from_iter(splits);
        if splits.len() < delimiters.len() && has_more && buffer.len() <= MAX_LINE + 1 {
            has_more = source.read_more(buffer)?;
            continue;
        }
        // Of equals the last is the greatest, so ties go to the first delimiter.
        let rank = |split: &Header| (split.columns_named(name).next().is_some(), split.width());
        let Some(best) = splits.into_iter().rev().max_by_key(rank) else { break };
        match best.columns_named(name).count() {
            0 => {}
            1 => return Ok(Some(best)),
            _ => {
                bail!("{}: more than one column is named `{name}`; {}", source.name, best.columns())
            }
        }
        (start, records) = (best.span.end, records + 1);
        widest = widest.filter(|widest| widest.width() >= best.width()).or(Some(best));
    }
    let seen = match widest {
        Some(widest) => widest.columns(),
        None if start == buffer.len() && !has_more => return Ok(None),
        None => "the first record does not end; is a quote left open?".to_owned(),
    };
    bail!(
        "{}: no column `{name}` in the first {MAX_RECORDS} records and 1 MiB; {seen}",
        source.name
    )
}

/// The record at `start`, if all of it is there, and enough after it to tell CR from CRLF.
fn split(buffer: &[u8], start: usize, delimiter: u8, has_more: bool) -> Option<Header> {
    let mut record = Record::new(delimiter);
    let mut rest = &buffer[start..];
    let is_complete = match record.feed(&mut rest) {
        Progress::Complete => !(has_more && rest.is_empty() && buffer.ends_with(b"\r")),
        Progress::NeedsInput => {
            !has_more && matches!(record.feed(&mut &b"\n"[..]), Progress::Complete)
        }
        Progress::TooLong => false,
    };
    let span = start..buffer.len() - rest.len();
    (is_complete && span.end <= MAX_LINE + 1).then_some(Header { record, delimiter, span })
}

impl Header {
    pub fn width(&self) -> usize {
        self.record.cells().len()
    }

    /// Ignores case and surrounding space.
    pub fn columns_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = name.trim().to_lowercase();
        let is_named = move |cell: &[u8]| {
            str::from_utf8(cell).is_ok_and(|cell| cell.trim().to_lowercase() == name)
        };
        self.record
            .cells()
            .enumerate()
            .filter_map(move |(column, cell)| is_named(cell).then_some(column))
    }

    pub fn terminator(&self, buffer: &[u8]) -> csv::Terminator {
        match buffer[self.span.end - 1..] {
            [b'\r', b'\n', ..] => csv::Terminator::CRLF,
            [b'\r', ..] => csv::Terminator::Any(b'\r'),
            _ => csv::Terminator::Any(b'\n'),
        }
    }

    fn columns(&self) -> String {
        let shown = self
            .record
            .cells()
            .take(COLUMNS_SHOWN)
            .map(|cell| format!("`{:.100}`", escape::bytes(cell)));
        let more = if self.width() > COLUMNS_SHOWN { ", ..." } else { "" };
        format!("the columns are {}{more}", Vec::from_iter(shown).join(", "))
    }
}
