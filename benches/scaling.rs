//! Time and peak memory of loading large and awkward lists, as a Markdown table.

use std::time::{Duration, Instant};

use psl_trie::List;

fn measure(count: usize, rule: fn(usize) -> String) -> (Duration, u64) {
    let text = Vec::from_iter((0..count).map(rule)).join("\n");
    let load = || List::empty().with_rules(&text).unwrap();
    assert_eq!(load().rules().count(), count);
    let time = |_| {
        let start = Instant::now();
        let _list = load();
        start.elapsed()
    };
    let fastest = (0..5).map(time).min().unwrap();
    (fastest, allocation_counter::measure(|| drop(load())).bytes_max)
}

fn main() {
    let plain: fn(usize) -> String = |n| format!("site{n}.zone{}.com", n % 100);
    let deep: fn(usize) -> String = |n| format!("{}t{n}", "a.".repeat(119));
    let alike: fn(usize) -> String = |n| format!("{0}{n:06}{0}.com", "a".repeat(28));
    let (base_time, base_memory) = measure(10_000, plain);
    println!("| List | Time | Peak heap | Time, to the first row | Heap, to the first row |");
    println!("|---|--:|--:|--:|--:|");
    let row = |name: &str, (time, memory): (Duration, u64)| {
        let (times, larger) =
            (time.div_duration_f64(base_time), memory as f64 / base_memory as f64);
        println!(
            "| {name} | {time:.0?} | {:.1} MB | {times:.1}x | {larger:.1}x |",
            memory as f64 / 1e6
        );
    };
    row("10,000 rules", (base_time, base_memory));
    row("100,000 rules", measure(100_000, plain));
    row("150,000 rules", measure(150_000, plain));
    row("150,000 labels that differ only in their middle", measure(150_000, alike));
    row("8,000 rules of 120 labels", measure(8_000, deep));
}
