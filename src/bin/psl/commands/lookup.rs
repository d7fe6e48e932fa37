//! `psl lookup`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use psl_trie::List;

use crate::args::Lookup;
use crate::entry::Entry;
use crate::input::blocklist::Blocklist;
use crate::input::entries::{self, Sink};
use crate::input::host::Reader;
use crate::input::lines;
use crate::input::source::{self, Source};
use crate::output::fields::Field;
use crate::output::report::{Report, say};
use crate::output::rows::Format;
use crate::output::tally::Tally;
use crate::output::{self, escape};

struct Run<'a> {
    args: &'a Lookup,
    format: Format,
    out: Vec<u8>,
    tally: Option<Tally>,
    skipped_hosts: u64,
}

pub fn run(list: &List, args: &Lookup, report: &mut Report) -> Result<()> {
    let stdin = [PathBuf::from("-")];
    let files = if args.inputs.is_empty() && args.files.is_empty() { &stdin } else { &*args.files };
    files.iter().try_for_each(|path| source::ensure_is_not_output(path))?;
    let reader = Reader::new(list, args.rows.reading, Some(args.intake));
    let mut run = Run {
        args,
        format: Format::new(&args.fields, args.json, args.rows.view),
        out: Vec::new(),
        tally: (args.unique || args.count).then(Tally::default),
        skipped_hosts: 0,
    };

    run.arguments(&reader, report)?;
    for path in files {
        match Source::open(path, args.intake.encoding) {
            Ok(source) => entries::of_file(source, &reader, report, &mut run)?,
            Err(error) => report.failure(&error),
        }
    }
    run.finish()
}

impl Sink for Run<'_> {
    #[inline(always)]
    fn take(&mut self, entry: &Entry<'_>) -> Result<()> {
        let start = self.out.len();
        let has_value = self.format.write(entry, &mut self.out);
        match &mut self.tally {
            None => {}
            Some(tally) if has_value => tally.end_row(self.out.len()),
            Some(_) => {
                self.skipped_hosts += u64::from(matches!(entry.host, Ok(Some(_))));
                self.out.truncate(start);
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        if let Some(tally) = &mut self.tally {
            tally.add_rows(&mut self.out, self.args.unique);
        }
        output::flush(&mut self.out)
    }
}

impl Run<'_> {
    fn arguments(&mut self, reader: &Reader, report: &mut Report) -> Result<()> {
        report.is_no = !self.args.inputs.is_empty();
        let mut blocklist = Blocklist::if_asked_for(reader);
        for argument in &self.args.inputs {
            if is_file(argument) {
                let name = argument.display();
                say(format_args!("`{name}` is read as a host; to read the file, give `-f {name}`"));
            }
            let line = lines::from_bytes(argument.as_encoded_bytes());
            match &mut blocklist {
                Some(blocklist) => {
                    blocklist.each_entry(line, |entry| self.argument(entry, report))?
                }
                None => self.argument(&reader.line(line).entry(), report)?,
            }
        }
        blocklist.inspect(|blocklist| blocklist.say_skipped("(arguments)"));
        self.flush()
    }

    fn argument(&mut self, entry: &Entry<'_>, report: &mut Report) -> Result<()> {
        let Lookup { fields, rows, .. } = self.args;
        let asked = if fields.is_empty() { &[Field::Domain] } else { &fields[..] };
        let has_value = asked.iter().any(|&field| rows.view.value(field, entry).is_some());
        report.is_no &= !has_value;
        match entry.host {
            Err(invalid) => {
                report.invalid_row(format_args!("`{}`", escape::bytes(entry.input)), invalid)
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
        self.take(entry)
    }

    fn finish(mut self) -> Result<()> {
        if let Some(tally) = self.tally.filter(|_| self.args.count) {
            tally.rank(|count, row| self.format.write_counted(count, row, &mut self.out));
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

/// A folder does not count, since web servers name theirs after hosts.
fn is_file(argument: &OsStr) -> bool {
    // To look for `//example.com/a`, Windows would connect to that host.
    !matches!(argument.as_encoded_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
        && Path::new(argument).metadata().is_ok_and(|metadata| !metadata.is_dir())
}
