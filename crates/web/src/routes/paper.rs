//! What leaves the screen: play sheets and rosters to print, and battle reports for a blog.

use axum::Form;
use axum::extract::{Path, State};
use galloper_generals::Question;

use super::{Fields, Reply, Shared, download, field, page, refusal};
use crate::Store;
use crate::pages::frame::At;
use crate::pages::{play_sheet, report as offer, roster};
use crate::report::Report;
use crate::site::Trouble;

pub(super) async fn pack<S: Store>(State(site): Shared<S>, Path(name): Path<String>) -> Reply {
    page(play_sheet::play_sheet(&site.base, &name, &site.read_pack(&name).await?))
}

pub(super) async fn scenario<S: Store>(State(site): Shared<S>, Path(name): Path<String>) -> Reply {
    page(roster::scenario_sheet(&site.base, &name, &site.scenario(&name).await?.1))
}

pub(super) async fn offer_report<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(offer::offer(At { base: &site.base, id }, &Report::of(&site.open(id).await?, ""), "", None))
}

pub(super) async fn report<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let foreword = field(&fields, "foreword").replace("\r\n", "\n");
    let report = Report::of(&site.open(id).await?, &foreword);
    if foreword.chars().count() > Question::TEXT_LIMIT {
        let why = "Your own words are past the limit of 5,000 characters.";
        return refusal(offer::offer(At { base: &site.base, id }, &report, &foreword, Some(why)));
    }
    match field(&fields, "as") {
        "markdown" => {
            download(&report.title, ("zip", "application/zip"), report.markdown_with_maps().map_err(Trouble::refused)?)
        }
        _ => download(&report.title, ("html", "text/html; charset=utf-8"), report.html()),
    }
}
