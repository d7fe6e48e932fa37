//! The newest list among some files and the built-in one.
//!
//! A file is compiled only if it would win, and then once for as long as it stays the same.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fs::{self, File, Metadata};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::context::Context;
use crate::{builtin, load};

const MAX_REMEMBERED_FILES: usize = 8;

/// File times can be this coarse, so a second write within it may leave a file's stamp unchanged.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// The files that were asked for, the most recent last.
pub(crate) struct Cache(Mutex<Vec<Snapshot>>);

#[derive(Clone)]
struct Snapshot {
    path: PathBuf,
    /// `None` while the stamp cannot vouch for the contents.
    stamp: Option<Stamp>,
    date: SystemTime,
    contents: Arc<Contents>,
}

struct Contents {
    bytes: Vec<u8>,
    published: Option<SystemTime>,
    compiled: OnceLock<Option<Context>>,
}

impl Cache {
    pub(crate) const fn new() -> Cache {
        Cache(Mutex::new(Vec::new()))
    }

    /// The newest of these files that loads, if it is newer than the built-in list. Of two that are
    /// equally new, the first.
    pub(crate) fn newest<'p>(&self, paths: impl IntoIterator<Item = &'p Path>) -> Option<Context> {
        let mut files: Vec<_> = paths.into_iter().filter_map(|path| self.snapshot(path)).collect();
        files.retain(|file| file.date > builtin::list_date());
        files.sort_by_key(|file| Reverse(file.date));
        files.iter().find_map(|file| {
            let Contents { bytes, compiled, .. } = &*file.contents;
            compiled.get_or_init(|| load::compile(bytes).map(Context::from)).clone()
        })
    }

    fn snapshot(&self, path: &Path) -> Option<Snapshot> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = files.iter().position(|file| file.path == path).map(|at| files.remove(at));
        let stamp = Stamp::of(&fs::metadata(path).ok().filter(Metadata::is_file)?);
        let snapshot = match earlier {
            Some(earlier) if earlier.stamp == Some(stamp) => earlier,
            _ => Snapshot::read(path, earlier.map(|earlier| earlier.contents))?,
        };
        if files.len() == MAX_REMEMBERED_FILES {
            files.remove(0);
        }
        files.push(snapshot.clone());
        Some(snapshot)
    }
}

impl Snapshot {
    fn read(path: &Path, earlier: Option<Arc<Contents>>) -> Option<Snapshot> {
        let now = SystemTime::now();
        // The path may have become a pipe since it was checked, and opening that would wait.
        let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
        // Taken before the bytes, so that a write during the read shows at the next call.
        let metadata = file.metadata().ok().filter(Metadata::is_file)?;
        let bytes = load::read(file).ok()?;
        let contents = earlier.filter(|earlier| earlier.bytes == bytes).unwrap_or_else(|| {
            let published = load::published(&bytes);
            Arc::new(Contents { bytes, published, compiled: OnceLock::new() })
        });
        Some(Snapshot {
            path: path.to_owned(),
            stamp: Some(Stamp::of(&metadata)).filter(|stamp| stamp.is_settled_at(now)),
            date: contents.published.or(metadata.modified().ok())?,
            contents,
        })
    }
}

/// What changes when a file is written or replaced, even by a tool that restores its time.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    identity: (u64, u64),
    size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    fn of(file: &Metadata) -> Stamp {
        Stamp {
            identity: (file.dev(), file.ino()),
            size: file.size(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }

    fn is_settled_at(self, now: SystemTime) -> bool {
        let settled = now.duration_since(UNIX_EPOCH + CLOCK_STEP).unwrap_or_default().as_secs();
        i64::try_from(settled).is_ok_and(|settled| self.changed.0 < settled)
    }
}
