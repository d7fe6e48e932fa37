//! `psl list`

mod check;
mod diff;
mod download;
mod draft;
mod info;
mod rules;
mod update;

use anyhow::Result;
use jiff::Timestamp;
use psl_trie::List;

use crate::args::{ListChoice, ListCommand};
use crate::output::report::{Report, say};

pub fn run(command: ListCommand, choice: &ListChoice, report: &mut Report) -> Result<()> {
    if !matches!(command, ListCommand::Info { .. } | ListCommand::Rules(_))
        && (choice.list.is_some() || choice.rules.is_some())
    {
        say("this subcommand uses neither `--list` nor `--rules`");
    }
    match command {
        ListCommand::Info { max_age, json } => info::run(choice, max_age, json, report),
        ListCommand::Rules(view) => rules::run(&choice.load()?, view),
        ListCommand::Check { file } => check::run(&file, report),
        ListCommand::Diff(args) => diff::run(&args, report),
        ListCommand::Update { file, url } => update::run(&file, &url),
    }
}

/// When the list was published, if its VERSION says so.
fn published(list: &List) -> Option<Timestamp> {
    list.published()?.try_into().ok()
}
