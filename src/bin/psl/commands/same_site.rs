//! `psl same-site`

use std::ffi::OsStr;

use anyhow::Result;
use psl_trie::List;

use crate::input::{auto, host};
use crate::output::{self, report::Report};

pub fn run(list: &List, first: &OsStr, second: &OsStr, report: &mut Report) -> Result<()> {
    let (a, b) = (host::of_argument(list, first)?, host::of_argument(list, second)?);
    let difference = if !a.is_same_site(&b) {
        Some(format!("the sites are {} and {}", a.site(), b.site()))
    } else {
        let schemes = scheme(first).zip(scheme(second)).filter(|(a, b)| a != b);
        schemes.map(|(a, b)| format!("the schemes are {a} and {b}"))
    };
    report.is_no = difference.is_some();
    output::print(difference.map_or("same-site\n".to_owned(), |why| format!("cross-site: {why}\n")))
}

fn scheme(input: &OsStr) -> Option<String> {
    auto::split_scheme(input.to_str()?.trim()).map(|(scheme, _)| scheme.to_ascii_lowercase())
}
