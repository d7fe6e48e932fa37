//! A list, which joins a table with the reading and matching of hosts.

#[cfg(feature = "load")]
mod load;

use core::fmt;

use crate::host::Host;
use crate::matcher::answer::Answer;
use crate::name::{self, text};
use crate::stored::stored;
use crate::syntax::error::Error;
use crate::table::{Table, shortcut, slot};

static BUILTIN_TABLE: Table = include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// A Public Suffix List: the built-in one, or with the `load` feature one parsed from text.
///
/// Clones share one table.
///
/// ```
/// # #[cfg(feature = "load")] {
/// use psl_trie::List;
///
/// let list: List = std::fs::read_to_string("data/public_suffix_list.dat")?.parse()?;
/// assert_eq!(list.lookup("www.example.co.uk")?.site(), "example.co.uk");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct List {
    #[cfg(feature = "load")]
    loaded: Option<std::sync::Arc<Table>>,
}

impl List {
    /// The list that was compiled into this crate.
    pub const fn builtin() -> &'static List {
        static BUILTIN: List = List {
            #[cfg(feature = "load")]
            loaded: None,
        };
        &BUILTIN
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table {
        #[cfg(feature = "load")]
        if let Some(table) = &self.loaded {
            return table;
        }
        &BUILTIN_TABLE
    }

    /// Like [`lookup`](crate::lookup), on this list.
    ///
    /// # Errors
    ///
    /// If `host` is neither a name nor an address.
    #[inline]
    pub fn lookup<'a>(&self, host: &'a str) -> Result<Host<'a>, Error> {
        match self.table().answer(host.as_bytes()) {
            Some(answer) => Ok(Host::new(text::borrowed(host), answer)),
            None => self.lookup_respelled(host),
        }
    }

    #[inline(never)]
    fn lookup_respelled<'a>(&self, host: &'a str) -> Result<Host<'a>, Error> {
        let text = name::respell(host)?;
        match self.table().answer(text.as_bytes()) {
            Some(answer) => Ok(Host::new(text, answer)),
            None => Ok(Host::new(name::address_or_error(text)?, Answer::address())),
        }
    }

    /// Like [`lookup_url`](crate::lookup_url), on this list.
    ///
    /// # Errors
    ///
    /// If `url` is invalid, has another scheme, or has a host that [`List::lookup`] refuses.
    #[cfg(feature = "url")]
    pub fn lookup_url<'a>(&self, url: &'a str) -> Result<Host<'a>, Error> {
        if let Some(host) = name::url::plain_host(url)
            && let Some(answer) = self.table().answer(host.as_bytes())
        {
            return Ok(Host::new(text::borrowed(host), answer));
        }
        let url = name::url::parse(url)?;
        self.lookup(url.host_str().unwrap_or_default()).map(Host::into_owned)
    }

    /// The value of the file's `VERSION` line, such as `2026-12-17_07-21-38_UTC`.
    pub fn version(&self) -> Option<&str> {
        self.table().version.as_deref()
    }

    /// Every rule once, in no promised order.
    #[cfg(feature = "std")]
    pub fn rules(&self) -> impl Iterator<Item = crate::Rule<'_>> {
        self.table().names().flat_map(|(name, rules)| {
            rules
                .iter()
                .map(move |(kind, section)| crate::Rule::new(name.clone().into(), kind, section))
        })
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List").field("version", &self.version()).finish_non_exhaustive()
    }
}
