//! One input and what was made of it: all that passes from `input` to `output`.

use std::borrow::Cow;
use std::fmt;

use psl_trie::Host;

/// An input and its host, which is `None` if the input is blank or a comment.
///
/// It borrows the host, since copying one that was only just written stalls the CPU.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub input: &'a [u8],
    pub host: Result<Option<&'a Host<'a>>, &'a Invalid>,
}

/// Why an input has no host.
#[derive(Debug)]
pub struct Invalid(Cow<'static, str>);

impl From<&'static str> for Invalid {
    fn from(cause: &'static str) -> Invalid {
        Invalid(cause.into())
    }
}

impl From<String> for Invalid {
    fn from(cause: String) -> Invalid {
        Invalid(cause.into())
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
