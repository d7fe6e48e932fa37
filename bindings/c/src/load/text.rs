//! List text as libpsl takes it, which may lack one section or both.

use std::time::SystemTime;

use psl_trie::{List, ListError, ListErrorKind, Section};

use super::Loaded;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) fn compile(text: &str) -> Option<Loaded> {
    match text.parse::<List>() {
        Err(error) if error.kind() == ListErrorKind::EmptySection => {
            let text = without_section_that_ends_on(error.line()?, text)?;
            complete(&text, text.parse())
        }
        outcome => complete(text, outcome),
    }
}

/// Makes up for a missing section. `outcome` is the reader's for `text` as a whole list.
fn complete(text: &str, outcome: Result<List, ListError>) -> Option<Loaded> {
    let with_sections = |list| Loaded { list, has_sections: true };
    match outcome {
        Ok(list) => return Some(with_sections(list)),
        // The reader says this only if each section that begins also ends.
        Err(error) if error.kind() == ListErrorKind::MissingSection => {}
        Err(_) => return None,
    }
    let all_private = List::empty().with_rules(text).ok()?;
    let any_rule = all_private.rules().next()?.to_string();
    if !text.contains(&marker("BEGIN", Section::Icann)) {
        let has_sections = text.contains(&marker("BEGIN", Section::Private));
        return Some(Loaded { list: all_private, has_sections });
    }
    let last_line = text.rsplit('\n').next().filter(|line| !line.is_empty());
    if last_line.is_some_and(|line| in_section(Section::Private, "").starts_with(line)) {
        // Cut off in the marker of the private section.
        return None;
    }
    // A rule that is repeated as private stays what it was.
    let private = in_section(Section::Private, &format!("{any_rule}\n"));
    format!("{text}\n{private}").parse().ok().map(with_sections)
}

fn without_section_that_ends_on(line: usize, text: &str) -> Option<String> {
    let end = text.split_inclusive('\n').take(line).map(str::len).sum();
    let marker = text[..end].rfind("===BEGIN")?;
    let start = text[..marker].rfind('\n').map_or(0, |newline| newline + 1);
    Some([&text[..start], &text[end..]].concat())
}

/// Tells rules from an error page in plain text. The reader takes the first word of a line for a
/// rule, so to it `Not Found` is a list, and one under which `co.uk` is anybody's.
pub(super) fn has_rule_line(text: &str) -> bool {
    let is_listed = |word| psl_trie::lookup(word).is_ok_and(|host| host.has_known_tld());
    text.trim_start_matches(BYTE_ORDER_MARK).lines().any(|line| {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with("//"));
        words.next().is_some_and(|word| word.contains('.') || is_listed(word))
            && words.next().is_none()
    })
}

/// Has the reader date a tiny list with the same VERSION line.
pub(super) fn published(text: &str) -> Option<SystemTime> {
    let is_version = |line: &&str| {
        let comment = line.trim_start_matches(BYTE_ORDER_MARK).trim_start().strip_prefix("//");
        comment.is_some_and(|comment| comment.trim_start().starts_with("VERSION:"))
    };
    let version = text.lines().find(is_version)?;
    let [icann, private] = [Section::Icann, Section::Private].map(|it| in_section(it, "a\n"));
    format!("{version}\n{icann}{private}").parse::<List>().ok()?.published()
}

/// `rules` are whole lines.
pub(super) fn in_section(section: Section, rules: &str) -> String {
    format!("// {}\n{rules}// {}\n", marker("BEGIN", section), marker("END", section))
}

fn marker(edge: &str, section: Section) -> String {
    match section {
        Section::Icann => format!("==={edge} ICANN DOMAINS==="),
        Section::Private => format!("==={edge} PRIVATE DOMAINS==="),
    }
}
