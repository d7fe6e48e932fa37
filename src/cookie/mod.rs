//! Decisions: who may set a cookie, who receives it, and which hosts are one site.

pub(crate) mod error;
#[cfg(feature = "std")]
pub(crate) mod header;
pub(crate) mod scope;
mod site;
#[cfg(feature = "std")]
pub(crate) mod verdict;
