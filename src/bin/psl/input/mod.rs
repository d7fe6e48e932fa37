//! From files and arguments to hosts, records and lists.

pub mod argument;
mod block;
pub mod blocklist;
pub mod csv;
pub mod entries;
pub mod flags;
pub mod host;
pub mod lines;
pub mod list_file;
pub mod source;

/// The most bytes in a line or a record, and before the end of a table's header.
const MAX_LINE: usize = 1 << 20;

/// `cat` leaves one at the start of each file's first line.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const ENCODING_ADVICE: &str = "`--encoding` reads a file in another encoding";
