//! The speed and memory of a long game, through the real routes and SQLite. Run `cargo bench`.

use std::hint::black_box;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use criterion::Criterion;
use galloper::Database;
use galloper_game::{Game, Input, Setup};
use galloper_generals::Pack;
use galloper_model::{Scenario, Side};
use galloper_web::Store;
use tower::ServiceExt;

const STEPS: usize = 5000;

/// Smoliani, the largest shipped battle, fought command by command with reports and questions in between.
fn long_game() -> Game {
    let setup = Setup::new(Scenario::shipped("smoliani").unwrap(), Pack::shipped("options").unwrap()).unwrap();
    let mut game = setup.begin(Side::Blue, &Input::usual(), 1).unwrap();
    for step in 0..STEPS {
        let controls = game.view().controls;
        let asides = controls.all().filter(|it| !it.code.ends_with("gone") && !it.code.ends_with("broken"));
        let asides: Vec<_> = asides.filter(|it| it.pressed.is_some() || it.code.starts_with('a')).collect();
        let code = if step % 5 < 3 || asides.is_empty() { "next" } else { &asides[step * 31 % asides.len()].code };
        game.take(game.step(code, &Input::usual()).unwrap());
    }
    game
}

async fn send(app: &Router, request: Request<Body>) {
    let response = app.clone().oneshot(request).await.unwrap();
    assert!(response.status().as_u16() < 400);
    black_box(to_bytes(response.into_body(), usize::MAX).await.unwrap());
}

async fn show(app: &Router) {
    send(app, Request::get("/games/1").body(Body::empty()).unwrap()).await;
}

async fn tap(app: &Router, revision: usize, code: &str) {
    let request = Request::post("/games/1").header("content-type", "application/x-www-form-urlencoded");
    send(app, request.body(format!("revision={revision}&code={code}&sure=").into()).unwrap()).await;
    show(app).await;
}

/// The most memory that the real program holds in serving the game's page, where the system will say.
fn peak_memory(folder: &std::path::Path) -> Option<String> {
    use std::io::{BufRead, BufReader, Read, Write};
    let mut server = std::process::Command::new(env!("CARGO_BIN_EXE_galloper"));
    server.args(["serve", "--port", "0", "--no-open", "--data"]).arg(folder).stdout(std::process::Stdio::piped());
    let (mut server, mut line) = (server.spawn().unwrap(), String::new());
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.split('/').nth(2).unwrap();
    let mut stream = std::net::TcpStream::connect(address).unwrap();
    write!(stream, "GET /games/1 HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()));
    server.kill().and_then(|()| server.wait()).unwrap();
    status.ok()?.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().into()))
}

fn main() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let database = || Database::new(folder.path()).unwrap();
    let app = || galloper_web::router(database(), "", || 1);
    let game = long_game();
    runtime.block_on(database().keep("long", &game.clone().into())).unwrap();
    println!(
        "peak memory with {STEPS} steps open: {}",
        peak_memory(folder.path()).unwrap_or("not measured here".into())
    );

    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    criterion.bench_function("reopen 5,000 steps and show the page", |it| it.iter(|| runtime.block_on(show(&app()))));

    // Each step is undone, unmeasured, so that the game never reaches its last turn.
    let (app, mut revision) = (app(), game.revision());
    criterion.bench_function("take a step, store it and show the page", |it| {
        it.iter_custom(|steps| {
            let step = |_| {
                let began = std::time::Instant::now();
                runtime.block_on(tap(&app, revision, "next"));
                let took = began.elapsed();
                runtime.block_on(tap(&app, revision + 1, Game::UNDO));
                revision += 2;
                took
            };
            (0..steps).map(step).sum()
        });
    });
    criterion.final_summary();
}
