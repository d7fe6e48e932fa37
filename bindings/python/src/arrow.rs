//! From Arrow arrays of text to arrays of answers. Runs without the GIL.

use std::sync::Arc;

use arrow_array::builder::{GenericStringBuilder, StringViewBuilder};
use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{
    Array, ArrayReader, ArrayRef, BinaryArray, BinaryViewArray, LargeBinaryArray, OffsetSizeTrait,
    downcast_dictionary_array,
};
use arrow_schema::DataType;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::field::Question;
use crate::text::Text;
use crate::utf8;

/// The answers have the layout of the text, and one chunk for each of its chunks.
pub fn answer_stream(question: &Question, stream: FFI_ArrowArrayStream) -> PyResult<Vec<ArrayRef>> {
    let chunks = ArrayStreamReader::try_new(stream).map_err(not_text)?;
    let data_type = chunks.field().data_type();
    let text_type = match data_type {
        DataType::Dictionary(_, values) => values,
        plain => plain,
    };
    match text_type {
        DataType::Utf8 | DataType::Null => answer::<GenericStringBuilder<i32>>(question, chunks),
        DataType::LargeUtf8 => answer::<GenericStringBuilder<i64>>(question, chunks),
        DataType::Utf8View => answer::<StringViewBuilder>(question, chunks),
        _ => Err(not_text(data_type)),
    }
}

fn not_text(found: impl std::fmt::Display) -> PyErr {
    PyTypeError::new_err(format!("expected a column of text, not {found}"))
}

fn answer<A: Answers>(question: &Question, chunks: ArrayStreamReader) -> PyResult<Vec<ArrayRef>> {
    let mut dictionary: Option<Dictionary> = None;
    let mut finished = Vec::new();
    for chunk in chunks {
        let chunk = chunk.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let mut answers = A::for_rows(chunk.len());
        if let Some(encoded) = chunk.as_any_dictionary_opt() {
            dictionary.take_if(|known| !known.is(encoded.values()));
            let dictionary = dictionary.get_or_insert_with(|| Dictionary::new(encoded.values()));
            for key in keys(&chunk) {
                answers.push(key.map_or(Ok(None), |key| dictionary.answer(question, key))?)?;
            }
        } else {
            let cells = Cells::new(&chunk);
            for row in 0..chunk.len() {
                question.answer(cells.get(row), |answer| answers.push(answer))?;
            }
        }
        finished.push(answers.into_array());
    }
    if finished.is_empty() {
        finished.push(A::for_rows(0).into_array());
    }
    Ok(finished)
}

fn keys(encoded: &dyn Array) -> Box<dyn Iterator<Item = Option<usize>> + '_> {
    downcast_dictionary_array! {
        encoded => Box::new(encoded.keys_iter()),
        _ => Box::new(std::iter::empty()),
    }
}

/// Text as bytes: nothing checks that an imported array is UTF-8, and a file may lie.
enum Cells {
    Small(BinaryArray),
    Large(LargeBinaryArray),
    View(BinaryViewArray),
    Null,
}

impl Cells {
    fn new(text: &ArrayRef) -> Cells {
        match text.data_type() {
            DataType::Utf8 => Cells::Small(text.as_string::<i32>().clone().into()),
            DataType::LargeUtf8 => Cells::Large(text.as_string::<i64>().clone().into()),
            DataType::Utf8View => Cells::View(text.as_string_view().clone().to_binary_view()),
            _ => Cells::Null,
        }
    }

    #[inline(always)]
    fn get(&self, row: usize) -> Option<Text<'_>> {
        let bytes = match self {
            Cells::Small(cells) => cells.is_valid(row).then(|| cells.value(row)),
            Cells::Large(cells) => cells.is_valid(row).then(|| cells.value(row)),
            Cells::View(cells) => cells.is_valid(row).then(|| cells.value(row)),
            Cells::Null => None,
        };
        bytes.map(utf8::text)
    }
}

/// Looks a value up when a row first uses it. Chunks often share one, and slices use little of it.
struct Dictionary {
    values: ArrayRef,
    cells: Cells,
    answers: Vec<Option<Option<Box<str>>>>,
}

impl Dictionary {
    fn new(values: &ArrayRef) -> Dictionary {
        let answers = vec![None; values.len()];
        Dictionary { values: values.clone(), cells: Cells::new(values), answers }
    }

    fn is(&self, values: &ArrayRef) -> bool {
        self.values.to_data().ptr_eq(&values.to_data())
    }

    fn answer(&mut self, question: &Question, key: usize) -> PyResult<Option<&str>> {
        let Some(answer) = self.answers.get_mut(key) else {
            return Err(PyValueError::new_err("an index of the column is outside its dictionary"));
        };
        let look_up = || question.answer(self.cells.get(key), |answer| answer.map(Box::from));
        Ok(answer.get_or_insert_with(look_up).as_deref())
    }
}

trait Answers {
    fn for_rows(rows: usize) -> Self;
    fn push(&mut self, answer: Option<&str>) -> PyResult<()>;
    fn into_array(self) -> ArrayRef;
}

impl<O: OffsetSizeTrait> Answers for GenericStringBuilder<O> {
    fn for_rows(rows: usize) -> Self {
        // Growing copies the text, whereas room that is never touched costs no memory.
        const ROOM_PER_ROW: usize = 32;
        Self::with_capacity(rows, rows.saturating_mul(ROOM_PER_ROW))
    }

    #[inline(always)]
    fn push(&mut self, answer: Option<&str>) -> PyResult<()> {
        if self.values_slice().len() + answer.map_or(0, str::len) > O::MAX_OFFSET {
            let cause = "the answers of one chunk are over 2 GiB; cast the text to large_string";
            return Err(PyOverflowError::new_err(cause));
        }
        self.append_option(answer);
        Ok(())
    }

    fn into_array(mut self) -> ArrayRef {
        Arc::new(self.finish())
    }
}

impl Answers for StringViewBuilder {
    fn for_rows(rows: usize) -> Self {
        Self::with_capacity(rows)
    }

    #[inline(always)]
    fn push(&mut self, answer: Option<&str>) -> PyResult<()> {
        self.append_option(answer);
        Ok(())
    }

    fn into_array(mut self) -> ArrayRef {
        Arc::new(self.finish())
    }
}
