//! `psl cookie`

use std::ffi::OsStr;

use anyhow::Result;
use psl_trie::{CookieScope, List};

use crate::input::host;
use crate::output::{self, report::Report};

pub fn run(list: &List, input: &OsStr, domain: Option<&OsStr>, report: &mut Report) -> Result<()> {
    let host = host::of_argument(list, input)?;
    let scope = host.cookie_scope(domain.map(OsStr::to_string_lossy).as_deref());
    report.is_no = scope.is_err();
    output::print(match scope {
        Ok(CookieScope::Domain(domain)) => format!("domain {domain}\n"),
        Ok(CookieScope::HostOnly(host)) => format!("host-only {host}\n"),
        Err(why) => format!("rejected: {why}\n"),
    })
}
