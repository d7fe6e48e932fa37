//! One input as a row of tab-separated fields, or as a JSON object.

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::escape;
use super::fields::{self, Field, View};
use crate::entry::Entry;

pub enum Format {
    Text(Vec<Field>),
    Json(Vec<(Field, String)>),
}

impl Format {
    /// With no fields chosen, text has the domain and JSON has them all.
    pub fn new(chosen: &[Field], is_json: bool) -> Format {
        match (is_json, chosen) {
            (false, []) => Format::Text(vec![Field::Domain]),
            (false, _) => Format::Text(chosen.to_vec()),
            (true, []) => Format::Json(fields::named(clap::ValueEnum::value_variants())),
            (true, _) => Format::Json(fields::named(chosen)),
        }
    }

    /// Appends the row with its line break, and says whether any field has a value.
    #[inline(always)]
    pub fn write(&self, view: View, entry: &Entry<'_>, out: &mut Vec<u8>) -> Result<bool> {
        match self {
            Format::Text(fields) => Ok(write_text(fields, view, entry, out)),
            Format::Json(fields) => {
                escape::json(&Object { fields, view, entry }, out)?;
                out.push(b'\n');
                Ok(fields.iter().any(|&(field, _)| view.value(field, entry).is_some()))
            }
        }
    }

    /// Appends a row that [`Format::write`] made, with its count in front.
    pub fn write_counted(&self, count: u64, row: &[u8], out: &mut Vec<u8>) {
        let (front, rest) = match self {
            Format::Text(_) => (format!("{count}\t"), row),
            Format::Json(_) => (format!("{{\"count\":{count},"), &row[1..]),
        };
        out.extend(front.as_bytes());
        out.extend(rest);
    }
}

#[inline(always)]
fn write_text(fields: &[Field], view: View, entry: &Entry<'_>, out: &mut Vec<u8>) -> bool {
    let mut has_value = false;
    for (at, &field) in fields.iter().enumerate() {
        if let Some(value) = view.value(field, entry) {
            has_value = true;
            // The other fields hold only what a valid host can.
            match field {
                Field::Input => out.extend_from_slice(escape::text(&value).as_bytes()),
                _ => out.extend_from_slice(value.as_bytes()),
            }
        }
        out.push(if at + 1 < fields.len() { b'\t' } else { b'\n' });
    }
    has_value
}

struct Object<'a> {
    fields: &'a [(Field, String)],
    view: View,
    entry: &'a Entry<'a>,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pairs =
            self.fields.iter().map(|(field, key)| (key, self.view.value(*field, self.entry)));
        serializer.collect_map(pairs)
    }
}
