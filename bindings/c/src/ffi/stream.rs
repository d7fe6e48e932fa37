//! A C `FILE` as a reader.

use std::io::{self, Read};
use std::ptr::NonNull;

pub(super) struct Stream(NonNull<libc::FILE>);

impl Stream {
    /// # Safety
    ///
    /// `file` is null, or stays open for as long as the result lives.
    pub(super) unsafe fn new(file: *mut libc::FILE) -> Option<Stream> {
        NonNull::new(file).map(Stream)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let file = self.0.as_ptr();
        // SAFETY: the file is open, and the length is the buffer's.
        let count = unsafe { libc::fread(buffer.as_mut_ptr().cast(), 1, buffer.len(), file) };
        // SAFETY: the file is open.
        match unsafe { libc::ferror(file) } {
            0 => Ok(count),
            // Not `errno`: the flag stays set, so `EINTR` would be retried for ever.
            _ => Err(io::ErrorKind::Other.into()),
        }
    }
}
