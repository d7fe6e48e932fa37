//! `psl list`

mod check;
mod diff;
mod download;
mod draft;
mod info;
mod update;

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::DateTime;
use psl_trie::List;

use crate::args::{ListChoice, ListCommand};
use crate::output::report::{Report, say};

pub fn run(command: ListCommand, choice: &ListChoice, report: &mut Report) -> Result<()> {
    if !matches!(command, ListCommand::Info { .. })
        && (choice.list.is_some() || choice.rules.is_some())
    {
        say("this subcommand uses neither `--list` nor `--rules`");
    }
    match command {
        ListCommand::Info { max_age, json } => info::run(choice, max_age, json, report),
        ListCommand::Check { file } => check::run(&file, report),
        ListCommand::Diff(args) => diff::run(&args, report),
        ListCommand::Update { file, url } => update::run(&file, &url),
    }
}

/// When the list was published, if its VERSION says so.
fn published(list: &List) -> Option<Timestamp> {
    let time = DateTime::strptime("%Y-%m-%d_%H-%M-%S_UTC", list.version()?).ok()?;
    jiff::tz::Offset::UTC.to_timestamp(time).ok()
}
