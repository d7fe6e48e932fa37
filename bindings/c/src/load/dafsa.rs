//! libpsl's binary list, turned back into list text.
//!
//! After the header comes a graph in which each path from the start spells one name and ends in the
//! name's flags. A node is a run of 7-bit characters. The top bit marks its last, which is followed by
//! links to the node's children, or is itself the flags. The graph starts with the root's links.

use psl_trie::{List, Section};

use super::text::in_section;

pub(super) const HEADER: &[u8] = b".DAFSA@PSL_0   \n";

/// Marks the last character of a node, and the last of its links.
const LAST: u8 = 0x80;
/// Stands before the bytes of a character that is not ASCII.
const MULTIBYTE: u8 = 0x1f;

const EXCEPTION: u8 = 1;
const WILDCARD: u8 = 2;
const ICANN: u8 = 4;
const PRIVATE: u8 = 8;
const ALL_FLAGS: u8 = EXCEPTION | WILDCARD | ICANN | PRIVATE;

/// More than the spelling of any valid name takes.
const MAX_WORD: usize = 2048;

/// `None` if the graph is damaged or cut off, or spells more text than a list may have.
///
/// Every path ends in a rule or in that refusal, so the limit on text also bounds the work.
pub(super) fn to_text(graph: &[u8]) -> Option<String> {
    let mut rules = Rules::default();
    let mut word = Vec::new();
    let mut pending = vec![Link { at: 0, base: 0, word_len: 0 }];
    while let Some(link) = pending.pop() {
        let (mut at, sibling) = link.follow(graph)?;
        pending.extend(sibling);
        word.truncate(link.word_len);
        loop {
            let byte = *graph.get(at).filter(|_| word.len() < MAX_WORD)?;
            at += 1;
            if byte & !ALL_FLAGS == LAST {
                rules.add(&word, byte & ALL_FLAGS)?;
                break;
            }
            word.push(byte & !LAST);
            if byte & LAST != 0 {
                pending.push(Link { at, base: at, word_len: word.len() });
                break;
            }
        }
    }
    Some(rules.into_text())
}

/// A link that is yet to be followed.
#[derive(Clone, Copy)]
struct Link {
    at: usize,
    /// A node's first link counts from itself, and each other from the child before.
    base: usize,
    word_len: usize,
}

impl Link {
    /// Where the child is, and the same node's next link.
    fn follow(self, graph: &[u8]) -> Option<(usize, Option<Link>)> {
        let first = *graph.get(self.at)?;
        let (high_bits, more_bytes) = match first & !LAST {
            bits @ 0x60.. => (bits & 0x1f, 2),
            bits @ 0x40.. => (bits & 0x1f, 1),
            bits => (bits, 0),
        };
        let next = self.at + 1 + more_bytes;
        let low_bytes = graph.get(self.at + 1..next)?.iter();
        let distance =
            low_bytes.fold(usize::from(high_bits), |sum, &it| sum << 8 | usize::from(it));
        let child = self.base + distance;
        let sibling = (first & LAST == 0).then_some(Link { at: next, base: child, ..self });
        (distance > 0).then_some((child, sibling))
    }
}

#[derive(Default)]
struct Rules {
    icann: String,
    private: String,
    unmarked: String,
    name: Vec<u8>,
}

impl Rules {
    fn add(&mut self, word: &[u8], flags: u8) -> Option<()> {
        let name = decode_name(word, &mut self.name)?;
        let lines = match flags & (ICANN | PRIVATE) {
            0 => &mut self.unmarked,
            PRIVATE => &mut self.private,
            _ => &mut self.icann,
        };
        let prefixes: &[&str] = match flags & (EXCEPTION | WILDCARD) {
            0 => &[""],
            EXCEPTION => &["!"],
            WILDCARD => &["*."],
            _ => &["!", "*."],
        };
        for prefix in prefixes {
            lines.extend([prefix, name, "\n"]);
        }
        let size = self.icann.len() + self.private.len() + self.unmarked.len();
        (size <= List::MAX_TEXT_BYTES).then_some(())
    }

    fn into_text(self) -> String {
        let mut text = self.unmarked;
        for (section, lines) in [(Section::Icann, self.icann), (Section::Private, self.private)] {
            if !lines.is_empty() {
                text += &in_section(section, &lines);
            }
        }
        text
    }
}

/// Refuses whatever list text would read as something other than one name.
fn decode_name<'n>(word: &[u8], name: &'n mut Vec<u8>) -> Option<&'n str> {
    name.clear();
    let mut bytes = word.iter();
    while let Some(&byte) = bytes.next() {
        if byte == MULTIBYTE {
            // Each byte of the UTF-8 sequence was moved to 0x40..=0x7f.
            let lead = bytes.next()? ^ 0x80;
            name.push(lead);
            for _ in 1..lead.leading_ones() {
                name.push(bytes.next()? ^ 0xc0);
            }
        } else if byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_') {
            name.push(byte);
        } else {
            return None;
        }
    }
    let is_one_word = |name: &&str| name.is_ascii() || !name.contains(char::is_whitespace);
    str::from_utf8(name).ok().filter(|name| !name.is_empty()).filter(is_one_word)
}
