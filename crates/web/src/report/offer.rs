//! Offering a battle report, or a chronicle.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::{Saved, Stored};
use galloper_generals::Question;
use maud::{Markup, html};

use super::passages::BattleReport;
use super::{chronicle, map_game, table_game};
use crate::shell::form::{Fields, field};
use crate::shell::frame::frame;
use crate::shell::links::GameLinks;
use crate::shell::parts::notice;
use crate::shell::reply::{Reply, download, page, refusal};
use crate::shell::trouble::Trouble;
use crate::storage::site::Shared;
use crate::storage::store::Store;

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(offer(GameLinks { base: &site.base, id }, &site.open(id).await?, "", None))
}

pub(super) async fn save<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let foreword = field(&fields, "foreword").replace("\r\n", "\n");
    let game = site.open(id).await?;
    if foreword.chars().count() > Question::TEXT_LIMIT {
        let why = "Your own words are past the limit of 5,000 characters.";
        return refusal(offer(GameLinks { base: &site.base, id }, &game, &foreword, Some(why)));
    }
    let report = write(&game, &foreword);
    match field(&fields, "as") {
        "markdown" => {
            download(&report.title, ("zip", "application/zip"), report.markdown_with_maps().map_err(Trouble::refused)?)
        }
        _ => download(&report.title, ("html", "text/html; charset=utf-8"), report.html()),
    }
}

fn write(game: &Stored, foreword: &str) -> BattleReport {
    let caption = game.caption();
    let mut report = BattleReport::new(caption.title);
    report.say("", &format!("{}.", caption.progress));
    report.quote(foreword);
    match game {
        Stored::Battle(Saved::Table(game)) => table_game::write(&mut report, game),
        Stored::Battle(Saved::Map(game)) => map_game::write(&mut report, &game.view()),
        Stored::Campaign(game) => chronicle::write(&mut report, game),
    }
    report
}

/// A chronicle is there to be read, too.
fn offer(at: GameLinks<'_>, game: &Stored, foreword: &str, fault: Option<&str>) -> Markup {
    let report = write(game, "");
    let saving = html! {
        form method="post" action=(at.to("/report")) {
            label.question.long {
                span { "Your own words, to go at the top" }
                textarea name="foreword" rows="6" maxlength=(Question::TEXT_LIMIT) { (foreword) }
            }
            div.row {
                button.main name="as" value="html" { "Save as a web page" }
                button name="as" value="markdown" { "Save as Markdown, with its maps" }
                a.button href=(at.to("")) { "Back" }
            }
        }
    };
    if let Stored::Campaign(_) = game {
        let body = html! {
            (notice(fault))
            details.narrow open[fault.is_some()] { summary { "Save it for a blog" } (saving) }
            (report.article())
        };
        return frame(at.base, "The chronicle", html! { a href=(at.to("")) { "Campaign" } }, body);
    }
    let body = html! {
        section.narrow {
            hgroup { h1 { "A battle report" } p { (report.title) } }
            (notice(fault))
            p {
                "It has the account turn by turn, with maps and your notes"
                @if report.is_final { ", and the debrief." } @else { ". The game isn't over, so it holds only what you know." }
            }
            (saving)
        }
    };
    frame(at.base, "A battle report", html! {}, body)
}
