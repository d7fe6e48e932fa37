//! A source in batches of whole lines, in bounded memory.

use anyhow::Result;
use memchr::{memchr, memrchr};

use super::source::Source;
use super::{MAX_LINE, block};

/// A line without its line break: its text, or its bytes if they are not UTF-8.
pub type Line<'a> = Result<&'a str, &'a [u8]>;

pub struct Lines {
    source: Source,
    buffer: Vec<u8>,
    /// How much of the buffer the last batch had.
    taken: usize,
    /// Of the last batch's lines.
    ends: Vec<usize>,
    is_skipping_long_line: bool,
    has_ended: bool,
}

impl Lines {
    pub fn new(source: Source) -> Lines {
        Lines {
            source,
            buffer: Vec::new(),
            taken: 0,
            ends: Vec::new(),
            is_skipping_long_line: false,
            has_ended: false,
        }
    }

    /// The lines that one read completes. Only this waits for input.
    pub fn next_batch(&mut self) -> Result<Option<impl Iterator<Item = Line<'_>>>> {
        if self.has_ended {
            return Ok(None);
        }
        self.buffer.drain(..self.taken);
        let searched = self.buffer.len();
        self.has_ended = !self.source.read_more(&mut self.buffer)?;
        if self.is_skipping_long_line {
            let end = memchr(b'\n', &self.buffer);
            self.buffer.drain(..end.map_or(self.buffer.len(), |end| end + 1));
            self.is_skipping_long_line = end.is_none();
        }
        self.taken = memrchr(b'\n', &self.buffer[searched..]).map_or(0, |end| searched + end + 1);

        // A line that is sure to be too long is given out at once, since it may never end.
        let unfinished = self.buffer.len() - self.taken;
        if unfinished > MAX_LINE + "\r".len() || self.has_ended && unfinished > 0 {
            self.is_skipping_long_line = true;
            self.buffer.push(b'\n');
            self.taken = self.buffer.len();
        }
        let batch = &self.buffer[..self.taken];
        find_ends(batch, &mut self.ends);
        Ok(Some(split(batch, &self.ends)))
    }
}

fn find_ends(batch: &[u8], ends: &mut Vec<usize>) {
    ends.clear();
    let (blocks, rest) = batch.as_chunks();
    let mut last = [0; block::LEN];
    last[..rest.len()].copy_from_slice(rest);
    for (block, offset) in blocks.iter().chain([&last]).zip((0..).step_by(block::LEN)) {
        block::push_places(block::mask(block, |byte| byte == b'\n'), offset, ends);
    }
}

#[inline]
fn split<'a>(batch: &'a [u8], ends: &[usize]) -> impl Iterator<Item = Line<'a>> {
    // Checking all at once is several times faster than line by line.
    let text = str::from_utf8(batch).unwrap_or_default();
    let mut next = 0;
    ends.iter().copied().map(move |mut end| {
        let start = std::mem::replace(&mut next, end + 1);
        if batch[start..end].ends_with(b"\r") {
            // As a branch, this keeps the lookup from waiting for the last byte.
            cold();
            end -= 1;
        }
        text.get(start..end).map_or_else(|| from_bytes(&batch[start..end]), Ok)
    })
}

#[cold]
fn cold() {}

pub fn from_bytes(bytes: &[u8]) -> Line<'_> {
    str::from_utf8(bytes).map_err(|_| bytes)
}

pub fn bytes(line: Line<'_>) -> &[u8] {
    line.map_or_else(|bytes| bytes, str::as_bytes)
}
