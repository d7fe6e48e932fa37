//! A row of a table, copied byte for byte with cells added.

use super::escape;

/// The row's own bytes, divided where the added cells go.
pub struct Row<'a> {
    pub mark: &'a [u8],
    /// The cells under the header, and how many more it takes to fill them.
    pub named: &'a [u8],
    pub missing: usize,
    /// Cells beyond the header, each after its delimiter.
    pub surplus: &'a [u8],
    pub line_break: &'a [u8],
    pub delimiter: u8,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Quotes,
    /// A delimiter in a cell is written as Zeek does: `\x2c`.
    Bare,
    /// Bare, and an empty cell is `-`.
    Log,
}

impl Row<'_> {
    /// `add` calls [`Row::write_cell`] for each added cell.
    pub fn write(&self, out: &mut Vec<u8>, add: impl FnOnce(&mut Vec<u8>)) {
        out.extend_from_slice(self.mark);
        out.extend_from_slice(self.named);
        (0..self.missing).for_each(|_| self.write_cell("", out));
        add(out);
        out.extend_from_slice(self.surplus);
        out.extend_from_slice(self.line_break);
    }

    pub fn write_cell(&self, value: &str, out: &mut Vec<u8>) {
        out.push(self.delimiter);
        let value = escape::cell(value);
        let is_special = memchr::memchr2(self.delimiter, b'"', value.as_bytes()).is_some();
        match self.quoting {
            Quoting::Log if value.is_empty() => out.push(b'-'),
            _ if !is_special => out.extend_from_slice(value.as_bytes()),
            Quoting::Quotes => out.extend(format!("\"{}\"", value.replace('"', "\"\"")).bytes()),
            Quoting::Bare | Quoting::Log => {
                let code = format!("\\x{:02x}", self.delimiter);
                out.extend(value.replace(char::from(self.delimiter), &code).bytes());
            }
        }
    }
}
