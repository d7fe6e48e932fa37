//! Tables and logs, row by row, with the bytes that each row had.

pub mod columns;
mod header;
mod log;
mod record;
mod records;
mod simple_line;

use anyhow::{Context, Result};
use encoding_rs::UTF_8;

use super::BYTE_ORDER_MARK;
use super::flags::Shape;
use super::source::Source;
use crate::entry::Invalid;
use crate::output::cells::{Quoting, Row};
use crate::output::report::say;
use columns::{Choice, Columns};
use header::Search;
use records::{NO_QUOTES, Records};

#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    Header,
    /// Zeek's `#types`.
    Types,
    /// Any other `#` line of a log.
    Comment,
    Data,
}

pub struct Sheet<'a> {
    records: Records,
    choice: Choice<'a>,
    shape: Shape,
    is_log: bool,
    columns: Columns,
    delimiter: u8,
    /// How much of the row's text stands under the header, and how many cells it lacks.
    named_len: usize,
    missing: usize,
}

impl<'a> Sheet<'a> {
    /// Also gives the bytes above the first row. Without any row, they are all that there is.
    pub fn open(
        mut source: Source,
        choice: Choice<'a>,
        shape: Shape,
        is_host: impl Fn(&[u8]) -> bool,
    ) -> Result<(Vec<u8>, Option<Sheet<'a>>)> {
        let mut buffer = Vec::new();
        let search = Search::new(&mut source, &mut buffer, !shape.no_quotes);
        let Some(start) = search.find(&choice, shape.delimiter, is_host)? else {
            return Ok((buffer.trim_ascii_start().to_vec(), None));
        };
        let mark = if source.encoding.is_some() { BYTE_ORDER_MARK } else { "" };
        let above = [mark.as_bytes(), &buffer[..start.at]].concat();
        let records = Records::new(source, buffer, start.at, start.dialect);
        if start.has_title {
            let place = records.place();
            say(format_args!(
                "{place}: the header is here; the rows above it are copied as they are"
            ));
        }
        let sheet = Sheet {
            records,
            choice,
            shape,
            is_log: start.is_log,
            columns: Columns::default(),
            delimiter: start.dialect.delimiter,
            named_len: 0,
            missing: 0,
        };
        Ok((above, Some(sheet)))
    }

    /// Goes to the next row. `None` if [`Sheet::read_more`] is due first.
    pub fn advance(&mut self) -> Result<Option<RowKind>> {
        if !self.records.advance()? {
            return Ok(None);
        }
        (self.named_len, self.missing) = (self.records.text().len(), 0);
        let kind = if self.is_log { self.log_row()? } else { self.table_row()? };
        if kind == RowKind::Data {
            let (record, width) = (&self.records.record, self.columns.width);
            self.delimiter = record.dialect.delimiter;
            self.missing = width.saturating_sub(record.width());
            if record.width() > width {
                let named = record.written_cells(self.records.text()).take(width);
                self.named_len = named.map(|cell| cell.len() + 1).sum::<usize>() - 1;
            }
        }
        Ok(Some(kind))
    }

    /// Waits for input. False at the end.
    pub fn read_more(&mut self) -> Result<bool> {
        self.records.read_more()
    }

    pub fn line(&self) -> u64 {
        self.records.line
    }

    pub fn row(&self) -> Row<'_> {
        let (named, surplus) = self.records.text().split_at(self.named_len);
        Row {
            mark: self.records.mark(),
            named,
            missing: self.missing,
            surplus,
            line_break: self.records.line_break(),
            delimiter: self.delimiter,
            quoting: match self.records.record.dialect.has_quotes {
                true => Quoting::Quotes,
                false if self.is_log => Quoting::Log,
                false => Quoting::Bare,
            },
        }
    }

    pub fn chosen_cells(&self) -> impl Iterator<Item = &[u8]> {
        let cells = self.columns.chosen.iter().map(|&column| self.records.record.cell(column));
        cells.map(|cell| if self.is_log && log::is_empty(cell) { &[] } else { cell })
    }

    /// Why the cells of a row of data cannot be trusted.
    pub fn flaw(&self) -> Option<Invalid> {
        let (record, text) = (&self.records.record, self.records.text());
        let (len, width) = (record.width(), self.columns.width);
        if (width..len).any(|column| !record.cell(column).trim_ascii().is_empty()) {
            let model = if self.shape.no_header { "first row" } else { "header" };
            return Some(format!("the row has {len} cells, but the {model} has {width}").into());
        }
        if len < width && record.has_swallowed(&[self.delimiter], text) {
            return Some(
                format!("a quote that closes in mid-cell joins cells; {NO_QUOTES}").into(),
            );
        }
        // Only an encoding of all Unicode can have held this character.
        let encoding = self.records.source.encoding.filter(|it| it.output_encoding() != UTF_8)?;
        memchr::memmem::find(text, "\u{fffd}".as_bytes())?;
        Some(
            format!("bytes that are not {} became U+FFFD; see `--encoding`", encoding.name())
                .into(),
        )
    }

    fn table_row(&mut self) -> Result<RowKind> {
        if self.columns.width > 0 {
            return Ok(RowKind::Data);
        }
        self.columns = self.find_columns(&Vec::from_iter(self.records.record.cells()))?;
        Ok(if self.shape.no_header { RowKind::Data } else { RowKind::Header })
    }

    fn log_row(&mut self) -> Result<RowKind> {
        let (text, given) = (self.records.text(), self.shape.delimiter);
        if !text.starts_with(b"#") {
            // The W3C allows any white space, and CloudFront has tabs below a header with spaces.
            let tab_count = || memchr::memchr_iter(b'\t', text).count();
            if self.delimiter == b' '
                && given.is_none()
                && tab_count() + 1 >= self.columns.width.max(2)
            {
                self.records.set_delimiter(b'\t');
            }
            return Ok(RowKind::Data);
        }
        let Some(header) = log::Header::parse(text, given) else {
            let is_types = log::is_types(text, self.delimiter);
            return Ok(if is_types { RowKind::Types } else { RowKind::Comment });
        };
        self.columns = self.find_columns(&header.names)?;
        (self.delimiter, self.named_len) = (header.delimiter, header.len);
        self.records.set_delimiter(given.unwrap_or(self.delimiter));
        Ok(RowKind::Header)
    }

    fn find_columns(&self, cells: &[&[u8]]) -> Result<Columns> {
        self.choice.find_in(cells).with_context(|| self.records.place())
    }
}
