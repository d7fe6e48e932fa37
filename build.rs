//! Compiles the list into `OUT_DIR/table.rs`, with the library's own reader and compiler.

// The library uses the parts of its files that this script does not.
#![allow(dead_code)]

#[path = "src/compile/mod.rs"]
mod compile;
#[path = "src/syntax/mod.rs"]
mod syntax;
#[path = "src/table/mod.rs"]
mod table;
mod stored {
    pub type Stored<T> = std::borrow::Cow<'static, T>;
}

use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use compile::error::Problem;
use compile::reader::{Expect, MAX_TEXT, Reader};
use syntax::error::ErrorKind;
use table::Table;
use table::shortcut::Shortcut;

fn main() {
    println!("cargo::rerun-if-env-changed=PSL_TRIE_LIST");
    let chosen = env::var_os("PSL_TRIE_LIST").filter(|path| !path.is_empty()).map(PathBuf::from);
    if chosen.as_deref().is_some_and(Path::is_relative) {
        return println!("cargo::error=PSL_TRIE_LIST must be an absolute path");
    }
    let path = chosen.unwrap_or("data/public_suffix_list.dat".into());
    println!("cargo::rerun-if-changed={}", path.display());
    if let Err(error) = embed(&path) {
        println!("cargo::error={}: {error}", path.display());
    }
}

fn embed(path: &Path) -> Result<(), Box<dyn Error>> {
    let text = read(path)?;
    let mut reader = Reader::new(to_punycode);
    reader.read(&text, Expect::WholeList)?;
    let table = compile::compile(reader.builder, reader.version)?;
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    Ok(fs::write(out_dir.join("table.rs"), to_source(&table))?)
}

fn read(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_TEXT {
        return Err(Problem::TooLarge.in_list().into());
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        format!("line {}: not valid UTF-8", valid.split(|&byte| byte == b'\n').count()).into()
    })
}

/// Stands in for `idna`, which is slow to build, and so refuses what `idna` would respell.
fn to_punycode(name: &str) -> Result<String, Problem> {
    // NFKC keeps these, but IDNA turns the first into a dot and drops the others.
    let is_mapped = |c| matches!(c, '。' | '\u{ad}' | '\u{34f}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    if name.len() > syntax::MAX_INPUT {
        return Err(Problem::NotAName(syntax::error::Error::new(ErrorKind::InputTooLong)));
    }
    if name != name.to_lowercase()
        || !unicode_normalization::is_nfkc(name)
        || name.contains(is_mapped)
    {
        return Err(Problem::Respelled);
    }
    let labels = name.split('.').map(|label| match label.is_ascii() {
        true => Ok(label.to_owned()),
        false => punycode::encode(label).map(|code| format!("xn--{code}")),
    });
    let labels: Result<Vec<_>, ()> = labels.collect();
    let invalid = Problem::NotAName(syntax::error::Error::new(ErrorKind::InvalidIdn));
    Ok(labels.map_err(|()| invalid)?.join("."))
}

/// Integers are written as literals, so they mean the same on every target.
fn to_source(table: &Table) -> String {
    let Table { seed, pilots, remap, slots, slot_count, packing, labels, shortcut, version } =
        table;
    let Shortcut { tlds, filter } = shortcut;
    let [pilots, slots, labels] = [pilots, slots, labels].map(|bytes| bytes.escape_ascii());
    let version = version.as_ref().map_or("None".into(), |text| format!("Some(stored({text:?}))"));
    format!(
        r#"Table {{
            seed: {seed},
            pilots: stored(b"{pilots}"),
            remap: stored(&{remap:?}),
            slots: stored(b"{slots}"),
            slot_count: {slot_count},
            packing: slot::{packing:?},
            labels: stored(b"{labels}"),
            shortcut: shortcut::Shortcut {{ tlds: {tlds:?}, filter: stored(&{filter:?}) }},
            version: {version},
        }}"#
    )
}
