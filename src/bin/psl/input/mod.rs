//! From files and arguments to hosts, records and lists.

pub mod auto;
pub mod csv;
pub mod host;
pub mod lines;
pub mod list_file;
pub mod source;
pub mod tidy;

/// The most bytes in a line or a record, and before the end of a table's header.
pub const MAX_LINE: usize = 1 << 20;
