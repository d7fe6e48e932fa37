//! `--from blocklist`: an entry for each host that a line blocks.

pub mod syntax;

use anyhow::Result;

use super::flags::InputKind;
use super::host::{Outcome, Reader};
use super::lines::{self, Line};
use crate::entry::{Entry, Invalid};
use crate::output::escape;
use crate::output::report::say;
use syntax::Blocked;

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
            self.is_adblock.get_or_insert_with(|| syntax::is_adblock_header(&text));
        }
        let is_garbled = |name: &str| line.is_err() && name.contains(char::REPLACEMENT_CHARACTER);
        let mut take = |host: Result<_, Invalid>| {
            take(
                &Outcome { input, host: host.and_then(|host| reader.with_known_tld(host)) }.entry(),
            )
        };
        match syntax::parse(&text, self.is_adblock == Some(true)) {
            Blocked::Names(names) => names.into_iter().try_for_each(|name| {
                take(match reader.host(name) {
                    _ if is_garbled(name) => Err(reader.not_utf8()),
                    Ok(host) if host.is_some() && syntax::may_be_name(name) => Ok(host),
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
