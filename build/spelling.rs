//! Stands in for `idna`, which is slow to build. So it takes only what `idna` is known to leave as
//! it is.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::is_nfkc;

pub enum Refusal {
    /// The name is not lower-case NFKC.
    NotNormal,
    NotKnownSafe(char),
    NoPunycode,
}

pub fn to_ascii(name: &str) -> Result<String, Refusal> {
    if name != name.to_lowercase() || !is_nfkc(name) {
        return Err(Refusal::NotNormal);
    }
    if let Some(unknown) = name.chars().find(|&c| !c.is_ascii() && !is_known_safe(c)) {
        return Err(Refusal::NotKnownSafe(unknown));
    }
    let labels = name.split('.').map(|label| match label.is_ascii() {
        true => Ok(label.to_owned()),
        false => punycode::encode(label).map(|code| format!("xn--{code}")),
    });
    let labels: Result<Vec<_>, ()> = labels.collect();
    Ok(labels.map_err(|()| Refusal::NoPunycode)?.join("."))
}

/// A letter, digit or mark from a stretch of Unicode where IDNA drops or folds none that is
/// lower-case NFKC.
fn is_known_safe(c: char) -> bool {
    let is_in_safe_stretch = matches!(c,
        '\u{df}'..='\u{344}' // Latin and accents
        | '\u{370}'..='\u{10ff}' // Greek to Georgian, with Arabic and the scripts of India
        | '\u{1200}'..='\u{137f}' // Ethiopic
        | '\u{1400}'..='\u{17b3}' | '\u{17b6}'..='\u{17ff}' // Canadian syllabics to Khmer
        | '\u{1820}'..='\u{1c7f}' // Mongolian to Ol Chiki
        | '\u{1e00}'..='\u{1eff}' // more Latin
        | '\u{2c00}'..='\u{ab6f}' | '\u{abc0}'..='\u{d7a3}' // Glagolitic to Hangul, with kana and Han
        | '\u{20000}'..='\u{323af}' // more Han
    );
    is_in_safe_stretch && (c.is_alphanumeric() || is_combining_mark(c))
}
