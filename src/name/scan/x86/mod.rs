//! The loads that the SSE2 and AVX2 back ends share.
//!
//! Hosts come in every length and no order, so a loop over vectors would mispredict about once a
//! host. Instead the same overlapping loads serve all of 8 to 64 bytes: the first and last eight
//! bytes, and whole vectors for the middle. A vector that does not fit reads [`FILLER`].

#[cfg(feature = "std")]
mod avx2;
mod sse2;

use core::arch::x86_64::*;
use core::hint::select_unpredictable;

#[cfg(feature = "std")]
pub(crate) use avx2::Avx2;
pub(crate) use sse2::Sse2;

use super::WINDOW;

/// Valid bytes without a dot.
static FILLER: [u8; 32] = [b'a'; 32];

/// The first and last eight bytes, if the length suits the vectors.
#[inline(always)]
fn load_ends(bytes: &[u8]) -> Option<__m128i> {
    let first = i64::from_le_bytes(*bytes.first_chunk()?);
    let last = i64::from_le_bytes(*bytes.last_chunk()?);
    // SAFETY: this module is compiled only for targets with SSE2.
    (bytes.len() <= WINDOW).then_some(unsafe { _mm_set_epi64x(last, first) })
}

/// Moves the low 16 bits of a mask over [`load_ends`] to their places in the name.
#[inline(always)]
fn place_ends(mask: u64, len: usize) -> u64 {
    mask & 0xff | (mask >> 8 & 0xff) << (len - 8)
}

/// The `N` bytes that end `gap` before the end, or as near as fits, and their offset.
#[inline(always)]
fn middle<const N: usize>(bytes: &[u8], gap: u8) -> (&[u8; N], usize) {
    const { assert!(N <= FILLER.len()) };
    let offset = bytes.len().saturating_sub(N + usize::from(gap));
    let start = select_unpredictable(bytes.len() >= N, bytes[offset..].as_ptr(), FILLER.as_ptr());
    // SAFETY: `bytes` is chosen only if it has N bytes, and then `offset + N <= bytes.len()`.
    // `FILLER` has N bytes, and both outlive the result.
    (unsafe { &*start.cast() }, offset)
}

#[inline(always)]
fn load16(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: the load is unaligned and reads exactly the array.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}
