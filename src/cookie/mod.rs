//! Decisions: who may set a cookie, who receives it, and which hosts are one site.

#[cfg(feature = "reqwest-0-13")]
pub(crate) mod header;
pub(crate) mod scope;
mod site;
