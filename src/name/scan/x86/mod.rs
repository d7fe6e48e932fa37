//! The x86-64 back ends, and the loads that they share.

#[cfg(feature = "std")]
mod avx2;
mod sse2;

use core::arch::x86_64::*;

#[cfg(feature = "std")]
pub(crate) use avx2::Avx2;
pub(crate) use sse2::Sse2;

use super::WINDOW;

/// The first and last eight bytes, if the length suits the vectors.
#[inline(always)]
fn load_ends(bytes: &[u8]) -> Option<__m128i> {
    let first = i64::from_le_bytes(*bytes.first_chunk()?);
    let last = i64::from_le_bytes(*bytes.last_chunk()?);
    // SAFETY: this module is compiled only for targets with SSE2.
    (bytes.len() <= WINDOW).then_some(unsafe { _mm_set_epi64x(last, first) })
}

#[inline(always)]
fn load16(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: the load is unaligned and reads exactly the array.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}
