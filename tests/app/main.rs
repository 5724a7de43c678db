//! The program as a whole: its routes over SQLite, its server and its command line.

mod campaigns;
mod command_line;
mod damage;
mod layers;
mod map_game;
mod moves;
mod saving;
mod secrecy;
mod serving;
mod tonight;
mod trial;
mod workshop;

use assert_cmd::Command;
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use galloper::Database;
use galloper_game::Game;
use galloper_web::Store;
use serde_json::Value;
use tempfile::TempDir;
use tower::ServiceExt;

/// A data folder of its own.
struct Home(TempDir);

#[derive(Debug, PartialEq)]
struct Reply {
    status: StatusCode,
    headers: String,
    body: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn database(&self) -> Database {
        Database::new(self.0.path()).unwrap()
    }

    fn app(&self) -> Router {
        galloper_web::router(self.database(), "", || 1)
    }

    async fn keep(&self, game: &Game) {
        self.database().keep("game", &game.clone().into()).await.unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_galloper"));
        command.current_dir(self.0.path()).args(words.split(' ')).args(["--data", "."]);
        command
    }

    fn words(&self, words: &str) -> String {
        String::from_utf8(self.command(words).assert().success().get_output().stdout.clone()).unwrap()
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.words(&format!("{words} --json"))).unwrap()
    }

    /// What a command says on standard error as it fails without a panic.
    fn refusal(&self, words: &str) -> String {
        String::from_utf8(self.command(words).assert().code(1).get_output().stderr.clone()).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }
}

/// Red has one of two missions, which begin alike, and troops who come by either flank from turn 4.
fn with_secrets() -> String {
    let foot = |name: &str| format!("units = [{{ name = '{name}', arm = 'infantry' }}]");
    let task = "{ to = 'hold', place = 'mill' }";
    format!(
        "title = 'Secrets'\nturns = 12\nsize = [1200, 800]\nfoot_move = 70
        places = [{{ id = 'mill', name = 'the mill', kind = 'farm', at = [600, 200] }}]
        [blue]\nname = 'Blue'\nstance = 'offensive'\nmissions = [{{ tasks = [{task}] }}]
        commands = [{{ id = 'blue-2', name = 'Van', at = [500, 760], {} }},
            {{ id = 'blue-3', name = 'Rear', at = [700, 760], {} }}]
        [red]\nname = 'Red'\nstance = 'defensive'
        missions = [{{ name = 'Stand', tasks = [{task}] }},
            {{ name = 'Stand and live', tasks = [{task}, {{ to = 'preserve' }}] }}]
        commands = [{{ id = 'guard', name = 'Guard', at = [600, 200], starts = 'unready', {} }},
            {{ id = 'help', name = 'Help', at = [600, 20], from = ['west-edge', 'east-edge'], arrives = {{ turn = 4, roll = 3 }}, {} }}]",
        foot("Rifles"),
        foot("Guards"),
        foot("Militia"),
        foot("Jagers"),
    )
}

async fn get(app: &Router, path: &str) -> Reply {
    send(app, Request::get(path).body(Body::empty()).unwrap()).await
}

async fn post(app: &Router, path: &str, fields: &[(&str, &str)]) -> Reply {
    let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    let request = Request::post(path).header("content-type", "application/x-www-form-urlencoded");
    send(app, request.body(form.into()).unwrap()).await
}

/// Sends a form as one with a file is sent.
async fn upload(app: &Router, path: &str, fields: &[(&str, &str)], file: Option<&[u8]>) -> Reply {
    let part = |names: &str| format!("--edge\r\nContent-Disposition: form-data; {names}\r\n\r\n");
    let mut body: Vec<u8> = fields
        .iter()
        .flat_map(|(name, text)| (part(&format!("name=\"{name}\"")) + text + "\r\n").into_bytes())
        .collect();
    body.extend(
        file.into_iter()
            .flat_map(|file| [part("name=\"file\"; filename=\"mine.txt\"").as_bytes(), file, b"\r\n"].concat()),
    );
    body.extend(b"--edge--\r\n");
    let request = Request::post(path).header("content-type", "multipart/form-data; boundary=edge");
    send(app, request.body(body.into()).unwrap()).await
}

/// The body of a reply that isn't text.
async fn bytes(app: &Router, request: Request<Body>) -> Vec<u8> {
    to_bytes(app.clone().oneshot(request).await.unwrap().into_body(), usize::MAX).await.unwrap().into()
}

async fn send(app: &Router, request: Request<Body>) -> Reply {
    let (head, body) = app.clone().oneshot(request).await.unwrap().into_parts();
    let body = String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
    Reply { status: head.status, headers: format!("{:?}", head.headers), body }
}
