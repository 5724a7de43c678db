//! The workshop's routes: nothing typed is lost, no game is altered, and names stay text.

use std::io::{Cursor, Read};

use axum::Router;
use axum::http::{Request, StatusCode};
use galloper_web::Store;

use crate::{Home, Reply, bytes, get, post, upload};

const HOSTILE: &str = "<script>=1+1|../x";

/// Pastes a table or an army, and then taps the button that saves it.
async fn paste(app: &Router, what: &str, fields: &[(&str, &str)]) -> Reply {
    let path = format!("/workshop/{what}");
    let shown = upload(app, &path, fields, None).await.body;
    let save = shown.split("name=\"save\" value=\"").nth(1).expect(&shown).split('"').next().unwrap();
    upload(app, &path, &[fields, &[("save", save)]].concat(), None).await
}

async fn act(home: &Home, path: &str, id: i64, fields: &[(&str, &str)]) {
    let revision = home.database().work(id).await.unwrap().unwrap().0.to_string();
    let reply =
        post(&home.app(), &format!("/workshop/{id}{path}"), &[fields, &[("revision", &revision)]].concat()).await;
    assert_eq!(reply.status, StatusCode::SEE_OTHER, "{}", reply.body);
}

async fn tap(home: &Home, game: i64, fields: &[(&str, &str)]) {
    let revision = home.database().records(game).await.unwrap().len().to_string();
    let reply =
        post(&home.app(), &format!("/games/{game}"), &[fields, &[("revision", &revision), ("sure", "")]].concat())
            .await;
    assert_eq!(reply.status, StatusCode::SEE_OTHER, "{}", reply.body);
}

/// Tables (1), an army (2) and a scenario (3), and a table game (1) and a map game (2) on them, with `name` for all names.
async fn furnished(name: &str) -> Home {
    let (home, table) = (Home::new(), "/edit?part=table:t");
    let app = home.app();
    paste(&app, "table", &[("text", &format!("d6\n1-3 {name}\n4-6 {name} too")), ("title", "t")]).await;
    let moment = [("moments.0.item", ""), ("moments.0.moment", "turn"), ("do", "save")];
    let row = [("title", name), ("shape", "priorities"), ("rows.0.item", ""), ("rows.0.text", name)];
    act(&home, table, 1, &[&moment[..], &row].concat()).await;
    act(&home, "/edit?part=about", 1, &[("title", name), ("credit", name), ("add_on", "on"), ("do", "save")]).await;
    paste(&app, "army", &[("text", &format!("Command\tUnit\tArm\n{name}\t{name}\tfoot")), ("title", name)]).await;
    post(&app, "/workshop", &[("from", "field")]).await;
    act(&home, "", 3, &[("tool", "objective"), ("points", "600,400"), ("name", name)]).await;
    act(&home, "", 3, &[("do", "enlist"), ("side", "blue"), ("army", "2")]).await;
    act(
        &home,
        "/edit?part=about",
        3,
        &[
            ("title", name),
            ("turns", "9"),
            ("do", "save"),
            ("tabletop.width", "6"),
            ("tabletop.depth", "4"),
            ("tabletop.measure", "feet"),
            ("tabletop.move", "4"),
        ],
    )
    .await;
    post(&app, "/new/my-3", &[("general", "options"), ("add.my-1", "on")]).await;
    post(&app, "/map/my-3", &[]).await;
    home
}

async fn play_a_turn(home: &Home) {
    for _ in 0..3 {
        home.words("next my-3 --defaults");
    }
    tap(home, 2, &[("code", "fight")]).await;
}

/// Each file of a zip file that a post brings.
async fn unzipped(app: &Router, path: &str, form: &'static str) -> Vec<(String, String)> {
    let request = Request::post(path).header("content-type", "application/x-www-form-urlencoded");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes(app, request.body(form.into()).unwrap()).await)).unwrap();
    let file = |nth| {
        let (mut file, mut text) = (archive.by_index(nth).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into(), text)
    };
    (0..2).map(file).collect()
}

