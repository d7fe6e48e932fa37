//! A long-lived server that watches its list's age, and swaps in a fresher one without a restart.
//!
//! Let a daily job run `psl list update FILE`, and give the same file here:
//! `cargo run --example fresh_list -- FILE < hosts.txt`

use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::Duration;
use std::{env, fs, io, thread};

use psl_trie::List;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_AGE: Duration = DAY.saturating_mul(30);

fn read(path: &Path) -> Result<List, Box<dyn Error>> {
    let mut text = String::new();
    fs::File::open(path)?.take(List::MAX_TEXT_BYTES as u64 + 1).read_to_string(&mut text)?;
    Ok(text.parse()?)
}

/// A file that is broken, or older than the list in use, changes nothing.
fn refresh(current: &RwLock<List>, path: &Path) {
    let mut published = current.read().unwrap().published();
    match read(path) {
        Ok(list) if list.published() > published => {
            published = list.published();
            eprintln!("now using the list of {}", list.version().unwrap_or_default());
            *current.write().unwrap() = list;
        }
        Ok(_) => {}
        Err(why) => eprintln!("{}: {why}", path.display()),
    }
    if published.is_none_or(|time| time.elapsed().is_ok_and(|age| age > MAX_AGE)) {
        eprintln!("the list is over 30 days old; is {} being updated?", path.display());
    }
}

/// Stands for a request's handler. A `Host` does not borrow the list, so the lock is held briefly.
fn handle(current: &RwLock<List>, host_header: &str) {
    let host = current.read().unwrap().lookup_authority(host_header);
    match host {
        Ok(host) => println!("{}", host.site()),
        Err(why) => eprintln!("bad request: {why}"),
    }
}

fn main() -> io::Result<()> {
    let path = PathBuf::from(env::args_os().nth(1).unwrap_or("data/public_suffix_list.dat".into()));
    let current = Arc::new(RwLock::new(List::builtin().clone()));
    refresh(&current, &path);

    let watched = Arc::clone(&current);
    thread::spawn(move || {
        loop {
            thread::sleep(DAY / 24);
            refresh(&watched, &path);
        }
    });

    for line in io::stdin().lines() {
        handle(&current, &line?);
    }
    Ok(())
}
