//! `psl csv`

use crate::run::{Outcome, piped, utf16};

fn csv(table: impl AsRef<[u8]>) -> Outcome {
    piped(&["csv", "--column", "url"], table)
}

const TABLE: &str = "id,url,note\n1,https://www.example.co.uk/a,\"two\nlines\"\n2,,café\n";
const RESULT: &str = "id,url,note,psl_domain\n1,https://www.example.co.uk/a,\"two\nlines\",example.co.uk\n2,,café,\n";

#[test]
fn a_table_keeps_the_form_that_it_was_saved_in() {
    let savings: [fn(&str) -> String; 9] = [
        |table| table.into(),
        |table| table.replace(',', ";"),
        |table| table.replace(',', "\t"),
        |table| table.replace('\n', "\r\n"),
        |table| table.replace('\n', "\r"),
        |table| format!("\u{feff}{table}"),
        |table| table.replacen("url", " URL ", 1),
        |table| format!("\"Sites, by id\"\n,,\n\n{table}"),
        |table| format!("sep=;\r\n{}", table.replace(',', ";").replace('\n', "\r\n")),
    ];
    for save in savings {
        let outcome = csv(save(TABLE));
        assert_eq!((outcome.code, outcome.out), (0, save(RESULT)));
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        csv(utf16(TABLE, to_bytes)).is(0, &format!("\u{feff}{RESULT}"), "");
    }
    let windows_1252 = |text: &str| Vec::from_iter(text.chars().map(|c| u8::try_from(c).unwrap()));
    assert_eq!(csv(windows_1252(TABLE)).bytes, windows_1252(RESULT));
    csv(TABLE.trim_end()).is(0, RESULT, "");
    csv(TABLE.replace("\n2", "\n\n,,\n2")).is(0, &RESULT.replace("\n2", "\n,,,\n2"), "");
    csv("url").is(0, "url,psl_domain\n", "");
    csv("").is(0, "", "");
}

#[test]
fn the_header_is_sought_within_limits() {
    let note =
        "psl: (standard input):100: the header is here; the rows above it are copied as they are\n";
    let titles = "title\n".repeat(99);
    csv(format!("{titles}url\n")).is(0, &format!("{titles}url,psl_domain\n"), note);
    csv(format!("{titles}title\nurl\n"))
        .fails("no column `url` in the first 100 records and 1 MiB");
    csv(format!("{0}\n{0}\nurl\n", "a".repeat(600_000))).fails("no column `url`");
    csv("title\nid;link\n1;a.com\n").fails("the columns are `id`, `link`\n");
    csv("\"url\n").fails("is a quote left open?");
    csv("url,id,URL\n")
        .fails("more than one column is named `url`; the columns are `url`, `id`, `URL`");
    csv("url,PSL_domain\n").fails("already has a column `psl_domain`");
}

#[test]
fn the_delimiter_is_the_one_with_most_cells_unless_given() {
    csv("a,url,b;url;c;d\n").is(0, "a,url,b;url;c;d;psl_domain\n", "");
    csv("url;a, b, c\n").is(0, "url;a, b, c;psl_domain\n", "");
    piped(&["csv", "--column=url", "--delimiter=|"], "a|url\n1,2|a.com").is(
        0,
        "a|url|psl_domain\n1,2|a.com|a.com\n",
        "",
    );
}

#[test]
fn added_cells_stand_under_their_headers() {
    piped(
        &["csv", "--column=url", "--fields=domain,error"],
        "url,a\r\n\r\na.com\r\nb.com,\"1\r\n\",2\r\n#N/A,1\r\n",
    )
    .is(
        2,
        "url,a,psl_domain,psl_error\r\na.com,,a.com,\r\n\
         b.com,\"1\r\n\",,\"the row has 3 cells, but the header has 2\",2\r\n\
         #N/A,1,,\"the text starts with no host, as a path does\"\r\n",
        "psl: (standard input):4: the row has 3 cells, but the header has 2\n\
         psl: (standard input):6: the text starts with no host, as a path does\n",
    );
}

#[test]
fn added_cells_are_inert_and_the_tables_own_are_untouched() {
    let args = ["csv", "--column=url", "--fields=input,domain", "--ignore-invalid"];
    piped(&args, "url\n=1+1\n-a.com\n@a\n\x1b[0m\n")
        .is(0, "url,psl_input,psl_domain\n=1+1,'=1+1,\n-a.com,'-a.com,'-a.com\n@a,'@a,\n\x1b[0m,\\u{1b}[0m,\n", "");
}

#[test]
fn an_open_quote_or_a_huge_record_ends_the_run() {
    let done = "url,psl_domain\na.com,a.com\n";
    csv("url\na.com\n\"b.com\nc.com\n").is(
        2,
        done,
        "psl: (standard input):3: a quote is still open at the end of the table\n",
    );
    let longest = "http://a.com/ab/".repeat((1 << 20) / 16);
    assert_eq!(csv(format!("url\n{}{longest}\r\n", "\n".repeat(2 << 20))).code, 0);
    csv(format!("url\na.com\n{longest}a\nb.com\n")).is(
        2,
        done,
        "psl: (standard input):3: the record is over 1 MiB; is a quote left open?\n",
    );
}
