//! Other crates' traits.

#[cfg(feature = "psl-types")]
mod psl_types;
#[cfg(feature = "reqwest-0-13")]
pub(crate) mod reqwest;
