//! `psl completions`

use anyhow::Result;
use clap::CommandFactory;

use crate::args::Args;
use crate::output;

pub fn run(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "psl", &mut script);
    output::print(script)
}
