//! The back end that every x86-64 CPU can run.

use core::arch::x86_64::*;

use super::{load_ends, load16, middle, place_ends};
use crate::name::scan::BackEnd;

#[derive(Clone, Copy)]
pub(crate) struct Sse2;

impl BackEnd for Sse2 {
    #[inline(always)]
    fn dots(self, bytes: &[u8]) -> Option<u64> {
        let (mut invalid, dots) = classify(load_ends(bytes)?);
        let mut dots = place_ends(dots, bytes.len());
        for gap in [8, 24, 40] {
            let (chunk, offset) = middle(bytes, gap);
            let (more_invalid, more_dots) = classify(load16(chunk));
            invalid |= more_invalid;
            dots |= more_dots << offset;
        }
        (invalid == 0).then_some(dots)
    }
}

/// Masks of the invalid bytes and of the dots.
#[inline(always)]
fn classify(vector: __m128i) -> (u64, u64) {
    // SAFETY: this module is compiled only for targets with SSE2, and nothing here reads memory.
    unsafe {
        let equals = |byte: u8| _mm_cmpeq_epi8(vector, _mm_set1_epi8(byte as i8));
        // Moves the range to the bottom of the signed bytes, where one comparison tests it.
        let outside = |low: u8, high: u8| {
            let moved = _mm_add_epi8(vector, _mm_set1_epi8((0x80 - low) as i8));
            _mm_cmpgt_epi8(moved, _mm_set1_epi8((0x80 + high - low) as i8))
        };
        let neither = _mm_and_si128(outside(b'a', b'z'), outside(b'-', b'9'));
        let invalid = _mm_or_si128(_mm_andnot_si128(equals(b'_'), neither), equals(b'/'));
        (_mm_movemask_epi8(invalid) as u64, _mm_movemask_epi8(equals(b'.')) as u64)
    }
}
