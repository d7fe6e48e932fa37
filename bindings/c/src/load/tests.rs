use std::time::{Duration, UNIX_EPOCH};

use psl_trie::{List, Section};

use super::dafsa::{self, HEADER};
use super::text::in_section;
use super::{compile, published, read};

/// Written by psl-make-dafsa.
const SECTIONS: &[u8] = include_bytes!("../../../../fuzz/seeds/dafsa/sections");
const ASCII: &[u8] = include_bytes!("../../../../fuzz/seeds/dafsa/ascii");
const UNMARKED: &[u8] = include_bytes!("../../../../fuzz/seeds/dafsa/unmarked");

fn rules(file: &[u8], section: Section) -> Option<String> {
    let list = compile(file)?.list;
    let in_section = list.rules().filter(|rule| rule.section() == section);
    let mut rules: Vec<_> = in_section.map(|rule| rule.to_string()).collect();
    rules.sort();
    Some(rules.join(" "))
}

/// The file whose only name is `word`.
fn one_word(word: &[u8], flags: u8) -> Vec<u8> {
    [HEADER, &[0x81], word, &[0x80 | flags]].concat()
}

/// The file that spells every label of `len` letters from `a` and `b`.
fn every_label(len: usize) -> Vec<u8> {
    let choice = [b'a' | 0x80, 5, 0x83, b'b' | 0x80, 2, 0x83];
    let last_choice = [b'a', 0x84, 0, b'b', 0x84];
    [HEADER, &[2, 0x83], &choice.repeat(len - 1), &last_choice].concat()
}

#[test]
fn a_binary_list_keeps_each_rule_and_its_section() {
    for file in [SECTIONS, ASCII] {
        let icann = "!www.ck *.ck co.uk com uk xn--55qx5d.cn xn--l-1fa.no";
        assert_eq!(rules(file, Section::Icann).unwrap(), icann);
        assert_eq!(rules(file, Section::Private).unwrap(), "*.compute.example.com github.io");
        assert!(compile(file).unwrap().has_sections);
    }
    assert_eq!(rules(UNMARKED, Section::Private).unwrap(), "*.kobe.jp co.jp co.uk");
    assert!(!compile(UNMARKED).unwrap().has_sections);
}

#[test]
fn a_binary_list_that_is_cut_off_or_ends_in_zeros_is_refused() {
    for len in 0..ASCII.len() {
        let mut file = ASCII[..len].to_vec();
        assert!(compile(&file).is_none(), "{len}");
        file.resize(ASCII.len(), 0);
        assert!(compile(&file).is_none(), "{len}");
    }
}

#[test]
fn a_later_binary_format_is_refused() {
    assert!(compile(&[b".DAFSA@PSL_1   \n", &ASCII[HEADER.len()..]].concat()).is_none());
}

#[test]
fn a_word_is_one_name_and_never_list_syntax() {
    assert_eq!(rules(&one_word(b"co.uk", 4), Section::Icann).unwrap(), "co.uk");
    let no_break_space = b"co.uk\x1f\x42\x60x";
    let words: [&[u8]; 9] = [
        b"",
        b"co.uk x",
        b"co.uk\x1f\x4a",
        b"co.uk\nco.jp",
        b"//co.uk",
        b"*.uk",
        b"co..uk",
        no_break_space,
        &[b'a'; 100_000],
    ];
    for word in words {
        assert!(compile(&one_word(word, 4)).is_none(), "{}", word.escape_ascii());
    }
}

#[test]
fn a_small_file_that_spells_endless_names_is_refused() {
    assert_eq!(rules(&every_label(2), Section::Icann).unwrap(), "aa ab ba bb");
    assert_eq!(dafsa::to_text(&every_label(63)[HEADER.len()..]), None);
}

#[test]
fn text_that_is_cut_off_loads_only_between_sections() {
    let icann = in_section(Section::Icann, "com\nco.uk\n*.ck\n!www.ck\n");
    let private = in_section(Section::Private, "github.io\nål.example\n");
    let text = format!("// A list\n{icann}{private}");
    let after = |marker: &str| text.find(marker).unwrap() + marker.len();
    let between = after("END ICANN DOMAINS===")..=after("END ICANN DOMAINS===\n");
    for len in 0..after("END PRIVATE DOMAINS===") {
        let cut = &text.as_bytes()[..len];
        match between.contains(&len) {
            true => assert_eq!(rules(cut, Section::Icann).unwrap(), "!www.ck *.ck co.uk com"),
            false => assert!(compile(cut).is_none(), "{len}"),
        }
    }
}

#[test]
fn a_missing_or_empty_section_adds_no_rule() {
    let icann = in_section(Section::Icann, "co.uk\n");
    for text in [icann.clone(), icann + &in_section(Section::Private, "")] {
        assert_eq!(rules(text.as_bytes(), Section::Icann).unwrap(), "co.uk");
        assert_eq!(rules(text.as_bytes(), Section::Private).unwrap(), "");
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(rules("\u{feff}com\r\n".as_bytes(), Section::Private).unwrap(), "com");
    let dated = "\u{feff}// VERSION: 1970-01-02_00-00-01_UTC\r\nco.uk\r\n";
    assert_eq!(published(dated.as_bytes()), Some(UNIX_EPOCH + Duration::from_secs(86_401)));
}

#[test]
fn a_file_is_dated_as_the_library_dates_it() {
    let text = include_str!("../../../../data/public_suffix_list.dat");
    let date = text.parse::<List>().unwrap().published().unwrap();
    assert_eq!(published(text.as_bytes()), Some(date));
    assert_eq!(published(b"// VERSION: next\nco.uk\n"), None);
    assert_eq!(published(SECTIONS), None);
}

#[test]
fn reading_stops_at_the_limit() {
    assert_eq!(read(&vec![b'\n'; List::MAX_TEXT_BYTES][..]).unwrap().len(), List::MAX_TEXT_BYTES);
    assert!(read(std::io::repeat(b'\n')).is_err());
}
