//! Gives the library its SONAME, the distribution's path, and facts about the embedded list's file.

use std::env::{self, VarError};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

const DEBIAN_LIST: &str = "/usr/share/publicsuffix/public_suffix_list.dafsa";
const OWN_LIST: &str = "../../data/public_suffix_list.dat";

fn main() {
    if let Err(error) = configure() {
        println!("cargo::error={error}");
    }
}

fn configure() -> Result<(), Box<dyn Error>> {
    if env::var("CARGO_CFG_TARGET_VENDOR")? != "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libpsl.so.5");
    }

    let dist_file = path_setting("PSL_TRIE_DIST_FILE")?;
    println!("cargo::rustc-env=DIST_FILE={}", dist_file.as_deref().unwrap_or(DEBIAN_LIST));

    let chosen_list = path_setting("PSL_TRIE_LIST")?;
    let list = chosen_list.as_deref().unwrap_or(OWN_LIST);
    println!("cargo::rerun-if-changed={list}");
    let text = fs::read(list).map_err(|error| format!("{list}: {error}"))?;
    println!("cargo::rustc-env=LIST_SHA1={}", sha1_smol::Sha1::from(text).digest());

    // Our own list has a VERSION, so the time of a checkout stays out of the build.
    let file_time = chosen_list.as_deref().map_or(Ok(0), file_time)?;
    println!("cargo::rustc-env=LIST_FILE_TIME={file_time}");
    Ok(())
}

fn setting(name: &str) -> Result<Option<String>, String> {
    println!("cargo::rerun-if-env-changed={name}");
    match env::var(name) {
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}")),
    }
}

/// A relative path would let a program's working directory choose its list.
fn path_setting(name: &str) -> Result<Option<String>, String> {
    match setting(name)? {
        Some(path) if Path::new(&path).is_relative() => {
            Err(format!("{name} must be an absolute path"))
        }
        path => Ok(path),
    }
}

fn file_time(path: &str) -> Result<u64, Box<dyn Error>> {
    let modified = fs::metadata(path)?.modified()?.duration_since(UNIX_EPOCH)?.as_secs();
    let latest = setting("SOURCE_DATE_EPOCH")?.map_or(Ok(u64::MAX), |seconds| seconds.parse())?;
    Ok(modified.min(latest))
}
