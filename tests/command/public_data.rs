//! Real hosts, URLs and tables.

use std::process::Command;

use crate::run::{finish, piped};
use crate::support::public_data::{path, read};

#[test]
#[ignore = "needs PSL_TRIE_TEST_DATA, and libpsl's command in PSL_TRIE_LIBPSL"]
fn domains_are_libpsls() {
    let libpsl = std::env::var_os("PSL_TRIE_LIBPSL").expect("PSL_TRIE_LIBPSL is not set");
    for name in ["corpus/hosts-umbrella-100k.txt", "corpus/domains-opendns-10k.txt"] {
        let args = ["--load-psl-file", "data/public_suffix_list.dat", "-b", "--print-reg-domain"];
        let theirs = finish(
            Command::new(&libpsl).args(args).stdin(std::fs::File::open(path(name)).unwrap()),
        );
        let hosts = read(name);
        let ours = piped(&["lookup"], &hosts);
        assert_eq!(
            [ours.out.lines().count(), theirs.out.lines().count()],
            [hosts.lines().count(); 2]
        );
        for ((host, ours), theirs) in hosts.lines().zip(ours.out.lines()).zip(theirs.out.lines()) {
            // libpsl takes a trailing dot for an empty label.
            assert!(ours == theirs.replace("(null)", "") || host.ends_with('.'), "{host}: {ours}");
        }
    }
}

#[test]
#[ignore = "needs PSL_TRIE_TEST_DATA"]
fn each_real_url_has_a_host_or_a_cause() {
    let outcome = piped(&["lookup", "--fields=error,host"], read("corpus/urls-48k.txt"));
    let refused = outcome.out.lines().filter(|row| !row.starts_with('\t'));
    assert_eq!((outcome.code, outcome.out.lines().count(), refused.count()), (2, 48_010, 151));
}

#[test]
#[ignore = "needs PSL_TRIE_TEST_DATA"]
fn domains_are_the_publishers_own() {
    let outcome = piped(&["csv", "--column=URL"], read("corpus/dotgov-sites.csv"));
    let mut table = csv::Reader::from_reader(&*outcome.bytes);
    let theirs = table.headers().unwrap().iter().position(|name| name == "Base Domain").unwrap();
    let rows = Vec::from_iter(table.records().map(Result::unwrap));
    assert_eq!((outcome.code, rows.len()), (0, 3_000));
    for row in rows {
        assert_eq!(row[row.len() - 1], row[theirs]);
    }
}
