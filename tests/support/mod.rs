//! What the tests and the fuzz targets share: a reference matcher, input generators and checks.

// No one test or target uses all of it.
#![allow(dead_code)]

pub mod checks;
pub mod generate;
#[cfg(feature = "reqwest-0-13")]
pub mod guard;
pub mod public_data;
pub mod reference;
pub mod server;

use std::sync::LazyLock;

use reference::Reference;

pub const LIST_TEXT: &str = include_str!("../../data/public_suffix_list.dat");

/// The reference matcher on the list in `data/`.
pub static REFERENCE: LazyLock<Reference> = LazyLock::new(|| Reference::new(LIST_TEXT));

/// The text of a whole list with these sections.
pub fn whole_list(icann: &str, private: &str) -> String {
    format!(
        "// ===BEGIN ICANN DOMAINS===\n{icann}\n// ===END ICANN DOMAINS===\n\
         // ===BEGIN PRIVATE DOMAINS===\n{private}\n// ===END PRIVATE DOMAINS===\n"
    )
}

/// The rows of a table in `tests/cases`, without its header.
pub fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let cells = |line| Vec::from_iter(str::split(line, '\t')).try_into().expect("a whole row");
    let rows: Vec<_> = table.lines().skip(1).map(cells).collect();
    assert!(!rows.is_empty());
    rows
}
