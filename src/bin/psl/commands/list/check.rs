//! `psl list check`

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use psl_trie::List;

use crate::input::list_file;
use crate::input::source::Source;
use crate::output::report::Report;
use crate::output::{self, escape};

pub fn run(path: &Path, report: &mut Report) -> Result<()> {
    let mut source = Source::open(path)?;
    let bytes = list_file::read(&mut source)?;
    let name = escape::text(&source.name);

    // A line that is not text is a problem of its own, and a blank line to the other checks.
    let (mut text, mut unreadable) = (String::new(), Vec::new());
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        text += str::from_utf8(line).unwrap_or_else(|_| {
            unreadable.push((Some(number), None));
            "\n"
        });
    }
    let mut problems = unreadable;
    problems.extend(List::check(&text).into_iter().map(|problem| (problem.line(), Some(problem))));
    problems.sort_by_key(|(line, _)| line.unwrap_or(usize::MAX));
    report.is_no = !problems.is_empty();

    let last_line = text.lines().count().max(1);
    let mut out = BufWriter::new(io::stdout().lock());
    for (line, problem) in problems {
        let problem =
            problem.map_or(list_file::NOT_TEXT.to_owned(), |problem| list_file::cause(&problem));
        output::written(writeln!(out, "{name}:{}: {problem}", line.unwrap_or(last_line)))?;
    }
    output::written(out.flush())
}
