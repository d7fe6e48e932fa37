//! A file or standard input, as UTF-8.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::report::PROGRESS;

/// Small enough to stay in the CPU's cache between reading and writing.
const CHUNK: usize = 64 << 10;

/// A shorter file is done before a bar could be read.
const LONG_FILE: u64 = 8 << 20;

pub struct Source {
    pub name: String,
    pub has_byte_order_mark: bool,
    /// UTF-16 is converted. Other bytes pass as they are, less a byte order mark.
    text: Box<dyn Read>,
}

impl Source {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Source> {
        if path.as_os_str() == "-" {
            static IS_TAKEN: AtomicBool = AtomicBool::new(false);
            ensure!(
                !IS_TAKEN.swap(true, Ordering::Relaxed),
                "standard input can be read only once"
            );
            return Source::new(
                "(standard input)",
                with_progress(io::stdin(), "/dev/stdin".as_ref())?,
            );
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| name.clone())?;
        Source::new(&name, with_progress(file, path)?)
    }

    pub fn new(name: &str, mut bytes: impl Read + 'static) -> Result<Source> {
        let mut start = Vec::new();
        bytes.by_ref().take(3).read_to_end(&mut start).with_context(|| name.to_owned())?;
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(&start).is_some();
        let bytes = Cursor::new(start).chain(bytes);
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Source { name: name.to_owned(), has_byte_order_mark, text: Box::new(text) })
    }

    /// Waits for more text and appends it. False at the end.
    pub fn read_more(&mut self, buffer: &mut Vec<u8>) -> Result<bool> {
        let filled = buffer.len();
        buffer.resize(filled + CHUNK, 0);
        let count = loop {
            match self.text.read(&mut buffer[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.with_context(|| self.name.clone())?,
            }
        };
        buffer.truncate(filled + count);
        Ok(count > 0)
    }
}

fn with_progress(bytes: impl Read + 'static, path: &Path) -> Result<Box<dyn Read>> {
    let len = fs::metadata(path).map_or(0, |metadata| metadata.len());
    if len < LONG_FILE || !io::stderr().is_terminal() || io::stdout().is_terminal() {
        return Ok(Box::new(bytes));
    }
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    Ok(Box::new(PROGRESS.add(ProgressBar::new(len).with_style(style)).wrap_read(bytes)))
}
