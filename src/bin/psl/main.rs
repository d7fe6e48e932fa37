//! The `psl` command.

mod args;
mod commands;
mod entry;
mod input;
mod output;

use std::process::ExitCode;

use clap::Parser;

use output::report::Report;

fn main() -> ExitCode {
    let mut report = Report::default();
    let outcome = match args::Args::try_parse() {
        Ok(args) => commands::run(args, &mut report),
        Err(usage) if usage.use_stderr() => {
            output::report::usage_error(&usage.to_string());
            return ExitCode::from(2);
        }
        Err(help) => output::print(help.to_string()),
    };
    report.finish(outcome)
}
