//! A campaign and its battles are separate games. These are the seams between them, and what is kept from the player.

use axum::Router;
use axum::http::StatusCode;
use galloper_game::campaign::{CampaignGame, Settings};
use galloper_scenarios::campaign::Campaign;
use galloper_web::Store;
use serde_json::{Value, json};

use crate::{Home, Reply, get, post, upload};

const PAGES: [&str; 6] = ["/", "/games/1", "/games/1/army", "/games/1/report", "/games/1/returns", "/games/1/remove"];
const RESULT: [(&str, &str); 4] = [("revision", "1"), ("code", "conclude"), ("winner", "blue"), ("red.0", "lost")];

/// A chain as game 1, and its first battle as game 2, fought at the table to its end.
async fn with_a_battle_fought() -> Home {
    let home = Home::new();
    let app = home.app();
    post(&app, "/campaigns/over-the-border", &[("units", "4")]).await;
    post(&app, "/new/campaign-1", &[("general", "sectors")]).await;
    let battle = home.database().list().await.unwrap().remove(0);
    home.words(&format!("next {} --defaults", battle.name));
    assert!(get(&app, "/games/1").await.body.contains("Carry on the battle"));
    home.words(&format!("end {}", battle.name));
    home
}

async fn battles_told(app: &Router) -> usize {
    get(app, "/games/1/report").await.body.matches("It was fought at the table").count()
}

#[tokio::test]
async fn a_result_is_applied_once_however_often_it_is_sent_and_whenever_the_program_stops() {
    let home = with_a_battle_fought().await;
    // Each `app` is a new start of the program, which knows only what was stored.
    assert!(get(&home.app(), "/games/1").await.body.contains("Take in the result"));
    assert!(get(&home.app(), "/games/2/campaign").await.headers.contains("/games/1/returns"));
    assert_eq!(battles_told(&home.app()).await, 0);

    assert_eq!(post(&home.app(), "/games/1", &RESULT).await.status, StatusCode::SEE_OTHER);
    assert!(post(&home.app(), "/games/1", &RESULT).await.body.contains("an earlier page"));
    assert!(get(&home.app(), "/games/2/campaign").await.headers.contains("\"/games/1\""));
    assert!(get(&home.app(), "/games/1").await.body.contains("Points: 1 to you, and 0 to him"));
    assert_eq!(battles_told(&home.app()).await, 1);
}

#[tokio::test]
async fn a_battle_may_be_removed_before_its_result_is_taken_in_or_after() {
    let homes = [with_a_battle_fought().await, with_a_battle_fought().await];
    let [before, after] = homes.each_ref().map(Home::app);
    post(&before, "/games/2/remove", &[]).await;
    assert!(get(&before, "/games/1").await.body.contains("At my table"));
    post(&before, "/games/1", &RESULT).await;
    assert_eq!(battles_told(&before).await, 1);

    post(&after, "/games/1", &RESULT).await;
    let chronicle = get(&after, "/games/1/report").await;
    post(&after, "/games/2/remove", &[]).await;
    assert_eq!(get(&after, "/games/1/report").await, chronicle);
}

#[tokio::test]
async fn a_result_with_no_winner_given_is_refused_and_an_undo_offers_it_again() {
    let home = with_a_battle_fought().await;
    let app = home.app();
    assert!(post(&app, "/games/1", &RESULT[..2]).await.body.contains("say who won"));
    post(&app, "/games/1", &RESULT).await;
    post(&app, "/games/1", &[("revision", "2"), ("code", "undo")]).await;
    assert!(get(&app, "/games/1").await.body.contains("Take in the result"));
    assert_eq!(battles_told(&app).await, 0);
}

#[tokio::test]
async fn a_backup_of_a_campaign_brings_the_battle_that_is_under_way() {
    let home = with_a_battle_fought().await;
    let file = get(&home.app(), "/games/1/export").await.body;
    let elsewhere = Home::new();
    for _ in 0..2 {
        upload(&elsewhere.app(), "/import", &[], Some(file.as_bytes())).await;
    }
    assert_eq!(get(&elsewhere.app(), "/games/1").await, get(&home.app(), "/games/1").await);
    assert_eq!(elsewhere.database().list().await.unwrap().len(), 3);

    home.write("campaign.json", &file);
    assert!(home.words("import campaign.json --as again").contains("Still to be fought"));
    assert_eq!(home.json("do again settle")["turn"], 2);
    assert_eq!(home.json("undo again")["turn"], 1);
    assert!(home.refusal("board again").contains("that is a campaign"));
}

