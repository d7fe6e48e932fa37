//! From the bytes of a list file to a list. Both formats end in the library's one reader.

mod dafsa;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Read};
use std::time::SystemTime;

use psl_trie::List;

pub(crate) struct Loaded {
    pub(crate) list: List,
    pub(crate) has_sections: bool,
}

/// Reads to the end, unless that is further than any list's.
pub(crate) fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(List::MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    match bytes.len() <= List::MAX_TEXT_BYTES {
        true => Ok(bytes),
        false => Err(io::ErrorKind::FileTooLarge.into()),
    }
}

/// `None` for a broken list. libpsl's interface has no way to say why.
pub(crate) fn compile(file: &[u8]) -> Option<Loaded> {
    match file.strip_prefix(dafsa::HEADER) {
        Some(graph) => text::compile(&dafsa::to_text(graph)?),
        None => {
            // Only a comment survives a byte that is not UTF-8.
            let text = String::from_utf8_lossy(file);
            text::compile(&text).filter(|loaded| loaded.has_sections || text::has_rule_line(&text))
        }
    }
}

/// The date of the file's VERSION line, without the cost of compiling it.
pub(crate) fn published(file: &[u8]) -> Option<SystemTime> {
    match file.starts_with(dafsa::HEADER) {
        true => None,
        false => text::published(&String::from_utf8_lossy(file)),
    }
}
