//! The entries of a file of lines: one for each line, or for each host that a blocklist blocks.

use anyhow::Result;

use super::blocklist::{self, Blocked};
use super::host::{InputKind, Outcome, Reader};
use super::lines::{self, Line, Lines};
use super::source::Source;
use crate::entry::{Entry, Invalid};
use crate::output::escape;
use crate::output::report::{Report, say};

/// Each of a line's rows may repeat the line, so those of a longer one are not gathered.
const LONG_LINE: usize = 1 << 10;

pub trait Sink {
    fn take(&mut self, entry: &Entry<'_>) -> Result<()>;

    /// Called before any wait for input.
    fn flush(&mut self) -> Result<()>;
}

/// A file that cannot be read to its end is reported. An error is the sink's.
pub fn of_file(
    source: Source,
    reader: &Reader,
    report: &mut Report,
    sink: &mut impl Sink,
) -> Result<()> {
    let name = source.name.clone();
    let mut report = report.file(&name);
    let mut lines = Lines::new(source);
    let mut blocklist = Blocklist::if_asked_for(reader);
    let mut number = 0;
    while let Ok(Some(batch)) = lines.next_batch().map_err(|error| report.failure(&error)) {
        if let Some(blocklist) = &mut blocklist {
            for line in batch {
                number += 1;
                blocklist.each_entry(line, |entry| {
                    report.entry(number, entry);
                    sink.take(entry)?;
                    if entry.input.len() > LONG_LINE { sink.flush() } else { Ok(()) }
                })?;
            }
        } else {
            for line in batch {
                number += 1;
                reader.with_line(
                    line,
                    #[inline(always)]
                    |entry| {
                        report.entry(number, entry);
                        sink.take(entry)
                    },
                )?;
            }
        }
        sink.flush()?;
    }
    blocklist.inspect(|blocklist| blocklist.say_skipped(&name));
    report.finish();
    Ok(())
}

pub struct Blocklist<'a> {
    reader: &'a Reader,
    /// Known from the first line that is not blank.
    is_adblock: Option<bool>,
    line_count: u64,
    skipped_count: u64,
    first_skipped: Option<String>,
}

impl<'a> Blocklist<'a> {
    pub fn if_asked_for(reader: &'a Reader) -> Option<Blocklist<'a>> {
        (reader.reading.from == InputKind::Blocklist).then_some(Blocklist {
            reader,
            is_adblock: None,
            line_count: 0,
            skipped_count: 0,
            first_skipped: None,
        })
    }

    pub fn each_entry(
        &mut self,
        line: Line<'_>,
        mut take: impl FnMut(&Entry<'_>) -> Result<()>,
    ) -> Result<()> {
        let reader = self.reader;
        self.line_count += 1;
        let input = match reader.whole_line(line) {
            Ok(line) if lines::bytes(line).contains(&0) => {
                return take(&reader.cell(lines::bytes(line)).entry());
            }
            Ok(line) => lines::bytes(line),
            Err(outcome) => return take(&outcome.entry()),
        };
        // A comment may be in any encoding.
        let text = String::from_utf8_lossy(input);
        if !text.is_empty() {
            self.is_adblock.get_or_insert_with(|| blocklist::is_adblock_header(&text));
        }
        let is_garbled = |name: &str| line.is_err() && name.contains(char::REPLACEMENT_CHARACTER);
        let mut take = |host: Result<_, Invalid>| {
            take(
                &Outcome { input, host: host.and_then(|host| reader.with_known_tld(host)) }.entry(),
            )
        };
        match blocklist::parse(&text, self.is_adblock == Some(true)) {
            Blocked::Names(names) => names.into_iter().try_for_each(|name| {
                take(match reader.host(name) {
                    _ if is_garbled(name) => Err(reader.not_utf8()),
                    Ok(host) if host.is_some() && blocklist::may_be_name(name) => Ok(host),
                    Ok(_) => Err("something that is no bare host stands in a host's place".into()),
                    Err(error) => Err(reader.explain(name, &error, false)),
                })
            }),
            Blocked::MaybeName(name) if is_garbled(name) => take(Err(reader.not_utf8())),
            Blocked::MaybeName(name) => match reader.host(name) {
                Ok(host @ Some(_)) => take(Ok(host)),
                _ => self.skip(input),
            },
            Blocked::OtherForm => self.skip(input),
        }
    }

    fn skip(&mut self, line: &[u8]) -> Result<()> {
        self.skipped_count += 1;
        self.first_skipped.get_or_insert_with(|| {
            format!("line {}: `{:.100}`", self.line_count, escape::bytes(line))
        });
        Ok(())
    }

    pub fn say_skipped(&self, name: &str) {
        match (self.skipped_count, &self.first_skipped) {
            (_, None) => {}
            (1, Some(first)) => {
                say(format_args!("{name}: skipped 1 line of another form, {first}"))
            }
            (count, Some(first)) => {
                say(format_args!("{name}: skipped {count} lines of other forms, first {first}"));
            }
        }
    }
}
