//! One pass over a name that validates its bytes and finds its dots.
//!
//! A back end takes 1 to [`WINDOW`] bytes. If each is a dot or may stand in a canonical label, it
//! gives a mask with bit `i` set for a dot at byte `i`.

#[cfg(any(test, fuzzing))]
pub mod audit;
mod words;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod x86;

use super::labels::StartMask;
use super::syntax;

/// The most bytes that a back end takes.
pub(crate) const WINDOW: usize = 64;

/// Calls `then` if `name`, of 1 to [`WINDOW`] bytes, is made of canonical labels.
///
/// `then` is compiled with each back end, so that it may use the same CPU features.
#[inline(always)]
pub(crate) fn short_name<R>(
    name: &[u8],
    then: impl FnOnce(&[u8], StartMask) -> Option<R>,
) -> Option<R> {
    with_dots(
        name,
        #[inline(always)]
        move |name, dots| then(name, StartMask::from_dots(dots, name.len())?),
    )
}

/// Whether a name of any length is made of canonical labels and is within the limit.
pub(crate) fn is_canonical(mut name: &[u8]) -> bool {
    if name.len() > syntax::MAX_NAME {
        return false;
    }
    // Each window is cut at its last dot, so that no label spans two.
    while let Some((window, [_, ..])) = name.split_at_checked(WINDOW) {
        let last_dot = with_dots(window, |_, dots| {
            (dots & (dots << 1 | 1) == 0).then_some(dots.checked_ilog2()?)
        });
        let Some(last_dot) = last_dot else {
            return false;
        };
        name = &name[last_dot as usize + 1..];
    }
    short_name(name, |_, starts| Some(starts)).is_some()
}

#[inline(always)]
fn with_dots<R>(bytes: &[u8], then: impl FnOnce(&[u8], u64) -> Option<R>) -> Option<R> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if !cfg!(psl_trie_scan = "words") {
        return x86::with_dots(bytes, then);
    }
    then(bytes, words::dots(bytes)?)
}
