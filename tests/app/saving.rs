//! Nothing is lost, and nothing applies twice.

use axum::body::Body;
use axum::http::Request;
use galloper_web::{Store, StoreError};
use rusqlite::Connection;

use crate::{Home, bytes, get, post, upload};

async fn revision(home: &Home) -> usize {
    home.database().list().await.unwrap()[0].revision
}

#[tokio::test]
async fn a_stale_or_repeated_post_changes_nothing_even_after_an_undo() {
    let home = Home::new();
    let app = home.app();
    for _ in 0..2 {
        post(&app, "/new/six-sectors", &[]).await;
    }
    assert_eq!(home.database().list().await.unwrap().len(), 1);

    let first_tap = [("revision", "1"), ("code", "next")];
    post(&app, "/games/1", &first_tap).await;
    assert!(post(&app, "/games/1", &first_tap).await.body.contains("Deploy, and make your plan"));
    post(&app, "/games/1", &[("revision", "2"), ("code", "undo")]).await;
    let reply = post(&app, "/games/1", &first_tap).await;
    assert!(reply.body.contains("changed nothing") && reply.body.contains("<h1>Briefing"));
    assert_eq!(revision(&home).await, 3);
}

#[tokio::test]
async fn a_note_on_a_stale_page_is_given_back_as_text() {
    let home = Home::new();
    home.words("new g --scenario smoliani");
    let reply = post(&home.app(), "/games/1", &[("revision", "0"), ("code", "note"), ("a.text", "<i>Mine</i>")]).await;
    assert!(reply.body.contains("&lt;i&gt;Mine"));
}

#[tokio::test]
async fn of_two_writers_at_one_revision_only_the_first_is_kept() {
    let home = Home::new();
    home.words("new g --scenario smoliani");
    let (one, other, caption) = (home.database(), home.database(), Default::default());
    assert_eq!(one.append(1, 1, &caption, "first").await, Ok(()));
    assert_eq!(other.append(1, 1, &caption, "second").await, Err(StoreError::Stale));
    assert_eq!(other.records(1).await.unwrap()[1..], ["first"]);
}

#[tokio::test]
async fn a_step_that_can_not_be_stored_is_not_shown() {
    let home = Home::new();
    home.words("new g --scenario smoliani");
    let app = home.app();
    let full = "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'the disk is full'); END";
    Connection::open(home.0.path().join("games.sqlite")).unwrap().execute_batch(full).unwrap();
    assert!(post(&app, "/games/1", &[("revision", "1"), ("code", "next")]).await.body.contains("not saved"));
    assert!(get(&app, "/games/1").await.body.contains("<h1>Briefing"));
    assert_eq!(revision(&home).await, 1);
}

#[test]
fn a_damaged_newer_or_foreign_database_is_named_and_left_untouched() {
    type Spoiler = fn(&std::path::Path);
    let spoilers: [(&str, Spoiler); 3] = [
        ("damaged", |file| std::fs::write(file, "not a database at all, but long enough to have a header").unwrap()),
        ("newer", |file| Connection::open(file).unwrap().pragma_update(None, "user_version", 99).unwrap()),
        ("other program", |file| Connection::open(file).unwrap().pragma_update(None, "user_version", 0).unwrap()),
    ];
    for (cause, spoil) in spoilers {
        let home = Home::new();
        home.words("new g --scenario smoliani");
        let file = home.0.path().join("games.sqlite");
        spoil(&file);
        let before = std::fs::read(&file).unwrap();
        assert!(home.refusal("next g").contains(cause));
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}

#[tokio::test]
async fn one_damaged_game_leaves_the_others_playable() {
    let home = Home::new();
    home.words("new bad --scenario smoliani");
    home.words("next bad");
    home.words("new good --scenario smoliani");
    let spoil = "UPDATE records SET record = '{' WHERE revision = 2";
    Connection::open(home.0.path().join("games.sqlite")).unwrap().execute_batch(spoil).unwrap();
    assert!(home.refusal("next bad").contains("step 2 can't be read"));
    assert!(get(&home.app(), "/games/1").await.body.contains("left as it is"));
    assert!(home.words("export bad").contains("Smoliani"), "what is left of it can be rescued");
    assert_eq!(home.json("next good")["revision"], 2);
}

#[tokio::test]
async fn with_the_file_read_only_the_step_is_not_saved_and_the_game_can_still_be_read() {
    let home = Home::new();
    home.words("new g --scenario smoliani");
    home.words("next g");
    // Permissions don't bind an administrator, but SQLite never writes to a file whose header has a later write version.
    let file = home.0.path().join("games.sqlite");
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[18] = 3;
    std::fs::write(&file, &bytes).unwrap();
    assert!(home.refusal("next g --defaults").contains("not saved"));
    assert!(post(&home.app(), "/games/1", &[("revision", "2"), ("code", "undo")]).await.body.contains("not saved"));
    assert_eq!((&home.json("show g")["revision"], std::fs::read(&file).unwrap()), (&2.into(), bytes));
}

#[tokio::test]
async fn a_backup_of_everything_restores_every_game_and_work_and_none_twice() {
    let (old, new) = (Home::new(), Home::new());
    old.words("new ../Frîday.x --scenario smoliani");
    old.words("next ../Frîday.x");
    for (path, fields) in
        [("/map/crossroads", &[][..]), ("/workshop", &[("from", "pack:rain")]), ("/workshop", &[("from", "field")])]
    {
        post(&old.app(), path, fields).await;
    }
    let backup = bytes(&old.app(), Request::get("/backup").body(Body::empty()).unwrap()).await;
    for words in ["4 things were restored", "4 were here already"] {
        assert!(upload(&new.app(), "/import", &[], Some(&backup)).await.body.contains(words));
    }
    for name in ["../Frîday.x", "crossroads-map"] {
        assert_eq!(old.words(&format!("export {name}")), new.words(&format!("export {name}")));
    }
    assert_eq!(old.database().library().await, new.database().library().await);
    assert!(
        upload(&new.app(), "/import", &[], Some(&backup[..backup.len() / 2])).await.body.contains("can't be opened")
    );
}

/// It must open in every later release. Add others, and never regenerate it.
#[tokio::test]
async fn a_database_of_the_first_version_opens_and_gains_a_library() {
    let home = Home::new();
    std::fs::write(home.0.path().join("games.sqlite"), include_bytes!("saved/1-games.sqlite")).unwrap();
    assert_eq!(home.json("next evening --defaults")["revision"], 4);
    post(&home.app(), "/workshop", &[("from", "army")]).await;
    assert_eq!(home.database().library().await.unwrap().len(), 1);
}
