//! One module for each subcommand.

mod completions;
mod cookie;
mod csv;
mod explain;
mod list;
mod lookup;
mod man;
mod same_site;

use anyhow::{Result, ensure};

use crate::args::{Args, Command, Csv, Diff, ListCommand, Lookup};
use crate::output::fields::View;
use crate::output::report::Report;

pub fn run(Args { command, list }: Args, report: &mut Report) -> Result<()> {
    let view = match &command {
        Command::Lookup(Lookup { rows, .. })
        | Command::Csv(Csv { rows, .. })
        | Command::List(ListCommand::Diff(Diff { rows, .. })) => {
            report.ignores_invalid = rows.ignore_invalid;
            rows.view
        }
        Command::List(ListCommand::Rules(view)) => *view,
        _ => View::PLAIN,
    };
    // clap cannot state a conflict with a flag that was given before the subcommand.
    ensure!(
        !(view.icann_only && list.rules.is_some()),
        "`--icann-only` cannot be used with `--rules`, whose rules are private"
    );
    match command {
        Command::Lookup(args) => lookup::run(&list.load()?, &args, report),
        Command::Csv(args) => csv::run(&list.load()?, &args, report),
        Command::Explain { input } => explain::run(&list.load()?, &input),
        Command::Cookie(args) => cookie::run(&list.load()?, &args, report),
        Command::SameSite { first, second } => {
            same_site::run(&list.load()?, &first, &second, report)
        }
        Command::List(command) => list::run(command, &list, report),
        Command::Completions { shell } => completions::run(shell),
        Command::Man => man::run(),
    }
}