#[tokio::test]
async fn a_table_that_cannot_be_read_comes_back_with_its_line_and_nothing_is_kept() {
    let home = Home::new();
    let reply = upload(&home.app(), "/workshop/table", &[("title", "Mine")], Some(b"d6\n1-2 Hold\n4-6 Attack")).await;
    assert_eq!(reply.status, StatusCode::UNPROCESSABLE_ENTITY);
    assert!(
        ["Line 3", "4-6 Attack</textarea>", "value=\"Mine\""].iter().all(|it| reply.body.contains(it)),
        "{}",
        reply.body
    );
    let unseen = upload(&home.app(), "/workshop/table", &[("text", "1-3 Hold\n4-6 Attack"), ("save", "1")], None).await;
    assert!(unseen.body.contains("How it was read") && home.database().library().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_form_from_a_stale_page_is_given_back_and_overwrites_nothing() {
    let home = Home::new();
    for _ in 0..2 {
        post(&home.app(), "/workshop", &[("from", "general")]).await;
    }
    act(&home, "/edit?part=about", 1, &[("title", "First"), ("do", "save")]).await;
    let late =
        post(&home.app(), "/workshop/1/edit?part=about", &[("revision", "1"), ("title", "Second"), ("do", "save")])
            .await;
    assert!(late.body.contains("another page") && late.body.contains("value=\"Second\""));
    let titles: Vec<_> = home.database().library().await.unwrap().into_iter().map(|it| it.title).collect();
    assert_eq!(titles, ["First"]);
}

#[tokio::test]
async fn editing_or_removing_a_pack_army_or_scenario_never_alters_a_game() {
    let (left_alone, meddled_with) = (furnished("Mine").await, furnished("Mine").await);
    act(&meddled_with, "", 1, &[("do", "remove-table"), ("table", "t")]).await;
    act(&meddled_with, "", 3, &[("tool", "erase"), ("points", "600,400")]).await;
    for removed in 1..=3 {
        post(&meddled_with.app(), &format!("/workshop/{removed}"), &[("do", "remove")]).await;
        for home in [&left_alone, &meddled_with] {
            play_a_turn(home).await;
        }
        for game in [1, 2] {
            assert_eq!(left_alone.database().records(game).await, meddled_with.database().records(game).await);
        }
    }
    assert!(meddled_with.database().library().await.unwrap().is_empty());
    assert!(get(&meddled_with.app(), "/games/1").await.body.contains("<p>Mine</p>"));
}

#[tokio::test]
async fn names_stay_text_in_every_page_and_export() {
    let home = furnished(HOSTILE).await;
    play_a_turn(&home).await;
    tap(&home, 1, &[("code", "note"), ("a.text", HOSTILE)]).await;
    tap(&home, 1, &[("code", "by-hand:my-1:t")]).await;
    let (app, escaped) = (home.app(), HOSTILE.replace('<', "&lt;").replace('>', "&gt;"));
    let pages = "/ /workshop /workshop/table /workshop/1 /workshop/2 /workshop/3 /workshop/1/edit?part=table:t \
                 /workshop/2/edit?part=about /workshop/3/edit?part=places /workshop/3/edit?part=blue /workshop/3/edit?part=red:0 \
                 /generals/my-1 /scenarios/my-3 /new/my-3 /map/my-3 /trial/my-3 /games/1 /games/1/journal /games/1/roll \
                 /games/1/report /games/2";
    for path in pages.split_whitespace() {
        let body = get(&app, path).await.body;
        assert!(body.contains(&escaped) && !body.contains("<script>"), "{path}");
    }
    for game in ["/games/1/report", "/games/2/report"] {
        let page = post(&app, game, &[("foreword", HOSTILE)]).await.body;
        assert!(page.contains(&escaped) && !page.contains("<script") && !page.contains(" src="));
        let files = unzipped(&app, game, "as=markdown&foreword=%23+Not+a+heading").await;
        assert_eq!([&files[0].0, &files[1].0], ["report.md", "map-01.svg"]);
        assert!(files[0].1.starts_with("# \\<script\\>=1+1\\|../x\n") && files[0].1.contains("> \\# Not a heading"));
        assert!(files.iter().all(|(_, text)| !text.contains("<script>")));
    }
    let export = get(&app, "/workshop/1/export").await;
    assert!(export.headers.contains("filename=\\\"script--1-1----x.toml\\\""), "{}", export.headers);
    upload(&app, "/workshop/open", &[], Some(export.body.as_bytes())).await;
    assert_eq!(home.database().library().await.unwrap()[0].title, HOSTILE);

    let csv = get(&furnished("=1+1").await.app(), "/workshop/2/export?csv").await.body;
    assert!(
        csv.contains("=1+1")
            && csv.split([',', '\n']).all(|cell| !cell.trim_start_matches(['"', '\u{feff}']).starts_with('='))
    );
}

#[tokio::test]
async fn a_report_gains_the_debrief_only_at_the_end() {
    let home = furnished("Mine").await;
    play_a_turn(&home).await;
    for game in [1, 2] {
        let report = async || post(&home.app(), &format!("/games/{game}/report"), &[]).await.body;
        assert!(report().await.contains("<h2>Turn 1</h2>") && !report().await.contains("seed"));
        tap(&home, game, &[("code", "end")]).await;
        assert!(report().await.contains("<h2>The debrief</h2>") && report().await.contains("the working"));
    }
}

#[tokio::test]
async fn a_general_of_ones_own_leads_at_the_table_on_the_map_and_in_a_trial() {
    let home = Home::new();
    let app = home.app();
    post(&app, "/workshop", &[("from", "pack:ridge")]).await;
    post(&app, "/new/ridge-line", &[("general", "my-1")]).await;
    post(&app, "/map/ridge-line", &[("red", "my-1")]).await;
    for path in ["/games/1", "/games/2", "/trial/ridge-line?blue=rush&red=my-1&battles=2"] {
        assert!(get(&app, path).await.body.contains("Ridge (my copy)"), "{path}");
    }
}

#[tokio::test]
async fn every_shipped_pack_has_a_play_sheet_with_all_its_odds() {
    let home = Home::new();
    for name in galloper_generals::Pack::shipped_names() {
        let sheet = get(&home.app(), &format!("/generals/{name}")).await;
        assert!(sheet.status == StatusCode::OK && !sheet.body.contains("can't be shown"), "{name}");
    }
    let slow = "title = 'T'\ntables.t = { title = 'T', roll = '200d1000kh99', rows = [{ text = 'Any' }] }";
    upload(&home.app(), "/workshop/open", &[], Some(slow.as_bytes())).await;
    assert!(get(&home.app(), "/generals/my-1").await.body.contains("about a second of work"));
}
