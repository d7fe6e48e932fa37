//! What is looked up: the user's files if named, else names from a seeded generator.

use fastrand::Rng;
use psl_trie::{List, to_unicode};

/// Too many for a branch predictor to learn. A shorter file is repeated.
const COUNT: usize = 100_000;

/// Shuffled, and back to back in memory as lines read from a file are.
pub type Workload = Vec<&'static str>;

pub struct Workloads {
    pub hosts: Workload,
    pub capitals: Workload,
    pub unicode: Workload,
    pub urls: Workload,
}

impl Workloads {
    pub fn new() -> Workloads {
        let mut rng = Rng::with_seed(1);
        let mut rules = Vec::from_iter(List::builtin().rules().map(|rule| rule.name().to_owned()));
        rules.sort();
        let idn_rules = rules.iter().filter(|name| name.contains("xn--"));
        let idn_rules = Vec::from_iter(idn_rules.map(|name| to_unicode(name)));

        let hosts = lines_of("PSL_TRIE_BENCH_HOSTS")
            .unwrap_or_else(|| (0..COUNT).map(|_| host(&rules, &mut rng)).collect());
        let urls = lines_of("PSL_TRIE_BENCH_URLS").unwrap_or_else(|| {
            hosts.iter().map(|host| format!("https://{host}/a/b?c=d")).collect()
        });
        let capitals = hosts.iter().map(|host| with_capitals(host, &mut rng)).collect();
        let unicode = hosts.iter().map(|host| {
            let front = host.rsplit_once('.').map_or(&**host, |(front, _)| front);
            format!("{front}.{}", idn_rules[rng.usize(..idn_rules.len())])
        });
        let unicode = unicode.collect();
        let [hosts, capitals, unicode, urls] = [hosts, capitals, unicode, urls].map(shuffled);
        Workloads { hosts, capitals, unicode, urls }
    }
}

fn lines_of(variable: &str) -> Option<Vec<String>> {
    let text = std::fs::read_to_string(std::env::var_os(variable)?).expect(variable);
    Some(text.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect())
}

fn label(len: usize, rng: &mut Rng) -> String {
    (0..len).map(|_| rng.lowercase()).collect()
}

/// One host in five is under a rule picked from the whole list.
fn host(rules: &[String], rng: &mut Rng) -> String {
    let suffix = match rng.usize(..10) {
        0 | 1 => &rules[rng.usize(..rules.len())],
        common => ["com", "com", "com", "com", "net", "org", "de", "io"][common - 2],
    };
    (0..rng.usize(1..=3))
        .fold(suffix.to_owned(), |host, _| label(rng.usize(2..=14), rng) + "." + &host)
}

/// The first letter, and one in four of the others.
fn with_capitals(host: &str, rng: &mut Rng) -> String {
    let first = host.find(|c: char| c.is_ascii_alphabetic());
    let respell = |(at, c): (usize, char)| match Some(at) == first || rng.usize(..4) == 0 {
        true => c.to_ascii_uppercase(),
        false => c,
    };
    host.char_indices().map(respell).collect()
}

fn shuffled(lines: Vec<String>) -> Workload {
    let count = lines.len() * COUNT.div_ceil(lines.len());
    let mut lines = Vec::from_iter(lines.iter().map(String::as_str).cycle().take(count));
    Rng::with_seed(2).shuffle(&mut lines);
    lines.join("\n").leak().split('\n').collect()
}

/// Hosts of exactly `len` bytes, few enough to stay in the cache at any length.
pub fn of_length(len: usize) -> Workload {
    let mut rng = Rng::with_seed(3);
    let mut host = || {
        let mut front = label(len - ".com".len(), &mut rng);
        for dot in (10..front.len() - 1).step_by(11) {
            front.replace_range(dot..=dot, ".");
        }
        front + ".com"
    };
    Vec::from_iter((0..1_000).map(|_| host())).join("\n").leak().split('\n').collect()
}

/// The built-in list with nine random siblings for each rule.
pub fn tenfold_list() -> List {
    let mut rng = Rng::with_seed(4);
    let mut rules = String::new();
    for rule in List::builtin().rules() {
        let parent = rule.name().find('.').map_or("", |dot| &rule.name()[dot..]);
        for _ in 0..9 {
            rules += &format!("{}{parent}\n", label(rng.usize(6..=12), &mut rng));
        }
    }
    List::builtin().with_rules(&rules).unwrap()
}
