//! `psl list diff`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use psl_trie::{List, Section};

use crate::args::{Diff, Rows};
use crate::entry::Entry;
use crate::input::entries::{self, Sink};
use crate::input::host::Reader;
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
        for (rule, section) in view.rules(list) {
            sections.entry(rule).or_default()[side] = Some(section);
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
    let mut changes = Changes { new, view: rows.view, out: Vec::new(), has_any: false };
    let outcome =
        entries::of_file(source, &Reader::new(old, rows.reading, None), report, &mut changes);
    report.is_no = changes.has_any;
    outcome
}

/// Takes hosts with the old list's answer.
struct Changes<'a> {
    new: &'a List,
    view: View,
    out: Vec<u8>,
    has_any: bool,
}

impl Sink for Changes<'_> {
    fn take(&mut self, entry: &Entry<'_>) -> Result<()> {
        let Ok(Some(old)) = entry.host else { return Ok(()) };
        let (new, view) = (self.new.lookup(old.as_str())?, self.view);
        let [before, after] =
            [old, &new].map(|host| view.parts(host).registrable_domain().unwrap_or_default());
        if before != after {
            self.has_any = true;
            let [host, before, after] = [old.as_str(), before, after].map(|name| view.name(name));
            writeln!(self.out, "{host}\t{before}\t{after}")?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        output::flush(&mut self.out)
    }
}
