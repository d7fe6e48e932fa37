//! One input as a JSON object on a line.

use psl_trie::Host;

use super::escape;
use super::fields::{Field, View};
use crate::entry::Entry;

/// Says whether any field has a value.
pub fn write(fields: &[Field], view: View, entry: &Entry<'_>, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    let mut has_value = false;
    for &field in fields {
        has_value |= write_member(field, view, entry, out);
    }
    close(start, out);
    has_value
}

/// [`write`] with every field.
pub fn write_whole(view: View, entry: &Entry<'_>, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    let has_value = write_member(Field::Input, view, entry, out);
    write_member(Field::Host, view, entry, out);
    write_member(Field::Kind, view, entry, out);
    write_member(Field::Subdomain, view, entry, out);
    write_member(Field::Label, view, entry, out);
    write_member(Field::Domain, view, entry, out);
    write_member(Field::Suffix, view, entry, out);
    write_member(Field::Site, view, entry, out);
    write_member(Field::Section, view, entry, out);
    write_member(Field::Rule, view, entry, out);
    write_member(Field::Error, view, entry, out);
    close(start, out);
    has_value
}

/// After a comma.
#[inline(always)]
fn write_member(field: Field, view: View, entry: &Entry<'_>, out: &mut Vec<u8>) -> bool {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(field.name().as_bytes());
    let is_host = |host: &Host<'_>| host.as_str().as_bytes() == entry.input;
    let (value, is_free_text) = match (field, entry.host) {
        (Field::Input, Ok(Some(host))) if is_host(host) => (Some(host.as_str().into()), false),
        // The other fields hold only what a valid host can.
        _ => (view.value(field, entry), matches!(field, Field::Input | Field::Error)),
    };
    let Some(value) = value else {
        out.extend_from_slice(b"\":null");
        return false;
    };
    if is_free_text {
        out.extend_from_slice(b"\":");
        escape::json(&value, out).expect("any text is a JSON string");
    } else {
        out.extend_from_slice(b"\":\"");
        out.extend_from_slice(value.as_bytes());
        out.push(b'"');
    }
    true
}

fn close(start: usize, out: &mut Vec<u8>) {
    out[start] = b'{';
    out.extend_from_slice(b"}\n");
}
