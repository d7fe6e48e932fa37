//! The build script's stand-in for `idna`, held to the real one.

#[path = "../../build/spelling.rs"]
#[allow(dead_code)]
mod spelling;

#[test]
fn it_admits_no_character_that_idna_would_drop_or_change() {
    let mut agreed = 0;
    for c in '\u{80}'..=char::MAX {
        // A label cannot mix directions, so one of these is valid for each character.
        for name in ['一', 'ب'].map(|letter| format!("{letter}{c}")) {
            let Ok(ours) = spelling::to_ascii(&name) else { break };
            if let Ok(theirs) = idna::domain_to_ascii(&name) {
                assert_eq!(ours, theirs, "U+{:04X}", u32::from(c));
                agreed += 1;
                break;
            }
        }
    }
    assert!(agreed > 100_000, "{agreed}");
    assert!(spelling::to_ascii("a\u{e0100}.com").is_err());
}