/// Every page and reply of so many turns in which the player's first column marches on the second town.
async fn responses(records: &[String], turns: usize) -> Vec<Reply> {
    let (home, mut replies) = (Home::new(), Vec::new());
    home.database().keep_any("game", &CampaignGame::open(records).unwrap().into()).await.unwrap();
    let app = home.app();
    let codes =
        ["order:0:march:1", "march"].into_iter().cycle().take(2 * turns).chain(["order:0:screen", "undo", "settle"]);
    for (code, revision) in codes.zip(1..) {
        replies.push(post(&app, "/games/1", &[("revision", &revision.to_string()), ("code", code)]).await);
        for page in PAGES {
            replies.push(get(&app, page).await);
        }
    }
    replies
}

#[tokio::test]
async fn campaigns_in_which_he_has_marched_different_ways_unseen_give_identical_responses() {
    let towns: String = (0..12).map(|nth| format!("{{ name = 'T{nth}', at = [{}, 400] }},", 100 * nth)).collect();
    let roads: String = (1..12).map(|nth| format!("{{ from = 'T{}', to = 'T{nth}' }},", nth - 1)).collect();
    let army = |at| {
        format!(
            "{{ aims = [{{ town = 'T0' }}], columns = [{{ name = 'Van', at = '{at}', units = [{{ name = 'Foot', arm = 'infantry' }}] }}] }}"
        )
    };
    let text = format!(
        "title = 'Far'\nturns = 9\ntowns = [{towns}]\nroads = [{roads}]\nblue = {}\nred = {}",
        army("T0"),
        army("T10")
    );
    let mut settings = Settings::default();
    (settings.general, settings.rumours) = ("random".into(), false);
    let begin = |seed| CampaignGame::begin(Campaign::read(&text).unwrap(), settings.clone(), None, seed).unwrap();
    let first_march = |seed| {
        let mut game = begin(seed);
        game.take(game.step(galloper_game::campaign::Action::March).unwrap())
    };
    assert!((1..5).any(|seed| first_march(seed) != first_march(0)));

    let first = responses(&Vec::from_iter(begin(0).records()), 3).await;
    for seed in 1..5 {
        assert_eq!(responses(&Vec::from_iter(begin(seed).records()), 3).await, first);
    }
}

#[tokio::test]
async fn nothing_of_his_army_is_on_any_page_but_what_was_reported() {
    let game = CampaignGame::begin(Campaign::named("the-valley").unwrap(), Settings::default(), None, 1).unwrap();
    let records: Vec<String> = game.records().collect();
    let mut opening: Value = serde_json::from_str(&records[0]).unwrap();
    opening["seed"] = json!(2);
    for (path, secret) in [
        ("columns/1/at", json!(8)),
        ("columns/1/order", json!({ "march": 0 })),
        ("columns/0/commander/wounded_until", json!(3)),
        ("regiments/0/is_mauled", json!(true)),
        ("regiments/1/posting", json!({ "lost": "to hunger" })),
        ("diary/0/news", json!(["A secret."])),
        ("diary/0/marches/1/track", json!([10, 8])),
    ] {
        *opening.pointer_mut(&format!("/position/war/armies/1/{path}")).unwrap() = secret;
    }
    assert_eq!(responses(&[opening.to_string()], 0).await, responses(&records, 0).await);
}

#[tokio::test]
async fn a_players_words_stay_text_in_a_campaign() {
    let home = Home::new();
    let app = home.app();
    let text = home
        .words("source the-valley")
        .replace("Kernville", "<b>K")
        .replace("the Federals", "<b>F")
        .replace("5th Ohio", "<b>U");
    upload(&app, "/workshop/open", &[], Some(text.as_bytes())).await;
    post(&app, "/campaigns/my-1", &[]).await;
    for page in [
        "/workshop/1",
        "/workshop/1/edit?part=places",
        "/campaigns/my-1",
        "/games/1",
        "/games/1/army",
        "/games/1/report",
    ] {
        let body = get(&app, page).await.body;
        assert!(body.contains("&lt;b&gt;") && !body.contains("<b>"), "{page}");
    }
}

#[test]
fn the_command_line_lists_checks_and_tries_campaigns() {
    let home = Home::new();
    let listed = home.json("campaign list");
    let kinds: Vec<_> = listed["campaigns"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["chain", "chain", "chain", "map", "map", "map"]);

    home.write("mine.toml", &home.words("source map:ancients:3"));
    assert_eq!(home.json("check mine.toml")["kind"], "campaign");
    let tally = home.json("campaign trial mine.toml --blue rush --red random --campaigns 3 --seed 1");
    assert_eq!(
        tally,
        home.json("campaign trial map:ancients:3 --blue rush --red random --campaigns 3 --seed 1 --field rush")
    );
    let ends = [&tally["wins"]["blue"], &tally["wins"]["red"], &tally["draws"]];
    assert_eq!(ends.map(|count| count.as_u64().unwrap()).iter().sum::<u64>(), 3);
    assert!(home.refusal("campaign trial the-vally").contains("the-valley"));
}
