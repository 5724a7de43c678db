//! Nothing is lost, and nothing applies twice.

use galloper_web::{Store, StoreError};
use rusqlite::Connection;

use crate::{Home, get, post};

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
