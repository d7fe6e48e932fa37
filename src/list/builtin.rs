//! The table that `build.rs` wrote.

use core::ops::Deref;

use crate::matcher::{self, answer::Answer};
use crate::stored::stored;
use crate::table::Table;

pub(super) static TABLE: Table = include!(concat!(env!("OUT_DIR"), "/table.rs"));

#[derive(Clone, Copy)]
struct Builtin;

impl Deref for Builtin {
    type Target = Table;

    #[inline(always)]
    fn deref(&self) -> &Table {
        &TABLE
    }
}

/// The matcher, compiled for this one table. It is not inlined, because only in this crate can the
/// compiler see into the table.
#[inline(never)]
pub(super) fn answer(host: &[u8]) -> Option<Answer> {
    matcher::answer(Builtin, host)
}
