//! Undoes what people put around a host, and what they do to disarm a link.

use std::borrow::Cow;

use super::scheme;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub(super) fn undo(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(unwrap(text));
    if text.contains(['[', '(']) {
        text = text.replace("[.]", ".").replace("(.)", ".").replace("[:]", ":").into();
    }
    let scheme_start = scheme::split(&text).and_then(|(scheme, _)| scheme.get(..4));
    if scheme_start.is_some_and(|start| start.eq_ignore_ascii_case("hxxp")) {
        text.to_mut().replace_range(..4, "http");
    }
    text
}

fn unwrap(text: &str) -> &str {
    let unquote = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    let text = QUOTES.iter().find_map(unquote).unwrap_or(text).trim();
    let angled = text.strip_suffix('>').and_then(|text| text.rsplit_once('<'));
    angled.map_or(text, |(_, inside)| inside.trim())
}

pub(super) fn leading_dot(name: &str, tidy: bool) -> &str {
    name.strip_prefix('.').filter(|_| tidy).unwrap_or(name)
}
