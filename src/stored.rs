//! How a table holds its parts. `build.rs`, which always owns them, has its own version of this.

/// Borrowed for the built-in list, owned for a loaded one.
#[cfg(feature = "load")]
pub(crate) type Stored<T> = std::borrow::Cow<'static, T>;
#[cfg(not(feature = "load"))]
pub(crate) type Stored<T> = &'static T;

// The generated table wraps each of its parts in this.
#[cfg(not(feature = "load"))]
pub(crate) use core::convert::identity as stored;
#[cfg(feature = "load")]
pub(crate) use std::borrow::Cow::Borrowed as stored;
