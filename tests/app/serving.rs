//! The real server, on a loopback port of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::{Home, get};

struct Server(Child, String);

impl Server {
    fn start(home: &Home) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
        command.args(["serve", "--port", "0", "--no-open", "--data"]).arg(home.0.path()).stdout(Stdio::piped());
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self(child, line.split('/').nth(2).unwrap().into())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Posts a note, and gives the status of the reply if there is one.
fn post_note(address: &str, headers: &str, revision: u64) -> Option<String> {
    let (mut stream, mut reply) = (TcpStream::connect(address).ok()?, String::new());
    let form = format!("revision={revision}&code=note&a.text=note+{revision}");
    let kind = "Content-Type: application/x-www-form-urlencoded\r\nConnection: close";
    write!(stream, "POST /games/1 HTTP/1.1\r\n{headers}\r\n{kind}\r\nContent-Length: {}\r\n\r\n{form}", form.len())
        .ok()?;
    stream.read_to_string(&mut reply).ok()?;
    reply.split(' ').nth(1).map(String::from)
}

#[test]
fn killing_the_server_at_any_moment_loses_no_step_that_was_shown() {
    let home = Home::new();
    let mut revision = home.json("new g --scenario ridge-line")["revision"].as_u64().unwrap();
    for round in 0..15 {
        let server = Server::start(&home);
        let address = server.1.clone();
        let host = format!("Host: {address}");
        assert_eq!(post_note(&address, &host, revision).unwrap(), "303");
        let tapping = std::thread::spawn(move || {
            (revision + 1..)
                .find(|revision| post_note(&address, &host, *revision).is_none_or(|status| status != "303"))
                .unwrap()
        });
        std::thread::sleep(Duration::from_micros(1700 * round));
        drop(server);
        let shown = tapping.join().unwrap();
        let kept = home.json("show g");
        revision = kept["revision"].as_u64().unwrap();
        assert!([shown, shown + 1].contains(&revision), "revision {shown} was shown, and {revision} kept");
        assert_eq!(kept["step"]["told"][0]["text"], format!("note {}", revision - 1));
    }
}

#[test]
fn a_request_with_another_host_or_origin_is_refused() {
    let home = Home::new();
    home.words("new g --scenario ridge-line");
    let server = Server::start(&home);
    let (address, own) = (&server.1, format!("Host: {}", server.1));
    for headers in [
        "Host: rebound.example".into(),
        format!("{own}\r\nOrigin: http://other.example"),
        format!("{own}\r\nOrigin: null"),
    ] {
        assert_eq!(post_note(address, &headers, 1).unwrap(), "403");
    }
    assert_eq!(post_note(address, &format!("{own}\r\nOrigin: http://{address}"), 1).unwrap(), "303");
}

#[tokio::test]
async fn every_reply_has_a_strict_policy_and_every_link_takes_the_base_path() {
    let home = Home::new();
    home.words("new g --scenario ridge-line");
    let app = galloper_web::router(home.database(), "/club", || 1);
    for path in
        ["/", "/own", "/new/own", "/new/smoliani", "/games/1", "/games/2", "/generals/ridge", "/assets/..%2FCargo.toml"]
    {
        let reply = get(&app, path).await;
        assert!(reply.headers.contains("default-src 'none'") && !reply.body.contains("style="), "{path}");
        assert_eq!(reply.body.matches("=\"/").count(), reply.body.matches("=\"/club/").count(), "{path}");
        assert!(reply.body.contains("/club/assets/"), "{path}");
    }
}
