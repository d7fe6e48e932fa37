//! A reqwest client whose cookies never leave their site.
//!
//! It fetches the URLs that it is given. For https, enable one of reqwest's TLS features.

use std::sync::Arc;

use psl_trie::SiteJar;
use reqwest::cookie::CookieStore;
use reqwest::header::HeaderValue;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let jar = Arc::new(SiteJar::new());
    let client = reqwest::blocking::Client::builder().cookie_provider(jar.clone()).build()?;
    for url in std::env::args().skip(1) {
        println!("{url}: {}", client.get(&url).send()?.status());
    }

    // The client does this with each response.
    let headers = ["session=1; Domain=example.co.uk", "tracker=1; Domain=co.uk"]
        .map(HeaderValue::from_static);
    jar.set_cookies(&mut headers.iter(), &"https://www.example.co.uk/".parse()?);
    for url in ["https://shop.example.co.uk/", "https://other.co.uk/"] {
        println!("{url} is sent {:?}", jar.cookies(&url.parse()?));
    }
    Ok(())
}
