//! `psl list update`

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use psl_trie::List;

use super::download::download;
use super::published;
use crate::input::list_file;
use crate::input::source::Source;
use crate::output::report::say;
use crate::output::{self, escape};

const TIME_OUT: Duration = Duration::from_secs(60);

pub fn run(path: &Path, url: &str) -> Result<()> {
    let (outcome, list) =
        update(path, url, TIME_OUT).with_context(|| format!("{} is unchanged", path.display()))?;
    let line =
        format!("{outcome}: {}, version {}", path.display(), list.version().unwrap_or("none"));
    output::print(format!("{}\n", escape::text(&line)))
}

/// Gives what happened, and the list that the file now holds.
fn update(path: &Path, url: &str, time_out: Duration) -> Result<(&'static str, List)> {
    ensure!(path.as_os_str() != "-", "an update needs a file, not standard input");
    let target = follow_links(path)?;
    let old_bytes = read_old(&target)?;
    let old = old_bytes
        .as_ref()
        .map(|bytes| list_file::parse(&path.to_string_lossy(), bytes, str::parse));
    // A file that is no whole list has no date to trust, and any whole list mends it.
    let old_list = old.as_ref().and_then(|old| old.as_ref().ok());
    let old_date = old_list.and_then(published);

    let body = download(url, old_date, time_out).with_context(|| url.to_owned())?;
    let Some(body) = body else {
        return Ok(("unchanged", old_list.cloned().context("the server sent no list")?));
    };
    let bytes = list_file::read(&mut Source::new(url, Cursor::new(body.clone()))?)?;
    let new = list_file::parse(url, &bytes, str::parse)?;
    ensure!(
        published(&new) >= old_date,
        "the download (version {}) is older than the file (version {})",
        new.version().unwrap_or("none"),
        old_list.and_then(List::version).unwrap_or("none"),
    );
    if old_bytes == Some(bytes) {
        return Ok(("unchanged", new));
    }
    replace(&target, &body)?;
    if let Some(Err(flaw)) = old {
        say(format_args!("replaced a file that was no whole list: {flaw}"));
    }
    Ok(("updated", new))
}

/// So that a link stays one, and its target is replaced.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    if path.is_symlink() { path.canonicalize() } else { std::path::absolute(path) }
}

fn read_old(path: &Path) -> Result<Option<Vec<u8>>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    ensure!(path.is_file(), "it is not a regular file");
    list_file::read(&mut Source::open(path)?).map(Some)
}

/// A reader sees the old file or the new one, also after a crash.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    // Created as any file is, since a temporary file's default is readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .make_in(folder, |path| fs::File::create_new(path))
        .with_context(|| format!("cannot create a file in {}", folder.display()))?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_body_that_stalls_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.dat");
        fs::write(&path, "old").unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept()?;
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n// half")?;
            io::copy(&mut stream, &mut io::sink())
        });

        let error = update(&path, &url, Duration::from_millis(300)).unwrap_err();
        assert_eq!(error.root_cause().to_string(), "the download timed out");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
