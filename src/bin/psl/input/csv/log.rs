//! The `#` lines of Zeek's logs and the W3C's.

const DELIMITERS: &[u8] = b"\t ,;|";

pub struct Header<'a> {
    pub delimiter: u8,
    pub names: Vec<&'a [u8]>,
    /// The length of the line without the delimiters at its end, which IIS writes.
    pub len: usize,
}

impl<'a> Header<'a> {
    /// `None` if the line is no header. `given` is the user's delimiter.
    pub fn parse(line: &'a [u8], given: Option<u8>) -> Option<Header<'a>> {
        let delimiters = given.iter().chain(DELIMITERS).copied();
        let rest = line.strip_prefix(b"#fields").or_else(|| line.strip_prefix(b"#Fields:"))?;
        let (&first, names) = rest.split_first()?;
        let (delimiter, names) = match first {
            // A space may stand before names that have another delimiter, as in Exchange's logs.
            b' ' => {
                let count = |delimiter| memchr::memchr_iter(delimiter, names.trim_ascii()).count();
                let rank = |&delimiter: &u8| (count(delimiter), delimiter == b' ');
                (delimiters.max_by_key(rank)?, names.trim_ascii_start())
            }
            _ => (delimiters.into_iter().find(|&delimiter| delimiter == first)?, names),
        };
        let unused = names.iter().rev().take_while(|&&byte| byte == delimiter).count();
        let names = names[..names.len() - unused].split(|&byte| byte == delimiter);
        let names = names.filter(|name| delimiter != b' ' || !name.is_empty()).collect();
        Some(Header { delimiter, names, len: line.len() - unused })
    }
}

/// Zeek's first line.
pub fn is_separator(line: &[u8]) -> bool {
    line.starts_with(b"#separator ")
}

pub fn is_types(line: &[u8], delimiter: u8) -> bool {
    line.strip_prefix(b"#types").is_some_and(|rest| rest.starts_with(&[delimiter]))
}

pub fn is_empty(cell: &[u8]) -> bool {
    matches!(cell, b"-" | b"(empty)")
}
