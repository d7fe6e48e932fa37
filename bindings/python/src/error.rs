//! The library's errors as the exceptions of `_errors.py`.

use pyo3::prelude::*;

use crate::text::NotUnicode;
use crate::values::variant_name;

pyo3::import_exception!(psl_trie._errors, HostError);
pyo3::import_exception!(psl_trie._errors, CookieError);
pyo3::import_exception!(psl_trie._errors, ListError);

pub fn host(error: psl_trie::Error) -> PyErr {
    HostError::new_err((error.to_string(), variant_name(error.kind())))
}

pub fn not_unicode(text: &NotUnicode) -> PyErr {
    HostError::new_err((text.cause, variant_name(psl_trie::ErrorKind::InvalidCharacter)))
}

pub fn cookie(error: psl_trie::CookieError) -> PyErr {
    CookieError::new_err((error.to_string(), variant_name(error.kind())))
}

pub fn list(error: psl_trie::ListError) -> PyErr {
    ListError::new_err((error.message().to_string(), variant_name(error.kind()), error.line()))
}
