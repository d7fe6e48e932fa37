//! `psl list rules`

use anyhow::Result;
use psl_trie::List;

use crate::output;
use crate::output::fields::{View, section_name};

pub fn run(list: &List, view: View) -> Result<()> {
    let row = |(rule, section)| format!("{rule}\t{}\n", section_name(section));
    let mut rows = Vec::from_iter(view.rules(list).map(row));
    rows.sort_unstable();
    output::print(rows.concat())
}
