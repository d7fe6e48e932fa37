//! The names that a line of a blocklist blocks.

use std::net::IpAddr;

/// What every hosts file says of its own machine, beside `ip6-*`.
const OWN_NAMES: [&str; 5] =
    ["localhost", "localhost.localdomain", "local", "broadcasthost", "0.0.0.0"];

/// Beside white space, these make a text a URL, an address or a pattern.
const NOT_IN_NAMES: [char; 8] = ['/', '\\', ':', '@', '?', '#', '^', '|'];

pub enum Blocked<'a> {
    /// Of a hosts file or dnsmasq, where nothing but a name may stand. A comment has none.
    Names(Vec<&'a str>),
    /// A name, or else a pattern.
    MaybeName(&'a str),
    OtherForm,
}

/// `line` is trimmed. In an Adblock list, a bare word is a pattern.
pub fn parse(line: &str, is_adblock: bool) -> Blocked<'_> {
    if is_adblock && hides_elements(line) {
        return Blocked::OtherForm;
    }
    if line.is_empty() || line.starts_with(['#', '!']) || is_adblock_header(line) {
        return Blocked::Names(Vec::new());
    }
    if let Some(rule) = line.strip_prefix("||") {
        return adblock(rule).map_or(Blocked::OtherForm, Blocked::MaybeName);
    }
    if let Some(names) = hosts(line).or_else(|| dnsmasq(without_comment(line))) {
        return Blocked::Names(names);
    }
    match without_comment(line) {
        name if is_adblock || !may_be_name(name) => Blocked::OtherForm,
        name if is_own_name(name) => Blocked::Names(Vec::new()),
        name => Blocked::MaybeName(name),
    }
}

/// Whether a line that is no host shows that it comes from a blocklist.
pub fn is_typical(line: &str) -> bool {
    match parse(line, false) {
        Blocked::Names(_) => true,
        Blocked::MaybeName(name) => name != line,
        Blocked::OtherForm => line.trim_start_matches('@').starts_with("||"),
    }
}

pub fn is_adblock_header(line: &str) -> bool {
    line.get(.."[Adblock".len()).is_some_and(|start| start.eq_ignore_ascii_case("[Adblock"))
}

pub fn may_be_name(text: &str) -> bool {
    !text.contains(|c: char| c.is_whitespace() || NOT_IN_NAMES.contains(&c))
        || text.parse::<IpAddr>().is_ok()
}

/// On every site: `##.banner`.
fn hides_elements(line: &str) -> bool {
    let mut selectors = ["##", "#@#", "#?#", "#$#"].iter().filter_map(|it| line.strip_prefix(it));
    selectors.any(|selector| selector.starts_with(|c: char| c != '#' && !c.is_whitespace()))
}

/// A `#` right after a name is Adblock's element hiding, and after an address dnsmasq's port.
fn without_comment(line: &str) -> &str {
    let mut starts = line.match_indices('#').map(|(at, _)| &line[..at]);
    starts.find(|before| before.ends_with(char::is_whitespace)).map_or(line, str::trim_end)
}

fn hosts(line: &str) -> Option<Vec<&str>> {
    let mut words = line.split('#').next()?.split_whitespace().peekable();
    let address = words.next()?.split('%').next()?;
    // Lists that save space write 0.0.0.0 as 0.
    let is_address = address == "0" || address.parse::<IpAddr>().is_ok();
    (is_address && words.peek().is_some())
        .then(|| words.filter(|name| !is_own_name(name)).collect())
}

fn is_own_name(name: &str) -> bool {
    OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
        || name.starts_with("ip6-") && !name.contains('.')
}

fn adblock(rule: &str) -> Option<&str> {
    let (pattern, options) = rule.split_once('$').unwrap_or((rule, ""));
    let name = pattern.strip_suffix('|').unwrap_or(pattern).strip_suffix('^')?;
    let is_withdrawn = options.split(',').any(|it| it.trim().eq_ignore_ascii_case("badfilter"));
    (may_be_name(name) && !name.contains('*') && !is_withdrawn).then_some(name)
}

fn dnsmasq(line: &str) -> Option<Vec<&str>> {
    let (option, value) = line.split_once('=')?;
    let (names, target) =
        value.trim_start().trim_matches('"').strip_prefix('/')?.rsplit_once('/')?;
    match (option.trim_end(), target) {
        // An exception: these go to the usual servers.
        ("server" | "local", "#") => return None,
        ("address" | "server" | "local", _) => {}
        _ => return None,
    }
    let names = Vec::from_iter(names.split('/').map(|name| name.strip_prefix('.').unwrap_or(name)));
    // These stand for names without a dot, for every name, and for all with some ending.
    let is_pattern =
        |name: &&str| matches!(*name, "" | "#") || name.trim_start_matches("*.").contains('*');
    (!names.iter().any(is_pattern)).then_some(names)
}
