//! `psl csv`

use std::io::{self, StdoutLock};
use std::iter::repeat_n;
use std::path::Path;

use anyhow::{Result, bail};
use psl_trie::List;

use crate::args::{Csv, Rows};
use crate::entry::Invalid;
use crate::input::csv::record::{Record, blank_lines_len};
use crate::input::csv::records::Records;
use crate::input::source::{self, Source};

use crate::input::{csv::header, lines};
use crate::output::fields::{self, Field};
use crate::output::report::{Report, say};
use crate::output::{self, escape};

struct Output<'a> {
    list: &'a List,
    rows: &'a Rows,
    added: Vec<Field>,
    column: usize,
    width: usize,
    writer: csv::Writer<StdoutLock<'static>>,
}

pub fn run(list: &List, args: &Csv, report: &mut Report) -> Result<()> {
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    source::ensure_is_not_output(path)?;
    let mut source = Source::open(path, None)?;
    let mut buffer = Vec::new();
    let delimiters = args.delimiter.map_or(b",;\t".to_vec(), |delimiter| vec![delimiter]);
    let Some(header) = header::find(&mut source, &mut buffer, &args.column, &delimiters)? else {
        return Ok(());
    };
    let added =
        fields::named(&args.fields).into_iter().map(|(field, name)| (field, format!("psl_{name}")));
    let (added, added_names): (Vec<_>, Vec<_>) = added.unzip();
    if let Some(name) = added_names.iter().find(|name| header.columns_named(name).next().is_some())
    {
        bail!("{}: the table already has a column `{name}`", source.name);
    }

    let above = &buffer[..header.span.start];
    let is_first_record = blank_lines_len(above) == above.len();
    let mark = if source.encoding.is_some() { "\u{feff}" } else { "" };
    output::print([mark.as_bytes(), above].concat())?;
    let mut writer = csv::WriterBuilder::new()
        .delimiter(header.delimiter)
        .terminator(header.terminator(&buffer))
        .flexible(true)
        .buffer_capacity(64 << 10)
        .from_writer(io::stdout().lock());
    written(
        writer.write_record(header.record.cells().chain(added_names.iter().map(String::as_bytes))),
    )?;
    let column = header.columns_named(&args.column).next().unwrap_or_default();
    let mut out = Output { list, rows: &args.rows, added, column, width: header.width(), writer };

    let mut records = Records::below(header, buffer, source);
    if !is_first_record {
        say(format_args!(
            "{}: the header is here; the rows above it are copied as they are",
            records.place()
        ));
    }
    loop {
        while let Some(record) = records.next_buffered()? {
            if let Some(invalid) = written(out.write_row(record))? {
                report.invalid_row(records.place(), &invalid);
            }
        }
        output::written(out.writer.flush())?;
        if !records.read_more()? {
            return Ok(());
        }
    }
}

impl Output<'_> {
    /// Writes the added cells under their headers however long the row is, and says if it is invalid.
    fn write_row(&mut self, record: &Record) -> csv::Result<Option<Invalid>> {
        let cell = record.cells().nth(self.column).unwrap_or_default();
        let mut entry = self.rows.reading.cell(self.list, lines::from_bytes(cell));
        let (len, width) = (record.cells().len(), self.width);
        if len > width {
            entry.host = Err(format!("the row has {len} cells, but the header has {width}").into());
        }
        for cell in record.cells().take(width).chain(repeat_n(&b""[..], width.saturating_sub(len)))
        {
            self.writer.write_field(cell)?;
        }
        for &field in &self.added {
            let value = self.rows.view.value(field, &entry).unwrap_or_default();
            self.writer.write_field(&*escape::cell(&value))?;
        }
        self.writer.write_record(record.cells().skip(width))?;
        Ok(entry.host.err())
    }
}

/// Unwraps the I/O error, by which a closed pipe is told from a full disk.
fn written<T>(result: csv::Result<T>) -> Result<T> {
    output::written(result.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }))
}
