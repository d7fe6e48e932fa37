//! From Python's objects to text.

use std::borrow::Cow;

use pyo3::exceptions::{PyTypeError, PyUnicodeEncodeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

pub type Text<'a> = Result<&'a str, Box<NotUnicode>>;

pub struct NotUnicode {
    pub cause: &'static str,
    /// With U+FFFD, which no label may hold, for what is wrong.
    pub lossy: String,
}

impl NotUnicode {
    #[cold]
    pub fn new(cause: &'static str, lossy: Cow<'_, str>) -> Box<NotUnicode> {
        Box::new(NotUnicode { cause, lossy: lossy.into_owned() })
    }
}

pub fn of_string<'a>(string: &'a Bound<'_, PyString>) -> PyResult<Text<'a>> {
    match string.to_str() {
        Ok(text) => Ok(Ok(text)),
        Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(string.py()) => {
            let cause = "the text has a lone surrogate; was it decoded with the wrong encoding?";
            Ok(Err(NotUnicode::new(cause, string.to_string_lossy())))
        }
        Err(error) => Err(error),
    }
}

/// The text of one cell of a table, unless the cell is null.
pub fn cell<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Option<Text<'a>>> {
    if let Ok(string) = value.cast::<PyString>() {
        of_string(string).map(Some)
    } else if is_null(value)? {
        Ok(None)
    } else {
        let found = value.get_type().name()?;
        Err(PyTypeError::new_err(format!("expected str or None, not {found}")))
    }
}

fn is_null(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if value.is_none() || value.extract().is_ok_and(f64::is_nan) {
        return Ok(true);
    }
    // pandas has nulls of its own, which cannot occur unless it is loaded.
    static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    match MODULES.import(value.py(), "sys", "modules")?.get_item("pandas")? {
        Some(pandas) if !pandas.is_none() => {
            Ok(value.is(pandas.getattr("NA")?) || value.is(pandas.getattr("NaT")?))
        }
        _ => Ok(false),
    }
}
