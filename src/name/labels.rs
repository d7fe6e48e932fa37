//! Where the labels of a canonical name start.

/// Steps leftwards through a name without its trailing dot.
pub(crate) trait LabelStarts: Copy {
    /// The start of the last label.
    fn last(self) -> usize;

    /// The start of the label before the one at `start`, which must not be the first.
    fn before(self, start: usize) -> usize;
}

/// A bit for each byte that starts a label, for a name of at most 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StartMask(u64);

impl StartMask {
    /// `None` if a label is empty, or fills all 64 bytes. `len` is from 1 to 64.
    #[inline(always)]
    pub(super) fn from_dots(dots: u64, len: usize) -> Option<StartMask> {
        let starts = dots << 1 | 1;
        let last_byte = 1 << (len - 1);
        let has_empty_label = dots & (starts | last_byte) != 0;
        let is_one_long_label = len == 64 && dots == 0;
        (!has_empty_label && !is_one_long_label).then_some(StartMask(starts))
    }
}

impl LabelStarts for StartMask {
    #[inline(always)]
    fn last(self) -> usize {
        (self.0 | 1).ilog2() as usize
    }

    #[inline(always)]
    fn before(self, start: usize) -> usize {
        StartMask(self.0 & ((1 << start) - 1)).last()
    }
}

/// Searches the name for its dots.
impl LabelStarts for &[u8] {
    fn last(self) -> usize {
        let dot = self.iter().rposition(|&byte| byte == b'.');
        dot.map_or(0, |at| at + 1)
    }

    fn before(self, start: usize) -> usize {
        LabelStarts::last(&self[..start - 1])
    }
}
