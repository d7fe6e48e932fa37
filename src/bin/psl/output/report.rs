//! Messages, and the exit status that they add up to.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use indicatif::MultiProgress;

use super::escape;
use crate::entry::Invalid;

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

impl Report {
    pub fn invalid_row(&mut self, place: impl Display, cause: &Invalid) {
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
