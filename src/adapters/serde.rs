//! A host as a string in any format of serde's.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::host::Host;

impl Serialize for Host<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Validates the string as [`lookup`](crate::lookup) does, with the built-in list. The host owns
/// its text.
///
/// ```
/// let hosts: Vec<psl_trie::Host<'static>> = serde_json::from_str(r#"["WWW.Example.com"]"#)?;
/// assert_eq!(hosts[0].site(), "example.com");
/// # Ok::<(), serde_json::Error>(())
/// ```
impl<'de> Deserialize<'de> for Host<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse::<Host<'static>>().map_err(D::Error::custom)
    }
}
