//! The C library's character sets.

use std::ffi::{CStr, CString};
use std::io;

pub(crate) fn locale_encoding() -> CString {
    // SAFETY: `nl_langinfo` gives a C string, which is copied at once.
    let name = unsafe { super::c_str(libc::nl_langinfo(libc::CODESET)) };
    name.filter(|name| !name.is_empty()).unwrap_or(c"ASCII").to_owned()
}

pub(crate) fn to_utf8(text: &CStr, encoding: &CStr) -> Option<CString> {
    let converter = Converter::open(encoding)?;
    // The NUL pushes out a letter that the converter holds back to see if an accent follows.
    let mut rest = text.to_bytes_with_nul();
    let mut utf8 = Vec::new();
    while !rest.is_empty() {
        converter.convert_some(&mut rest, &mut utf8)?;
    }
    utf8.push(0);
    CStr::from_bytes_until_nul(&utf8).ok().map(CStr::to_owned)
}

struct Converter(libc::iconv_t);

impl Converter {
    fn open(from: &CStr) -> Option<Converter> {
        // SAFETY: both names are C strings.
        let descriptor = unsafe { libc::iconv_open(c"UTF-8".as_ptr(), from.as_ptr()) };
        (descriptor as isize != -1).then(|| Converter(descriptor))
    }

    /// Moves the start of `input` to the end of `output`.
    fn convert_some(&self, input: &mut &[u8], output: &mut Vec<u8>) -> Option<()> {
        let mut buffer = [0u8; 1024];
        let (mut from, mut unread) = (input.as_ptr().cast_mut().cast(), input.len());
        let (mut to, mut room) = (buffer.as_mut_ptr().cast(), buffer.len());
        // SAFETY: the descriptor is open, each pointer comes with the length of its slice, and
        // `iconv` does not write to its input.
        let outcome = unsafe { libc::iconv(self.0, &mut from, &mut unread, &mut to, &mut room) };
        let is_full = || io::Error::last_os_error().raw_os_error() == Some(libc::E2BIG);
        if outcome == usize::MAX && !is_full() {
            return None;
        }
        *input = &input[input.len() - unread..];
        output.extend(&buffer[..buffer.len() - room]);
        Some(())
    }
}

impl Drop for Converter {
    fn drop(&mut self) {
        // SAFETY: the descriptor is open, and is not used again.
        unsafe { libc::iconv_close(self.0) };
    }
}
