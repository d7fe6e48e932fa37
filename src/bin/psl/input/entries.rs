//! The entries of a file of lines: one for each line, or for each host that a blocklist blocks.

use anyhow::Result;

use super::blocklist::Blocklist;
use super::host::Reader;
use super::lines::Lines;
use super::source::Source;
use crate::entry::Entry;
use crate::output::report::Report;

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
