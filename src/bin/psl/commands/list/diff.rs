//! `psl list diff`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use psl_trie::{Host, List, Section};

use crate::args::{Diff, Rows};
use crate::input::lines::Lines;
use crate::input::list_file;
use crate::input::source::{self, Source};
use crate::output;
use crate::output::fields::{View, section_name};
use crate::output::report::Report;

pub fn run(args: &Diff, report: &mut Report) -> Result<()> {
    args.hosts.as_deref().map_or(Ok(()), source::ensure_is_not_output)?;
    let load = |path: &Path| match path.as_os_str() == "builtin" {
        true => Ok(List::builtin().clone()),
        false => list_file::load(path),
    };
    let lists = [load(&args.old)?, load(&args.new)?];
    match &args.hosts {
        Some(path) => hosts(&lists, Source::open(path, None)?, &args.rows, report),
        None => rules(&lists, args.rows.view, report),
    }
}

fn rules(lists: &[List; 2], view: View, report: &mut Report) -> Result<()> {
    let mut sections: BTreeMap<String, [Option<Section>; 2]> = BTreeMap::new();
    for (side, list) in lists.iter().enumerate() {
        for rule in list.rules().filter(|rule| !view.icann_only || rule.section() == Section::Icann)
        {
            sections.entry(view.rule(&rule)).or_default()[side] = Some(rule.section());
        }
    }
    let mut out = Vec::new();
    for (rule, sections) in sections {
        let (change, section) = match sections {
            [None, Some(new)] => ("added", new),
            [Some(old), None] => ("removed", old),
            [Some(old), Some(new)] if old != new => ("moved", new),
            _ => continue,
        };
        writeln!(out, "{change}\t{rule}\t{}", section_name(section))?;
    }
    report.is_no = !out.is_empty();
    output::print(out)
}

fn hosts([old, new]: &[List; 2], source: Source, rows: &Rows, report: &mut Report) -> Result<()> {
    let name = source.name.clone();
    let mut lines = Lines::new(source);
    let (mut number, mut out) = (0u64, Vec::new());
    while let Some(batch) = lines.next_batch()? {
        for line in batch {
            number += 1;
            match rows.reading.line(old, line).host {
                Ok(Some(host)) => {
                    write_change(&host, &new.lookup(host.as_str())?, rows.view, &mut out)?
                }
                Ok(None) => {}
                Err(invalid) => report.invalid_row(format_args!("{name}:{number}"), &invalid),
            }
        }
        report.is_no |= !out.is_empty();
        output::flush(&mut out)?;
    }
    Ok(())
}

fn write_change(old: &Host<'_>, new: &Host<'_>, view: View, out: &mut Vec<u8>) -> Result<()> {
    let [before, after] =
        [old, new].map(|host| view.parts(host).registrable_domain().unwrap_or_default());
    if before != after {
        writeln!(out, "{}\t{}\t{}", view.name(old.as_str()), view.name(before), view.name(after))?;
    }
    Ok(())
}
