//! Text that is borrowed where it can be, and owned only with `std`.

#[cfg(feature = "std")]
pub(crate) type Text<'a> = std::borrow::Cow<'a, str>;
#[cfg(not(feature = "std"))]
pub(crate) type Text<'a> = &'a str;

#[inline]
pub(crate) fn borrowed(text: &str) -> Text<'_> {
    Text::from(text)
}

/// Drops the last `count` bytes, which must be whole characters.
#[inline]
pub(crate) fn shorten(text: Text<'_>, count: usize) -> Text<'_> {
    let len = text.len() - count;
    #[cfg(feature = "std")]
    match text {
        Text::Borrowed(text) => Text::Borrowed(&text[..len]),
        Text::Owned(mut text) => {
            text.truncate(len);
            Text::Owned(text)
        }
    }
    #[cfg(not(feature = "std"))]
    &text[..len]
}

/// Writes `value` into new text; `None` where nothing may be allocated.
#[cfg(feature = "std")]
pub(crate) fn owned(value: impl core::fmt::Display) -> Option<Text<'static>> {
    Some(Text::Owned(value.to_string()))
}

#[cfg(not(feature = "std"))]
pub(crate) fn owned(_: impl core::fmt::Display) -> Option<Text<'static>> {
    None
}

/// `name` in lower case; `None` where nothing may be allocated.
#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn lowercase(name: &str) -> Option<Text<'static>> {
    Some(Text::Owned(super::scan::to_lowercase(name)))
}

#[cfg(not(feature = "std"))]
#[inline]
pub(crate) fn lowercase(_: &str) -> Option<Text<'static>> {
    None
}
