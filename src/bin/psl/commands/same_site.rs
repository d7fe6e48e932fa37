//! `psl same-site`

use std::ffi::OsStr;

use anyhow::Result;
use psl_trie::List;

use crate::input::argument;
use crate::output::{self, report::Report};

pub fn run(list: &List, first: &OsStr, second: &OsStr, report: &mut Report) -> Result<()> {
    let (a, b) = (argument::origin(list, first)?, argument::origin(list, second)?);
    let difference = if !a.host.is_same_site(&b.host) {
        Some(format!("the sites are {} and {}", a.host.site(), b.host.site()))
    } else {
        let schemes = a.scheme.zip(b.scheme).filter(|(a, b)| a != b);
        schemes.map(|(a, b)| format!("the schemes are {a} and {b}"))
    };
    report.is_no = difference.is_some();
    output::print(difference.map_or("same-site\n".to_owned(), |why| format!("cross-site: {why}\n")))
}
