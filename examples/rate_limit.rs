//! A crawler's limit for each site, which no subdomain, capital or trailing dot gets around.

use std::collections::HashMap;

const REQUESTS_PER_SITE: u32 = 2;

fn main() -> Result<(), psl_trie::Error> {
    let mut requests: HashMap<String, u32> = HashMap::new();
    for name in
        ["a.example.com", "B.EXAMPLE.com", "example.com.", "alice.github.io", "bob.github.io"]
    {
        let site = psl_trie::lookup(name)?.without_trailing_dot().into_site();
        let count = requests.entry(site.to_string()).or_default();
        *count += 1;
        let verdict = if *count <= REQUESTS_PER_SITE { "fetch" } else { "wait" };
        println!("{verdict} {name} (request {count} to {site})");
    }
    Ok(())
}
