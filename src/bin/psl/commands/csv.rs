//! `psl csv`

use std::path::Path;

use anyhow::{Result, ensure};
use psl_trie::List;

use crate::args::Csv;
use crate::input::csv::columns::Choice;
use crate::input::csv::{RowKind, Sheet};
use crate::input::flags::InputKind;
use crate::input::host::Reader;
use crate::input::source::{self, Source};
use crate::output;
use crate::output::cells::Row;
use crate::output::fields::{self, Field};
use crate::output::report::{FileReport, Report};

/// Short rows under a wide header grow a lot, so one read's rows may be too many to gather.
const MAX_GATHERED: usize = 1 << 20;

struct Run<'a> {
    args: &'a Csv,
    reader: Reader,
    fields: Vec<Field>,
    added_names: &'a [String],
    report: FileReport<'a>,
}

pub fn run(list: &List, args: &Csv, report: &mut Report) -> Result<()> {
    ensure!(
        args.rows.reading.from != InputKind::Blocklist,
        "a blocklist is no table; use `psl lookup --from blocklist`"
    );
    let fields = fields::distinct(&args.fields);
    let added_names = added_names(&args.columns, &fields);
    let choice = Choice::new(&args.columns, &added_names, !args.shape.no_header)?;
    let reader = Reader::new(list, args.rows.reading, Some(args.intake));

    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    source::ensure_is_not_output(path)?;
    let source = Source::open(path, args.intake.encoding)?;
    let report = report.file(&source.name);
    let is_host =
        |cell: &[u8]| matches!(reader.cell(cell).host, Ok(Some(host)) if !host.is_public_suffix());
    let (mut out, sheet) = Sheet::open(source, choice, args.shape, is_host)?;
    let Some(mut sheet) = sheet else { return output::print(out) };

    let mut run = Run { args, reader, fields, added_names: &added_names, report };
    let mut has_rows = false;
    loop {
        match sheet.advance() {
            Ok(Some(kind)) => {
                has_rows = true;
                run.row(kind, &sheet, &mut out);
                if out.len() > MAX_GATHERED {
                    output::flush(&mut out)?;
                }
            }
            Ok(None) => {
                output::flush(&mut out)?;
                if !sheet.read_more()? {
                    run.report.finish();
                    return Ok(());
                }
            }
            Err(error) if has_rows => return output::print(out).and(Err(error)),
            Err(error) => return Err(error),
        }
    }
}

fn added_names(columns: &[String], fields: &[Field]) -> Vec<String> {
    let name = |column: &String, field: &Field| match columns.len() {
        1 => format!("psl_{}", field.name()),
        _ => format!("psl_{column}_{}", field.name()),
    };
    columns.iter().flat_map(|column| fields.iter().map(move |field| name(column, field))).collect()
}

impl Run<'_> {
    fn row(&mut self, kind: RowKind, sheet: &Sheet<'_>, out: &mut Vec<u8>) {
        let (row, names) = (sheet.row(), self.added_names.iter());
        row.write(out, |out| match kind {
            RowKind::Header => names.for_each(|name| row.write_cell(name, out)),
            RowKind::Types => names.for_each(|_| row.write_cell("string", out)),
            RowKind::Comment => {}
            RowKind::Data => self.add_fields(sheet, &row, out),
        });
    }

    fn add_fields(&mut self, sheet: &Sheet<'_>, row: &Row<'_>, out: &mut Vec<u8>) {
        let flaw = sheet.flaw();
        let mut causes = flaw.as_ref().map_or(Vec::new(), |flaw| vec![flaw.to_string()]);
        for (cell, column) in sheet.chosen_cells().zip(&self.args.columns) {
            let outcome = self.reader.cell(cell);
            let mut entry = outcome.entry();
            match (&flaw, entry.host) {
                (Some(flaw), _) => entry.host = Err(flaw),
                (_, Err(cause)) if self.args.columns.len() == 1 => causes.push(cause.to_string()),
                (_, Err(cause)) => causes.push(format!("`{column}`: {cause}")),
                (_, Ok(Some(_))) => self.report.valid_row(),
                (_, Ok(None)) => {}
            }
            for &field in &self.fields {
                row.write_cell(&self.args.rows.view.value(field, &entry).unwrap_or_default(), out);
            }
        }
        if !causes.is_empty() {
            self.report.invalid_row(sheet.line(), causes.join("; "));
        }
    }
}
