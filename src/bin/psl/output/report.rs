//! Messages, and the exit status that they add up to.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use indicatif::MultiProgress;

use super::escape;
use crate::entry::Entry;

const INVALID_ROWS_SHOWN: u64 = 10;

/// The progress bar lives here, so that a message can be written above it.
pub static PROGRESS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

#[derive(Default)]
pub struct Report {
    pub ignores_invalid: bool,
    /// The command's question was answered with no.
    pub is_no: bool,
    has_failed: bool,
    invalid_rows: u64,
}

/// The rows of one file.
pub struct FileReport<'r> {
    report: &'r mut Report,
    name: String,
    has_valid_row: bool,
    first_invalid: Option<(u64, String)>,
}

impl Report {
    pub fn file(&mut self, name: &str) -> FileReport<'_> {
        FileReport {
            report: self,
            name: name.to_owned(),
            has_valid_row: false,
            first_invalid: None,
        }
    }

    pub fn invalid_row(&mut self, place: impl Display, cause: impl Display) {
        if !self.ignores_invalid {
            self.invalid_rows += 1;
            if self.invalid_rows <= INVALID_ROWS_SHOWN {
                say(format_args!("{place}: {cause}"));
            }
        }
    }

    pub fn failure(&mut self, error: &anyhow::Error) {
        self.has_failed = true;
        say(format_args!("{error:#}"));
    }

    pub fn finish(mut self, outcome: anyhow::Result<()>) -> ExitCode {
        if !outcome.as_ref().is_err_and(super::is_closed_pipe) {
            if self.invalid_rows > INVALID_ROWS_SHOWN {
                let (all, more) = (self.invalid_rows, self.invalid_rows - INVALID_ROWS_SHOWN);
                say(format_args!("{more} more not shown, {all} invalid rows in all"));
            }
            if let Err(error) = outcome {
                self.failure(&error);
            }
        }
        ExitCode::from(if self.has_failed || self.invalid_rows > 0 {
            2
        } else {
            u8::from(self.is_no)
        })
    }
}

impl FileReport<'_> {
    #[inline(always)]
    pub fn entry(&mut self, line: u64, entry: &Entry<'_>) {
        match entry.host {
            Ok(Some(_)) => self.valid_row(),
            Ok(None) => {}
            Err(cause) => self.invalid_row(line, cause),
        }
    }

    #[inline(always)]
    pub fn valid_row(&mut self) {
        self.has_valid_row = true;
    }

    #[cold]
    pub fn invalid_row(&mut self, line: u64, cause: impl Display) {
        self.first_invalid.get_or_insert_with(|| (line, cause.to_string()));
        self.report.invalid_row(format_args!("{}:{line}", self.name), cause);
    }

    pub fn failure(&mut self, error: &anyhow::Error) {
        self.report.failure(error);
    }

    /// Without one valid row the whole file was misread, which nobody means to ignore.
    pub fn finish(self) {
        if self.report.ignores_invalid
            && !self.has_valid_row
            && let Some((line, cause)) = self.first_invalid
        {
            say(format_args!("{}: no row is valid; on line {line}, {cause}", self.name));
        }
    }
}

pub fn say(message: impl Display) {
    write_line(&format!("psl: {message}"));
}

pub fn usage_error(text: &str) {
    text.split_terminator('\n').for_each(write_line);
}

fn write_line(line: &str) {
    let line = format!("{}\n", escape::text(line));
    // There is nowhere left to report a failure of this.
    _ = PROGRESS.suspend(|| io::stderr().write_all(line.as_bytes()));
}
