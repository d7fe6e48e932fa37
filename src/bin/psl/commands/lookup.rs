//! `psl lookup`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use psl_trie::{Host, List};

use crate::args::{Lookup, Rows};
use crate::entry::Entry;
use crate::input::lines::{self, Lines};
use crate::input::source::{self, Source};
use crate::output::fields::Field;
use crate::output::report::{Report, say};
use crate::output::rows::Format;
use crate::output::tally::Tally;
use crate::output::{self, escape};

struct Run<'a> {
    list: &'a List,
    args: &'a Lookup,
    report: &'a mut Report,
    format: Format,
    out: Vec<u8>,
    tally: Option<Tally>,
    skipped_hosts: u64,
}

pub fn run(list: &List, args: &Lookup, report: &mut Report) -> Result<()> {
    let stdin = [PathBuf::from("-")];
    let files = if args.inputs.is_empty() && args.files.is_empty() { &stdin } else { &*args.files };
    files.iter().try_for_each(|path| source::ensure_is_not_output(path))?;
    let format = Format::new(&args.fields, args.json);
    let tally = (args.unique || args.count).then(Tally::default);
    let mut run = Run { list, args, report, format, out: Vec::new(), tally, skipped_hosts: 0 };

    run.report.is_no = !args.inputs.is_empty();
    for argument in &args.inputs {
        run.argument(argument)?;
    }
    output::flush(&mut run.out)?;
    for path in files {
        run.file(path)?;
    }
    run.finish()
}

impl Run<'_> {
    fn argument(&mut self, argument: &OsStr) -> Result<()> {
        let Lookup { fields, rows, .. } = self.args;
        let entry = rows.reading.line(self.list, lines::from_bytes(argument.as_encoded_bytes()));
        self.row(&entry)?;

        let asked = if fields.is_empty() { &[Field::Domain] } else { &fields[..] };
        let has_value = asked.iter().any(|&field| rows.view.value(field, &entry).is_some());
        self.report.is_no &= !has_value;
        match &entry.host {
            Err(invalid) => {
                self.report.invalid_row(format_args!("`{}`", escape::bytes(entry.input)), invalid)
            }
            Ok(Some(host)) if !has_value || asked.contains(&Field::Domain) => {
                if host.ip().is_some() {
                    say(format_args!("{host} is an IP address"));
                } else if rows.view.parts(host).is_public_suffix() {
                    say(format_args!("{} is a public suffix", rows.view.name(host.as_str())));
                }
            }
            Ok(_) => {}
        }
        Ok(())
    }

    /// A file that cannot be read is reported, and the run goes on.
    fn file(&mut self, path: &Path) -> Result<()> {
        let source = Source::open(path, None).map_err(|error| self.report.failure(&error));
        let Ok(source) = source else { return Ok(()) };
        let name = source.name.clone();
        let mut lines = Lines::new(source);
        let mut number = 0u64;
        let Rows { reading, view, .. } = self.args.rows;
        let is_plain_run = matches!(&self.format, Format::Text(fields) if *fields == [Field::Domain])
            && reading.keeps_bare_names()
            && !(view.unicode || view.icann_only)
            && self.tally.is_none();
        while let Ok(Some(batch)) = lines.next_batch().map_err(|error| self.report.failure(&error))
        {
            for line in batch {
                number += 1;
                if is_plain_run && line.is_ok_and(|text| self.plain_row(text)) {
                    continue;
                }
                let entry = self.args.rows.reading.line(self.list, line);
                self.row(&entry)?;
                if let Err(invalid) = &entry.host {
                    self.report.invalid_row(format_args!("{name}:{number}"), invalid);
                }
            }
            output::flush(&mut self.out)?;
        }
        Ok(())
    }

    /// Writes the default row of a bare name, much faster than the general way.
    #[inline(always)]
    fn plain_row(&mut self, text: &str) -> bool {
        let host = self.list.lookup(text);
        let Some(domain) = host.as_ref().ok().and_then(Host::registrable_domain) else {
            return false;
        };
        self.out.extend_from_slice(domain.as_bytes());
        self.out.push(b'\n');
        true
    }

    fn row(&mut self, entry: &Entry<'_>) -> Result<()> {
        let start = self.out.len();
        let has_value = self.format.write(self.args.rows.view, entry, &mut self.out)?;
        if let Some(tally) = &mut self.tally {
            self.skipped_hosts += u64::from(!has_value && matches!(entry.host, Ok(Some(_))));
            let is_new = has_value && tally.add(&self.out[start..]);
            if !(is_new && self.args.unique) {
                self.out.truncate(start);
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        if let Some(tally) = self.tally.filter(|_| self.args.count) {
            for (count, row) in tally.into_ranking() {
                self.format.write_counted(count, &row, &mut self.out);
            }
            output::flush(&mut self.out)?;
        }
        match self.skipped_hosts {
            0 => {}
            1 => say("skipped 1 valid host with an empty row; `--fields site` keeps it"),
            count => say(format_args!(
                "skipped {count} valid hosts with an empty row; `--fields site` keeps them"
            )),
        }
        Ok(())
    }
}
