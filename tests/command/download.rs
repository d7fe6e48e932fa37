//! How `psl list update` connects: TLS, proxies and passwords, all on the loopback interface.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::{fs, thread};

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::run::{Outcome, command, file, finish};
use crate::support::server;
use crate::update::{Folder, newer, old};

fn update(folder: &Folder, url: &str, environment: &[(&str, &str)]) -> Outcome {
    let mut command = command(&["list", "update", &folder.list(), "--url", url]);
    finish(command.envs(environment.iter().copied()))
}

fn listen(talk: impl Fn(TcpStream) -> io::Result<()> + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = talk(stream)));
    address
}

fn answer(mut stream: impl Read + Write, status: &str) -> io::Result<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    lines.take_while(|line| !line.is_empty()).for_each(drop);
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{}", newer().len(), newer())?;
    stream.flush()
}

/// The server's address, and the certificate of its issuer.
fn serve_tls(status: String) -> (SocketAddr, String) {
    let mut params = rcgen::CertificateParams::default();
    params.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    params.distinguished_name.push(rcgen::DnType::CommonName, "Test issuer");
    let [issuer_key, key] = [(); 2].map(|()| rcgen::KeyPair::generate().unwrap());
    let issuer = rcgen::CertifiedIssuer::self_signed(params, issuer_key).unwrap();
    let params = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let chain = vec![params.signed_by(&key, &issuer).unwrap().der().clone()];

    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()));
    let config = Arc::new(config.unwrap());
    let address = listen(move |stream| {
        answer(StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream), &status)
    });
    (address, issuer.pem())
}

#[test]
fn an_issuer_is_trusted_once_the_environment_names_it() {
    let (server, issuer) = serve_tls("200 OK".into());
    let url = format!("https://{server}/");
    let certificates = tempfile::tempdir().unwrap();
    let path = certificates.path().join("issuer.pem");
    fs::write(&path, issuer).unwrap();
    for (variable, value) in [("SSL_CERT_FILE", &*path), ("SSL_CERT_DIR", certificates.path())] {
        let folder = Folder::with(&old());
        update(&folder, &url, &[]).fails("not from a trusted issuer; SSL_CERT_FILE");
        update(&folder, &url, &[(variable, "missing")]).fails("certificates cannot be read");
        folder.holds_only(&old());
        let outcome = update(&folder, &url, &[(variable, value.to_str().unwrap())]);
        assert_eq!((outcome.code, &*outcome.err), (0, ""));
        folder.holds_only(&newer());
    }
}

#[test]
fn no_redirect_leads_from_https_to_http() {
    let plain = listen(|stream| answer(stream, "200 OK"));
    let (server, issuer) = serve_tls(format!("302 Found\r\nLocation: http://me:secret@{plain}/"));
    let (folder, issuer) = (Folder::with(&old()), file(issuer));
    update(&folder, &format!("https://{server}/"), &[("SSL_CERT_FILE", issuer.path())])
        .fails(&format!("refusing a redirect from https to http://***@{plain}/\n"));
    folder.holds_only(&old());
}

/// A SOCKS5 proxy that itself answers for `list.invalid`, to the user `me` with the password `secret`.
fn serve_socks() -> SocketAddr {
    listen(|mut stream| {
        let exchanges: [(&[u8], &[u8]); 3] = [
            (b"\x05\x02\x02\x00", b"\x05\x02"),
            (b"\x01\x02me\x06secret", b"\x01\x00"),
            (b"\x05\x01\x00\x03\x0clist.invalid\x00\x50", b"\x05\x00\x00\x01\0\0\0\0\0\0"),
        ];
        for (expected, reply) in exchanges {
            let mut request = vec![0; expected.len()];
            stream.read_exact(&mut request)?;
            if request != expected {
                return stream.write_all(b"\x01\x01");
            }
            stream.write_all(reply)?;
        }
        answer(stream, "200 OK")
    })
}

#[test]
fn a_socks_proxy_is_used() {
    let (folder, proxy) = (Folder::with(&old()), format!("socks5h://me:secret@{}", serve_socks()));
    let outcome = update(&folder, "http://list.invalid/", &[("ALL_PROXY", &proxy)]);
    assert_eq!((outcome.code, &*outcome.err), (0, ""));
    folder.holds_only(&newer());
}

#[test]
fn no_message_shows_a_password() {
    let folder = Folder::with(&old());
    let fails = |url: &str, proxy: &str, cause: &str| {
        let outcome = update(&folder, url, &[("ALL_PROXY", proxy)]);
        outcome.fails(cause);
        assert!(!outcome.err.contains("hunter"), "{outcome:?}");
    };
    let serve = |response: &'static str| {
        server::serve(move |_, stream| write!(stream, "HTTP/1.1 {response}"))
    };
    let (missing, html) = (serve("404 Not Found\r\n\r\n"), serve("200 OK\r\n\r\n<html>"));
    fails(&format!("http://me:hunter@{missing}/"), "", &format!("http://***@{missing}/: the"));
    fails(&format!("http://me:hunter@{html}/"), "", &format!("http://***@{html}/:1: this is"));
    fails(&format!("http://me:a@hunter@{missing}/"), "", "http://***@");
    fails(&format!("http://me:hunter/2@{missing}/"), "", "port");
    fails(&format!("ftp://me:hunter@{missing}/"), "", "ftp://***@");
    fails(&format!("me:hunter://@{missing}/"), "", "scheme");

    let refusing = serve("407 Proxy Authentication Required\r\n\r\n");
    for (proxy, cause) in [
        (format!("socks5h://me:hunter@{}", serve_socks()), "auth"),
        (format!("http://me:hunter@{refusing}"), "407"),
        (format!("socks9://me:hunter@{refusing}"), "ALL_PROXY is not the URL of"),
    ] {
        fails("http://list.invalid/", &proxy, cause);
    }
}
