//! From a host to its answer: the scan, then the shortcut, else the walk.

pub(crate) mod answer;
mod walk;

use crate::name::label_starts::{LabelStarts, StartMask};
use crate::name::scan::{self, BackEnd, Scan, WINDOW};
use crate::syntax;
use crate::table::Table;
use crate::table::label_key::LabelKey;
use crate::table::word::{WORD, cold_path, word_from};
use answer::{Answer, Cut};
use walk::Walk;

impl Table {
    /// `None` unless `host` is a name in ASCII, and not an address.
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

    /// For a name of up to 255 bytes whose labels are valid, or `*`, which matches only a wildcard.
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
        let Scan { dots, has_capitals } = back_end.scan(name)?;
        let starts = StartMask::from_dots(dots, name.len())?;
        if has_capitals {
            cold_path();
            return self
                .answer_scanned(back_end, name, starts)
                .map(|answer| answer.with_capitals(true));
        }
        self.answer_scanned(back_end, name, starts)
    }

    #[inline(always)]
    fn answer_short_or_long(&self, back_end: impl BackEnd, name: &[u8]) -> Option<Answer> {
        if name.len() < WORD {
            let Scan { dots, has_capitals } = scan::Words.scan(name)?;
            let starts = StartMask::from_dots(dots, name.len())?;
            let padded = scan::padded_word(name).to_le_bytes();
            Some(self.answer_scanned(back_end, &padded, starts)?.with_capitals(has_capitals))
        } else {
            let has_capitals = scan::long_name_has_capitals(back_end, name)?;
            Some(self.answer_scanned(back_end, name, name)?.with_capitals(has_capitals))
        }
    }

    /// `text` is a valid name, padded with zeros to a word if it is shorter.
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
        // Said once, this spares each read its own check.
        assert!(text.len() >= WORD);
        let (mut start, mut end) = (starts.last(), starts.end());
        let mut walk = Walk::new(self, start as u8);
        let tld = word_from(text, start);
        if start > 0 && self.shortcut.has_plain(tld) {
            walk = Walk::under_plain_tld(self, LabelKey::short(tld, end - start), start as u8);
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
