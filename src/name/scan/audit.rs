//! Holds every back end to a plain loop. Compiled only for tests and fuzzing.

use super::{WINDOW, words};
use crate::name::syntax;

pub(super) type BackEnd = fn(&[u8]) -> Option<u64>;

/// Every back end that this CPU can run.
fn back_ends() -> Vec<(&'static str, BackEnd)> {
    let mut back_ends: Vec<(_, BackEnd)> = Vec::new();
    back_ends.push(("words", words::dots));
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    back_ends.extend(super::x86::back_ends());
    back_ends
}

fn plain_dots(bytes: &[u8]) -> Option<u64> {
    if bytes.is_empty() || bytes.len() > WINDOW {
        return None;
    }
    bytes.iter().enumerate().try_fold(0, |dots, (at, &byte)| match byte {
        b'.' => Some(dots | 1 << at),
        _ => syntax::is_label_byte(byte).then_some(dots),
    })
}

/// Panics if a back end disagrees with the plain loop on `bytes`, and gives the names of those run.
pub fn compare(bytes: &[u8]) -> Vec<&'static str> {
    // On a heap block of its own, a sanitizer sees any read outside the slice.
    let bytes = Box::<[u8]>::from(bytes);
    let run = |(name, dots): (_, BackEnd)| {
        assert_eq!(dots(&bytes), plain_dots(&bytes), "{name} on {}", bytes.escape_ascii());
        name
    };
    back_ends().into_iter().map(run).collect()
}

/// Tries every byte at every place of every length, among valid bytes with and without dots.
pub fn compare_every_length() {
    for len in 0..=WINDOW + 2 {
        for pattern in [&b"z"[..], b"a.0-_"] {
            let mut bytes: Vec<u8> = pattern.iter().copied().cycle().take(len).collect();
            compare(&bytes);
            for at in 0..len {
                for byte in (0..=u8::MAX).chain([bytes[at]]) {
                    bytes[at] = byte;
                    compare(&bytes);
                }
            }
        }
    }
}

#[test]
fn back_ends_agree_with_the_plain_loop() {
    compare_every_length();
}
