//! Tables.

pub mod header;
pub mod record;
pub mod records;
