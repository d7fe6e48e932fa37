//! A server checks at start-up that browsers will accept its cookie domain.
//!
//! `cargo run --example check_cookie_domain -- app.example.com example.com`

use std::process::ExitCode;

use psl_trie::CookieScope;

fn check(host: &str, domain: &str) -> Result<String, Box<dyn std::error::Error>> {
    Ok(match psl_trie::lookup(host)?.cookie_scope(Some(domain))? {
        CookieScope::Domain(domain) => format!("cookies reach {domain} and its subdomains"),
        CookieScope::HostOnly(host) => format!("cookies stay with {host}"),
    })
}

fn main() -> ExitCode {
    let host = std::env::args().nth(1).unwrap_or("app.example.com".into());
    let domain = std::env::args().nth(2).unwrap_or("example.com".into());
    match check(&host, &domain) {
        Ok(scope) => println!("{scope}"),
        Err(why) => {
            eprintln!("{host} cannot set cookies for {domain}: {why}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
