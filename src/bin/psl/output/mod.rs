//! Results on standard output, and messages on standard error.

pub mod cells;
pub mod escape;
pub mod fields;
mod json;
pub mod report;
pub mod rows;
pub mod tally;

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Result};

/// Writes to standard output at once. Callers gather rows first, so that this is seldom called.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

pub fn written<T>(result: io::Result<T>) -> Result<T> {
    result.context(WriteFailed)
}

/// Marks an error as one of standard output.
#[derive(Debug)]
struct WriteFailed;

impl fmt::Display for WriteFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cannot write the results")
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    error.is::<WriteFailed>() && kind == Some(io::ErrorKind::BrokenPipe)
}

/// Prints the gathered rows, and empties `rows` for more.
pub fn flush(rows: &mut Vec<u8>) -> Result<()> {
    print(&*rows)?;
    rows.clear();
    Ok(())
}
