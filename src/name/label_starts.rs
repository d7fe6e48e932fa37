//! Where the labels of a canonical name start.

use crate::syntax::dot_bits;

/// Steps leftwards through a name without its trailing dot.
pub(crate) trait LabelStarts: Copy {
    /// The length of the name.
    fn end(self) -> usize;

    /// The start of the last label.
    fn last(self) -> usize;

    /// The start of the label before the one at `start`, which must not be the first.
    fn before(self, start: usize) -> usize;
}

/// A bit for each dot, in a name too short to hold a label that is too long.
#[derive(Clone, Copy)]
pub(crate) struct DotMask {
    dots: u64,
    len: usize,
}

impl DotMask {
    /// `None` if a label is empty. `len` is at most 63.
    #[inline(always)]
    pub(crate) fn new(dots: u64, len: usize) -> Option<DotMask> {
        let (starts, ends) = (dots << 1 | 1, dots | 1 << len);
        (starts & ends == 0).then_some(DotMask { dots, len })
    }
}

impl LabelStarts for DotMask {
    #[inline(always)]
    fn end(self) -> usize {
        self.len
    }

    #[inline(always)]
    fn last(self) -> usize {
        (u64::BITS - self.dots.leading_zeros()) as usize
    }

    #[inline(always)]
    fn before(self, start: usize) -> usize {
        DotMask { dots: self.dots & ((1 << (start - 1)) - 1), ..self }.last()
    }
}

/// Searches the name for its dots.
impl LabelStarts for &[u8] {
    fn end(self) -> usize {
        self.len()
    }

    #[inline(never)]
    fn last(self) -> usize {
        let mut rest = self;
        while let Some((front, word)) = rest.split_last_chunk() {
            match dot_bits(u64::from_le_bytes(*word)).checked_ilog2() {
                Some(bit) => return front.len() + bit as usize / 8 + 1,
                None => rest = front,
            }
        }
        rest.iter().rposition(|&byte| byte == b'.').map_or(0, |dot| dot + 1)
    }

    #[inline]
    fn before(self, start: usize) -> usize {
        LabelStarts::last(&self[..start - 1])
    }
}
