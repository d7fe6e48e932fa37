//! `str::from_utf8`, but quicker on short ASCII, where that takes a quarter of a row's time.

use crate::text::{NotUnicode, Text};

const WORD: usize = 8;
const WORDS: usize = 8;

#[inline(always)]
#[expect(unsafe_code)]
pub fn text(bytes: &[u8]) -> Text<'_> {
    if (WORD..=WORDS * WORD).contains(&bytes.len()) {
        // Words past the end read the last one again, so that no branch depends on the length.
        let word = |index: usize| {
            let rest = &bytes[(index * WORD).min(bytes.len() - WORD)..];
            rest.first_chunk().map_or(u64::MAX, |word| u64::from_ne_bytes(*word))
        };
        let bits = (0..WORDS).fold(0, |bits, index| bits | word(index));
        if bits & u64::from_ne_bytes([0x80; WORD]) == 0 {
            // SAFETY: The words cover every byte, so all are ASCII.
            return Ok(unsafe { str::from_utf8_unchecked(bytes) });
        }
    }
    str::from_utf8(bytes)
        .map_err(|_| NotUnicode::new("the text is not valid UTF-8", String::from_utf8_lossy(bytes)))
}
