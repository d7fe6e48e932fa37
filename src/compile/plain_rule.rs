//! Nearly every rule is a short canonical name on a line of its own. One pass reads such a line,
//! where the reader's checks, which can say what is wrong, take five.

use crate::syntax;

pub(super) struct PlainRule<'t> {
    name: &'t [u8],
    /// A bit for each byte that starts a label.
    starts: u64,
}

impl<'t> PlainRule<'t> {
    /// The rule on the first line, and the text after that line.
    #[inline]
    pub(super) fn split(text: &'t str) -> Option<(PlainRule<'t>, &'t str)> {
        let (mut len, mut dots) = (0, 0u64);
        for byte in text.bytes().take(syntax::MAX_LABEL).take_while(|&b| syntax::is_name_byte(b)) {
            dots |= u64::from(byte == b'.') << len;
            len += 1;
        }
        let (name, rest) = text.split_at(len);
        let rest = rest.strip_prefix('\n').or(rest.strip_prefix("\r\n"))?;
        let starts = dots << 1 | 1;
        let has_empty_label = starts & (dots | 1 << len) != 0;
        let name = name.as_bytes();
        let is_plain = !has_empty_label && !syntax::is_number(&name[starts.ilog2() as usize..]);
        is_plain.then_some((PlainRule { name, starts }, rest))
    }

    /// From the right.
    pub(super) fn labels(self) -> impl Iterator<Item = &'t [u8]> {
        let (mut starts, mut end) = (self.starts, self.name.len());
        std::iter::from_fn(move || {
            let start = starts.checked_ilog2()? as usize;
            let label = &self.name[start..end];
            (starts, end) = (starts ^ 1 << start, start.saturating_sub(1));
            Some(label)
        })
    }
}
