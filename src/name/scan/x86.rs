//! The SSE2 and AVX2 back ends.
//!
//! Hosts come in every length and no order, so a loop over vectors would mispredict about once a
//! host. Instead the same overlapping loads serve all of 8 to 64 bytes: the first and last eight
//! bytes, and whole vectors for the middle. A vector that does not fit reads [`FILLER`].

use core::arch::x86_64::*;
use core::hint::select_unpredictable;

use super::{WINDOW, words};

/// Valid bytes without a dot.
static FILLER: [u8; 32] = [b'a'; 32];

#[inline(always)]
pub(super) fn with_dots<R>(bytes: &[u8], then: impl FnOnce(&[u8], u64) -> Option<R>) -> Option<R> {
    #[cfg(feature = "std")]
    if !cfg!(psl_trie_scan = "sse2") && avx2::is_available() {
        // SAFETY: the CPU has every feature that the function enables.
        return unsafe { avx2::with_dots(bytes, then) };
    }
    with_sse2_dots(bytes, then)
}

#[inline(never)]
fn with_sse2_dots<R>(bytes: &[u8], then: impl FnOnce(&[u8], u64) -> Option<R>) -> Option<R> {
    // SAFETY: this module is compiled only for targets with SSE2.
    then(bytes, unsafe { sse2_dots(bytes) }?)
}

#[cfg(any(test, fuzzing))]
pub(super) fn back_ends() -> Vec<(&'static str, super::audit::BackEnd)> {
    let mut back_ends: Vec<(_, super::audit::BackEnd)> = Vec::new();
    back_ends.push(("sse2", |bytes| with_sse2_dots(bytes, |_, dots| Some(dots))));
    #[cfg(feature = "std")]
    if avx2::is_available() {
        back_ends.push(("avx2", |bytes| with_dots(bytes, |_, dots| Some(dots))));
    }
    back_ends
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

/// The first and last eight bytes, if the length suits the vectors.
#[inline]
#[target_feature(enable = "sse2")]
fn load_ends(bytes: &[u8]) -> Option<__m128i> {
    let first = i64::from_le_bytes(*bytes.first_chunk()?);
    let last = i64::from_le_bytes(*bytes.last_chunk()?);
    (bytes.len() <= WINDOW).then(|| _mm_set_epi64x(last, first))
}

/// Moves the 16 bits of a mask over [`load_ends`] to their places in the name.
#[inline(always)]
fn place_ends(mask: u64, len: usize) -> u64 {
    mask & 0xff | (mask >> 8 & 0xff) << (len - 8)
}

#[inline]
#[target_feature(enable = "sse2")]
fn sse2_dots(bytes: &[u8]) -> Option<u64> {
    let Some(ends) = load_ends(bytes) else {
        return words::dots(bytes);
    };
    let equals = |vector, byte: u8| _mm_cmpeq_epi8(vector, _mm_set1_epi8(byte as i8));
    // Moves the range to the bottom of the signed bytes, where one comparison tests it.
    let outside = |vector, low: u8, high: u8| {
        let moved = _mm_add_epi8(vector, _mm_set1_epi8((0x80 - low) as i8));
        _mm_cmpgt_epi8(moved, _mm_set1_epi8((0x80 + high - low) as i8))
    };
    let invalid = |vector| {
        let neither = _mm_and_si128(outside(vector, b'a', b'z'), outside(vector, b'-', b'9'));
        let neither = _mm_andnot_si128(equals(vector, b'_'), neither);
        _mm_or_si128(neither, equals(vector, b'/'))
    };
    let dots_in = |vector| _mm_movemask_epi8(equals(vector, b'.')) as u64;

    let mut dots = place_ends(dots_in(ends), bytes.len());
    let mut any_invalid = invalid(ends);
    for gap in [8, 24, 40] {
        let (chunk, offset) = middle(bytes, gap);
        let vector = load16(chunk);
        dots |= dots_in(vector) << offset;
        any_invalid = _mm_or_si128(any_invalid, invalid(vector));
    }
    (_mm_movemask_epi8(any_invalid) == 0).then_some(dots)
}

#[cfg(feature = "std")]
mod avx2 {
    use std::sync::LazyLock;

    use super::*;

    #[inline]
    pub(super) fn is_available() -> bool {
        static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
        });
        *AVAILABLE
    }

    // A byte is valid if its two nibbles share a bit. Each bit is one row of the ASCII chart:
    // 1 is `-.`, 2 the digits, 4 is `_`, 8 is `a` to `o`, 16 is `p` to `z`.
    const BY_HIGH_NIBBLE: [u8; 16] = [0, 0, 1, 2, 0, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0];
    const BY_LOW_NIBBLE: [u8; 16] = [18, 26, 26, 26, 26, 26, 26, 26, 26, 26, 24, 8, 8, 9, 9, 12];

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
    pub(super) fn with_dots<R>(
        bytes: &[u8],
        then: impl FnOnce(&[u8], u64) -> Option<R>,
    ) -> Option<R> {
        then(bytes, dots(bytes)?)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn dots(bytes: &[u8]) -> Option<u64> {
        let Some(ends) = load_ends(bytes) else {
            return words::dots(bytes);
        };
        let (near, near_offset) = middle(bytes, 8);
        let near = _mm256_set_m128i(load16(near), ends);
        let (far, far_offset) = middle::<32>(bytes, 24);
        // SAFETY: the load is unaligned and reads exactly the array.
        let far = unsafe { _mm256_loadu_si256(far.as_ptr().cast()) };

        let look_up =
            |table, at| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(table)), at);
        let shared_bits = |vector| {
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(vector), _mm256_set1_epi8(15));
            _mm256_and_si256(look_up(&BY_HIGH_NIBBLE, high), look_up(&BY_LOW_NIBBLE, vector))
        };
        let find = |vector, byte: u8| {
            let found = _mm256_cmpeq_epi8(vector, _mm256_set1_epi8(byte as i8));
            u64::from(_mm256_movemask_epi8(found) as u32)
        };
        if find(_mm256_min_epu8(shared_bits(near), shared_bits(far)), 0) != 0 {
            return None;
        }
        let near = find(near, b'.');
        Some(
            place_ends(near, bytes.len())
                | near >> 16 << near_offset
                | find(far, b'.') << far_offset,
        )
    }
}
