//! Other people's test data, which the project does not hold. `docs/testing.md` names the sources.

use std::path::PathBuf;

pub fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("PSL_TRIE_TEST_DATA").expect("PSL_TRIE_TEST_DATA is not set");
    PathBuf::from(folder).join(name)
}

pub fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}
