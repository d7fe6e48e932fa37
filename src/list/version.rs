//! The time in a list's `VERSION` line.

use std::time::{Duration, SystemTime};

/// Each `0` stands for any digit.
const SHAPE: &[u8] = b"0000-00-00_00-00-00_UTC";

pub(super) fn time(version: &str) -> Option<SystemTime> {
    let fits = |(byte, &shape): (u8, &u8)| byte == shape || shape == b'0' && byte.is_ascii_digit();
    if version.len() != SHAPE.len() || !version.bytes().zip(SHAPE).all(fits) {
        return None;
    }
    let mut numbers = version.split(['-', '_']).map_while(|number| number.parse::<u64>().ok());
    let mut next = |bound: u64| numbers.next().filter(|&number| number < bound);
    let days = days_since_1970(next(10_000)?, next(13)?, next(32)?)?;
    let seconds = ((days * 24 + next(24)?) * 60 + next(60)?) * 60 + next(60)?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds))
}

/// `None` for an earlier day, and for one that the calendar lacks.
fn days_since_1970(year: u64, month: u64, day: u64) -> Option<u64> {
    let years = year.checked_sub(1970)?;
    let leap_days_through = |year: u64| year / 4 - year / 100 + year / 400;
    let february = 28 + leap_days_through(year) - leap_days_through(year - 1);
    let months = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (&length, earlier) = months.get(..month as usize)?.split_last()?;
    let before_year = years * 365 + leap_days_through(year - 1) - leap_days_through(1969);
    (1..=length).contains(&day).then(|| before_year + earlier.iter().sum::<u64>() + day - 1)
}
