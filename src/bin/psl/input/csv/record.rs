//! One record of a table. `csv_core` parses; this adds the size limit and notices an open quote.

use csv_core::ReadRecordResult;

use crate::input::MAX_LINE;

pub enum Progress {
    NeedsInput,
    Complete,
    TooLong,
}

/// Fed in pieces, and used again for the next.
pub struct Record {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    byte_count: usize,
    cell_count: usize,
    /// How much input the record has taken.
    input_len: usize,
}

impl Record {
    pub fn new(delimiter: u8) -> Record {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Record {
            parser,
            bytes: vec![0; 256],
            ends: vec![0; 16],
            byte_count: 0,
            cell_count: 0,
            input_len: 0,
        }
    }

    /// Takes from `input` up to the end of the record; the caller skips blank lines before it. At
    /// the end of the table, feed a line break: a record that is still open has an open quote.
    pub fn feed(&mut self, input: &mut &[u8]) -> Progress {
        // The parser would take empty input for the end, and close an open quote.
        while !input.is_empty() {
            let (bytes, ends) =
                (&mut self.bytes[self.byte_count..], &mut self.ends[self.cell_count..]);
            let (result, taken, byte_count, cell_count) =
                self.parser.read_record(input, bytes, ends);
            *input = &input[taken..];
            self.byte_count += byte_count;
            self.cell_count += cell_count;
            self.input_len += taken;
            let is_complete = result == ReadRecordResult::Record;
            match result {
                _ if self.input_len > MAX_LINE + usize::from(is_complete) => {
                    return Progress::TooLong;
                }
                ReadRecordResult::Record => return Progress::Complete,
                ReadRecordResult::OutputFull => self.bytes.resize(self.bytes.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(self.ends.len() * 2, 0),
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        Progress::NeedsInput
    }

    pub fn is_open(&self) -> bool {
        self.input_len > 0
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        let start = |cell: usize| cell.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.cell_count).map(move |cell| &self.bytes[start(cell)..self.ends[cell]])
    }

    /// Makes room for the next record.
    pub fn clear(&mut self) {
        (self.byte_count, self.cell_count, self.input_len) = (0, 0, 0);
    }
}

pub fn blank_lines_len(input: &[u8]) -> usize {
    input.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()
}
