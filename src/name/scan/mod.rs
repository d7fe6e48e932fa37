//! One pass over a name that validates its bytes and finds its dots.

#[cfg(any(test, all(fuzzing, feature = "std")))]
pub mod audit;
mod words;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
pub(crate) mod x86;

pub(crate) use words::{Words, padded_word};

use crate::syntax;

/// The most bytes that a back end takes.
pub(crate) const WINDOW: usize = 64;

/// A way to scan. Holding one proves that the CPU can run it.
pub(crate) trait BackEnd: Copy {
    /// Takes 8 to [`WINDOW`] bytes. If each is a dot or may stand in a canonical label, gives a mask
    /// with bit `i` set for a dot at byte `i`.
    fn dots(self, bytes: &[u8]) -> Option<u64>;

    /// Calls `work` as a function of its own, compiled for this back end's CPU. The arguments are
    /// passed one by one so that they stay in registers.
    #[inline(never)]
    fn run<A, B, C, R>(self, a: A, b: B, c: C, work: impl FnOnce(A, B, C) -> R) -> R {
        work(a, b, c)
    }
}

/// Evaluates an expression with the fastest back end, as a closure would if it could be generic.
macro_rules! with_best_back_end {
    (|$back_end:ident| $work:expr) => {
        'chosen: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if !cfg!(psl_trie_scan = "words") {
                #[cfg(feature = "std")]
                if let Some($back_end) = $crate::name::scan::x86::Avx2::detect() {
                    break 'chosen $work;
                }
                let $back_end = $crate::name::scan::x86::Sse2;
                break 'chosen $work;
            }
            let $back_end = $crate::name::scan::Words;
            break 'chosen $work;
        }
    };
}
pub(crate) use with_best_back_end;

/// Whether a name of [`WINDOW`] bytes or more is made of canonical labels and is within the limit.
#[inline(always)]
pub(crate) fn is_canonical_long_name(back_end: impl BackEnd, name: &[u8]) -> bool {
    if name.len() > syntax::MAX_NAME || name.starts_with(b".") || name.ends_with(b".") {
        return false;
    }
    // The next window starts just after the last dot, so no label is too long without filling one.
    let mut start = 0;
    loop {
        let dots = back_end.dots(&name[start..start + WINDOW]);
        let Some(dots) = dots.filter(|&dots| dots != 0 && dots & dots << 1 == 0) else {
            return false;
        };
        if start + WINDOW == name.len() {
            return true;
        }
        start += dots.ilog2() as usize + 1;
        if name[start] == b'.' {
            return false;
        }
        start = start.min(name.len() - WINDOW);
    }
}
