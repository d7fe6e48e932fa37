//! The records below a table's header, in bounded memory.

use anyhow::{Result, bail, ensure};

use super::header::Header;
use super::record::{Progress, Record, blank_lines_len};
use crate::input::source::Source;

pub struct Records {
    source: Source,
    buffer: Vec<u8>,
    taken: usize,
    record: Record,
    is_record_given: bool,
    has_ended: bool,
    line_break: u8,
    /// The line at `taken`, and the one on which the record began.
    line: usize,
    record_line: usize,
}

impl Records {
    /// `buffer` is all that was read to find `header`.
    pub fn below(header: Header, buffer: Vec<u8>, source: Source) -> Records {
        let line_break = match header.terminator(&buffer) {
            csv::Terminator::Any(byte) => byte,
            _ => b'\n',
        };
        let mut records = Records {
            source,
            buffer,
            taken: 0,
            record: header.record,
            is_record_given: true,
            has_ended: false,
            line_break,
            line: 1,
            record_line: 1,
        };
        records.take(header.span.start);
        records.record_line = records.line;
        records.take(header.span.len());
        records
    }

    /// The next record that has been read, if [`Records::read_more`] is not due.
    pub fn next_buffered(&mut self) -> Result<Option<&Record>> {
        if std::mem::take(&mut self.is_record_given) {
            self.record.clear();
        }
        if !self.record.is_open() {
            self.take(blank_lines_len(&self.buffer[self.taken..]));
            self.record_line = self.line;
        }
        let mut rest = &self.buffer[self.taken..];
        let progress = self.record.feed(&mut rest);
        self.take(self.buffer.len() - self.taken - rest.len());
        match progress {
            Progress::NeedsInput => Ok(None),
            Progress::TooLong => {
                bail!("{}: the record is over 1 MiB; is a quote left open?", self.place())
            }
            Progress::Complete => {
                self.is_record_given = true;
                Ok(Some(&self.record))
            }
        }
    }

    /// Waits for input. False at the end of the table.
    pub fn read_more(&mut self) -> Result<bool> {
        if self.has_ended {
            ensure!(
                !self.record.is_open(),
                "{}: a quote is still open at the end of the table",
                self.place()
            );
            return Ok(false);
        }
        self.buffer.clear();
        self.taken = 0;
        self.has_ended = !self.source.read_more(&mut self.buffer)?;
        if self.has_ended {
            self.buffer.push(b'\n');
        }
        Ok(true)
    }

    /// `FILE:LINE` of the latest record, which at first is the header.
    pub fn place(&self) -> String {
        format!("{}:{}", self.source.name, self.record_line)
    }

    fn take(&mut self, len: usize) {
        let taken = &self.buffer[self.taken..][..len];
        self.line += taken.iter().filter(|&&byte| byte == self.line_break).count();
        self.taken += len;
    }
}
