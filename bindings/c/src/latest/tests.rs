use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};

use super::{CLOCK_STEP, Cache, Contents, MAX_REMEMBERED_FILES};
use crate::builtin;

/// So many seconds after the built-in list's date.
fn after(seconds: u64) -> SystemTime {
    builtin::list_date() + Duration::from_secs(seconds)
}

fn write(folder: &TempDir, name: &str, text: &str, modified: SystemTime) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    File::open(&path).unwrap().set_modified(modified).unwrap();
    path
}

/// The one rule of the list that wins. `None` for the built-in list.
fn winner(cache: &Cache, paths: &[&Path]) -> Option<String> {
    let context = cache.newest(paths.iter().copied())?;
    context.list.rules().next().map(|rule| rule.to_string())
}

fn contents(cache: &Cache, path: &Path) -> Arc<Contents> {
    cache.snapshot(path).unwrap().contents
}

#[test]
fn the_newest_file_that_loads_wins() {
    let (folder, cache) = (tempdir().unwrap(), Cache::new());
    let old = write(&folder, "old", "old.test", after(0));
    let new = write(&folder, "new", "new.test", after(1));
    let twin = write(&folder, "twin", "twin.test", after(1));
    let newer = write(&folder, "newer", "newer.test", after(2));
    let broken = write(&folder, "broken", "<html>", after(3));
    assert_eq!(winner(&cache, &[&old, &broken]), None);
    assert_eq!(winner(&cache, &[&new, &newer]).unwrap(), "newer.test");
    assert_eq!(winner(&cache, &[&newer, &new]).unwrap(), "newer.test");
    assert_eq!(winner(&cache, &[&twin, &new]).unwrap(), "twin.test");
    assert_eq!(winner(&cache, &[&broken, &new]).unwrap(), "new.test");
}

#[test]
fn a_version_counts_before_the_files_time() {
    let (folder, cache) = (tempdir().unwrap(), Cache::new());
    let dated = |year, rule| format!("// VERSION: {year}-01-01_00-00-00_UTC\n{rule}\n");
    let copied_today = write(&folder, "copied", &dated(2001, "stale.test"), after(9));
    let unpacked = write(&folder, "unpacked", &dated(2999, "fresh.test"), after(0));
    let undated = write(&folder, "undated", "undated.test", after(1));
    assert_eq!(winner(&cache, &[&copied_today]), None);
    assert_eq!(winner(&cache, &[&undated, &unpacked]).unwrap(), "fresh.test");
}

#[test]
fn a_file_that_loses_is_not_compiled() {
    let (folder, cache) = (tempdir().unwrap(), Cache::new());
    let paths = [0, 1, 2].map(|age| write(&folder, &age.to_string(), "a.test", after(age)));
    cache.newest(paths.iter().map(PathBuf::as_path));
    let is_compiled = paths.map(|path| contents(&cache, &path).compiled.get().is_some());
    assert_eq!(is_compiled, [false, false, true]);
}

#[test]
fn a_file_is_compiled_once_until_it_changes() {
    let (folder, cache) = (tempdir().unwrap(), Cache::new());
    let path = write(&folder, "list", "a.test", after(1));
    assert_eq!(winner(&cache, &[&path]).unwrap(), "a.test");
    let first = contents(&cache, &path);
    assert!(first.compiled.get().is_some());

    // From here on the file's stamp vouches for it.
    std::thread::sleep(CLOCK_STEP + Duration::from_secs(1));
    assert!(cache.snapshot(&path).unwrap().stamp.is_some());
    assert!(Arc::ptr_eq(&first, &contents(&cache, &path)));

    // The same size and time, and all but the first within a step of the clock.
    for rule in ["b.test", "c.test", "d.test", "e.test"] {
        write(&folder, "list", rule, after(1));
        assert_eq!(winner(&cache, &[&path]).unwrap(), rule);
        assert!(cache.snapshot(&path).unwrap().stamp.is_none());
    }
    write(&folder, "list", "<html>", after(1));
    assert_eq!(winner(&cache, &[&path]), None);
}

#[test]
fn only_regular_files_are_opened() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let missing = folder.path().join("missing");
    assert_eq!(winner(&Cache::new(), &[&pipe, folder.path(), &missing, Path::new("")]), None);
}

#[test]
fn few_files_are_remembered() {
    let (folder, cache) = (tempdir().unwrap(), Cache::new());
    for number in 0..3 * MAX_REMEMBERED_FILES {
        let path = write(&folder, &number.to_string(), "a.test", after(1));
        assert_eq!(winner(&cache, &[&path]).unwrap(), "a.test");
    }
    assert_eq!(cache.0.lock().unwrap().len(), MAX_REMEMBERED_FILES);
}
