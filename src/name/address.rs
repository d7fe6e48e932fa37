//! IP addresses, read and spelled as in the URL Standard.

use core::fmt::{self, Write};
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::name::text::{self, Text};
use crate::syntax;
use crate::syntax::error::{Error, ErrorKind};

/// Whether `text` can only be meant as an IPv6 address.
pub(super) fn resembles_ipv6(text: &str) -> bool {
    let is_address_byte = |byte: &u8| byte.is_ascii_hexdigit() || matches!(byte, b':' | b'.');
    let before_zone = text.bytes().take_while(|&byte| byte != b'%');
    text.starts_with('[')
        || before_zone.clone().all(|byte| is_address_byte(&byte))
            && before_zone.filter(|&byte| byte == b':').count() >= 2
}

pub(super) fn parse_ipv6(text: &str) -> Result<Ipv6Addr, Error> {
    let bare = text.strip_prefix('[').and_then(|t| t.strip_suffix(']'));
    bare.unwrap_or(text).parse().map_err(|_| {
        let bytes = text.as_bytes();
        let bracket = bytes.iter().position(|&byte| byte == b']');
        Error::new(match bracket {
            _ if bytes.contains(&b'%') => ErrorKind::Percent,
            Some(at) if syntax::is_port(&bytes[at + 1..]) => ErrorKind::Port,
            _ => ErrorKind::InvalidIpv6,
        })
    })
}

/// Reads one to four numbers, of which the last fills the remaining bytes.
pub(super) fn parse_ipv4(text: &str) -> Option<Ipv4Addr> {
    let mut parts = syntax::without_trailing_dot(text.as_bytes()).split(|&byte| byte == b'.');
    let last = parse_number(parts.next_back()?)?;
    let mut address = 0u32;
    let mut free_bits = 32u32;
    for part in parts {
        free_bits = free_bits.checked_sub(8).filter(|&bits| bits > 0)?;
        address |= u32::from(u8::try_from(parse_number(part)?).ok()?) << free_bits;
    }
    (u64::from(last) >> free_bits == 0).then(|| Ipv4Addr::from(address | last))
}

fn parse_number(part: &[u8]) -> Option<u32> {
    let (radix, digits) = match part {
        [] => return None,
        [b'0', b'x', digits @ ..] => (16, digits),
        [b'0', digits @ ..] => (8, digits),
        digits => (10, digits),
    };
    digits.iter().try_fold(0u32, |number, &digit| {
        let digit = char::from(digit).to_digit(radix)?;
        number.checked_mul(radix)?.checked_add(digit)
    })
}

/// Reads back what [`spell`] wrote.
pub(crate) fn parse_canonical(text: &str) -> Option<IpAddr> {
    text.trim_matches(['[', ']']).parse().ok()
}

/// The canonical spelling of `address`, which is `written` itself if that is already so.
pub(super) fn spell(address: IpAddr, written: Text<'_>) -> Result<Text<'_>, Error> {
    let mut unmatched = Unmatched(written.as_bytes());
    if write!(unmatched, "{}", Spelling(address)).is_ok() && unmatched.0.is_empty() {
        return Ok(written);
    }
    text::owned(Spelling(address)).ok_or(Error::new(ErrorKind::NotCanonical))
}

struct Spelling(IpAddr);

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            IpAddr::V4(address) => address.fmt(f),
            IpAddr::V6(address) => match address.segments() {
                // The one case in which Rust's spelling is not the URL Standard's.
                [0, 0, 0, 0, 0, 0xffff, high, low] => write!(f, "[::ffff:{high:x}:{low:x}]"),
                _ => write!(f, "[{address}]"),
            },
        }
    }
}

/// Compares formatted output with a text, without a buffer.
struct Unmatched<'a>(&'a [u8]);

impl Write for Unmatched<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(piece.as_bytes()).ok_or(fmt::Error)?;
        Ok(())
    }
}
