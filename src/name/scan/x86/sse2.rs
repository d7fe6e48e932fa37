//! The back end that every x86-64 CPU can run.

use core::arch::x86_64::*;

use super::{load_ends, load16};
use crate::name::scan::chunks::{middle, place_ends};
use crate::name::scan::{BackEnd, Scan};

#[derive(Clone, Copy)]
pub(crate) struct Sse2;

impl BackEnd for Sse2 {
    #[inline(always)]
    fn scan(self, bytes: &[u8]) -> Option<Scan> {
        let ends = load_ends(bytes)?;
        let middles = [middle(bytes, 8), middle(bytes, 24), middle(bytes, 40)];
        let vectors = [ends, load16(middles[0].0), load16(middles[1].0), load16(middles[2].0)];
        let has_capitals = has_invalid(vectors, 0);
        if has_capitals && has_invalid(vectors, 0x20) {
            return None;
        }
        let mut dots = place_ends(find_dots(ends), bytes.len());
        for (&vector, (_, offset)) in vectors[1..].iter().zip(middles) {
            dots |= find_dots(vector) << offset;
        }
        Some(Scan { dots, has_capitals })
    }
}

/// A byte counts as a letter if it is a small one once `case_bit` is set in it.
#[inline(always)]
fn has_invalid(vectors: [__m128i; 4], case_bit: i8) -> bool {
    // SAFETY: this module is compiled only for targets with SSE2, and nothing here reads memory.
    unsafe {
        // Moves the range to the bottom of the signed bytes, where one comparison tests it.
        let outside = |vector, low: u8, high: u8| {
            let moved = _mm_add_epi8(vector, _mm_set1_epi8((0x80 - low) as i8));
            _mm_cmpgt_epi8(moved, _mm_set1_epi8((0x80 + high - low) as i8))
        };
        let mut invalid = _mm_setzero_si128();
        for vector in vectors {
            let equals = |byte: u8| _mm_cmpeq_epi8(vector, _mm_set1_epi8(byte as i8));
            let no_letter = outside(_mm_or_si128(vector, _mm_set1_epi8(case_bit)), b'a', b'z');
            let neither = _mm_and_si128(no_letter, outside(vector, b'-', b'9'));
            let more = _mm_or_si128(_mm_andnot_si128(equals(b'_'), neither), equals(b'/'));
            invalid = _mm_or_si128(invalid, more);
        }
        _mm_movemask_epi8(invalid) != 0
    }
}

#[inline(always)]
fn find_dots(vector: __m128i) -> u64 {
    // SAFETY: this module is compiled only for targets with SSE2, and nothing here reads memory.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(vector, _mm_set1_epi8(b'.' as i8))) as u64 }
}
