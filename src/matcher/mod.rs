//! From a host to its answer: the scan, then the shortcut, else the walk.

pub(crate) mod answer;
mod walk;

use crate::name::label_starts::{LabelStarts, StartMask};
use crate::name::scan::{self, BackEnd, WINDOW};
use crate::syntax;
use crate::table::Table;
use crate::table::label_key::LabelKey;
use crate::table::word::{WORD, cold_path, word_from};
use answer::{Answer, Cut};
use walk::Walk;

impl Table {
    /// `None` unless `host` is a name, not an address, in its canonical spelling.
    #[inline]
    pub(crate) fn answer(&self, host: &[u8]) -> Option<Answer> {
        scan::with_best_back_end!(|back_end| back_end.run(
            self,
            host,
            (),
            #[inline(always)]
            move |table, host, ()| table.answer_with(back_end, host)
        ))
    }

    /// For labels that are not validated: of 1 to 63 bytes each, and 255 in all. One that is not
    /// canonical matches only a wildcard. None holds a null, which pads a word.
    #[cfg(feature = "psl-types")]
    pub(crate) fn answer_any_labels(&self, name: &[u8]) -> Answer {
        let answer = match name.len() < WORD {
            true => self.walk(&scan::padded_word(name).to_le_bytes(), name),
            false => self.walk(name, name),
        };
        answer.unwrap_or_else(|| Answer::without_rule(name))
    }

    #[inline(always)]
    fn answer_with(&self, back_end: impl BackEnd, mut name: &[u8]) -> Option<Answer> {
        if let [rest @ .., b'.'] = name {
            // As a branch, this keeps the scan from waiting for the last byte.
            cold_path();
            name = rest;
        }
        if !(WORD..WINDOW).contains(&name.len()) {
            return back_end.run(
                self,
                name,
                (),
                #[inline(always)]
                move |table, name, ()| table.answer_short_or_long(back_end, name),
            );
        }
        let starts = StartMask::from_dots(back_end.dots(name)?, name.len())?;
        self.answer_scanned(back_end, name, starts)
    }

    #[inline(always)]
    fn answer_short_or_long(&self, back_end: impl BackEnd, name: &[u8]) -> Option<Answer> {
        if name.len() < WORD {
            let starts = StartMask::from_dots(scan::Words.dots(name)?, name.len())?;
            self.answer_scanned(back_end, &scan::padded_word(name).to_le_bytes(), starts)
        } else if scan::is_canonical_long_name(back_end, name) {
            self.answer_scanned(back_end, name, name)
        } else {
            None
        }
    }

    /// `text` is a canonical name, padded with zeros to a word if it is shorter.
    #[inline(always)]
    fn answer_scanned(
        &self,
        back_end: impl BackEnd,
        text: &[u8],
        starts: impl LabelStarts,
    ) -> Option<Answer> {
        let suffix = starts.last();
        let tld = word_from(text, suffix);
        if suffix > 0 && self.shortcut.has_plain(tld) {
            let domain = starts.before(suffix);
            if !self.shortcut.may_have(word_from(text, domain), suffix - domain, tld) {
                return Some(Answer::under_plain_tld(domain as u8, suffix as u8));
            }
        }
        back_end.run(
            self,
            text,
            starts,
            #[inline(always)]
            |table, text, starts| table.walk(text, starts),
        )
    }

    #[inline(always)]
    fn walk(&self, text: &[u8], starts: impl LabelStarts) -> Option<Answer> {
        let (mut start, mut end) = (starts.last(), starts.end());
        let mut walk = Walk::new(self, start as u8);
        let tld = word_from(text, start);
        if start > 0 && self.shortcut.has_plain(tld) {
            walk =
                Walk::under_plain_tld(self, LabelKey::short(&text[start..end], tld), start as u8);
            (start, end) = (starts.before(start), start - 1);
        } else if syntax::is_number(&text[start..end]) {
            return None;
        }
        while walk.step(LabelKey::new(text, start, end), start as u8, start == 0) {
            (start, end) = (starts.before(start), start - 1);
        }
        Some(Answer::new(
            Cut::new(text, starts, walk.winner),
            walk.icann_winner,
            walk.has_left_root(),
        ))
    }
}
