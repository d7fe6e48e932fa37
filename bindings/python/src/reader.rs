//! The options for reading a text.

use psl_trie::{Extractor, Form, Host, List};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::text::NotUnicode;

/// An `Extractor` that remembers its form.
pub struct Reader {
    pub extractor: Extractor,
    form: Form,
}

impl Reader {
    pub fn new(list: &List, form: &str, tidy: bool) -> PyResult<Reader> {
        let forms =
            [("auto", Form::Auto), ("host", Form::Host), ("url", Form::Url), ("dns", Form::Dns)];
        let form = choose("form", form, &forms)?;
        let extractor = Extractor::new().with_list(list.clone()).with_form(form).with_tidy(tidy);
        Ok(Reader { extractor, form })
    }

    /// In a DNS name any byte may stand in a label, which is then dropped like other odd ones.
    #[cold]
    pub fn salvage(&self, text: &NotUnicode) -> Option<Host<'static>> {
        (self.form == Form::Dns)
            .then(|| self.extractor.extract(&text.lossy))?
            .map(Host::into_owned)
            .ok()
    }
}

/// The choice that an argument names.
pub fn choose<T: Copy>(argument: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let choice = choices.iter().find(|(name, _)| *name == given);
    choice.map(|(_, choice)| *choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        let names = names.join(", ");
        PyValueError::new_err(format!("{argument} must be one of {names}, not {given:?}"))
    })
}
