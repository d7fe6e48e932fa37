//! `psl list update`, against a server on the loopback interface.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::{fs, io};

use tempfile::TempDir;

use crate::run::{Outcome, dated_list, psl};
use crate::support::server;

fn old() -> String {
    dated_list("2020-02-03_04-05-06_UTC", "old.com")
}

fn newer() -> String {
    dated_list("2021-01-01_00-00-00_UTC", "new.com")
}

struct Folder(TempDir);

impl Folder {
    fn with(list: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::write(folder.list(), list).unwrap();
        folder
    }

    fn list(&self) -> String {
        self.0.path().join("list.dat").to_str().unwrap().to_owned()
    }

    fn update(
        &self,
        respond: impl Fn(&str, &mut TcpStream) -> io::Result<()> + Send + 'static,
    ) -> Outcome {
        psl(&[
            "list",
            "update",
            &self.list(),
            "--url",
            &format!("http://{}/", server::serve(respond)),
        ])
    }

    fn update_with(&self, status: &'static str, body: String) -> Outcome {
        self.update(move |_, stream| write!(stream, "HTTP/1.1 {status}\r\n\r\n{body}"))
    }

    #[track_caller]
    fn holds_only(&self, list: &str) {
        assert_eq!(fs::read_to_string(self.list()).unwrap(), list);
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1);
    }
}

#[test]
fn a_bad_download_leaves_the_old_file() {
    let folder = Folder::with(&old());
    let without_private = newer().split("// ===BEGIN PRIVATE").next().unwrap().to_owned();
    for (status, body, cause) in [
        ("404 Not Found", newer(), "the server answered 404 Not Found"),
        ("500 Internal Server Error", newer(), "the server answered 500"),
        ("206 Partial Content", newer(), "the server answered 206"),
        ("200 OK", "<html>".into(), "this is HTML"),
        ("200 OK\r\nContent-Length: 9999", newer(), "the download was cut off"),
        ("200 OK", newer()[..70].into(), "was the list cut off?"),
        ("200 OK", without_private, "there is no `// ===BEGIN PRIVATE DOMAINS===`"),
        ("200 OK", dated_list("2020-02-03_04-05-05_UTC", "a"), "is older than the file"),
        ("200 OK", dated_list("", "a"), "(version none) is older than the file"),
    ] {
        folder.update_with(status, body).fails(cause);
        folder.holds_only(&old());
    }
    let endless = folder.update(|_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        io::copy(&mut io::repeat(b'\n'), stream).map(drop)
    });
    endless.fails("over 16 MiB");
    folder.holds_only(&old());
}

#[test]
fn an_unchanged_list_is_no_failure() {
    let folder = Folder::with(&old());
    let unchanged = format!("unchanged: {}, version 2020-02-03_04-05-06_UTC\n", folder.list());
    let outcome = folder.update(|head, stream| match server::header(head, "if-modified-since") {
        Some("Mon, 03 Feb 2020 04:05:06 GMT") => {
            write!(stream, "HTTP/1.1 304 Not Modified\r\n\r\n")
        }
        _ => write!(stream, "HTTP/1.1 400 Bad Request\r\n\r\n"),
    });
    outcome.is(0, &unchanged, "");
    folder.update_with("200 OK", old()).is(0, &unchanged, "");
    folder.holds_only(&old());
}

#[test]
#[cfg(unix)]
fn a_newer_list_replaces_the_file_while_a_reader_keeps_the_whole_old_one() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(&old());
    fs::set_permissions(folder.list(), fs::Permissions::from_mode(0o640)).unwrap();
    let (mut reader, mut seen) = (fs::File::open(folder.list()).unwrap(), String::new());
    let updated = format!("updated: {}, version 2021-01-01_00-00-00_UTC\n", folder.list());
    folder.update_with("200 OK", newer()).is(0, &updated, "");
    folder.holds_only(&newer());
    reader.read_to_string(&mut seen).unwrap();
    assert_eq!(seen, old());
    assert_eq!(fs::metadata(folder.list()).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link() {
    let (target, link) = (Folder::with(&old()), Folder(TempDir::new().unwrap()));
    std::os::unix::fs::symlink(target.list(), link.list()).unwrap();
    assert_eq!(link.update_with("200 OK", newer()).code, 0);
    target.holds_only(&newer());
}

#[test]
fn a_missing_or_broken_file_is_replaced_by_any_whole_list() {
    for folder in [Folder(TempDir::new().unwrap()), Folder::with(&newer()[..70])] {
        folder.update_with("304 Not Modified", String::new()).fails("the server answered 304");
        assert_eq!(folder.update_with("200 OK", old()).code, 0);
        folder.holds_only(&old());
    }
}
