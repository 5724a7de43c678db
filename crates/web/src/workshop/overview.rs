//! A work's own page, and whatever is done to the work from it.

use axum::Form;
use axum::extract::{Path, Query, State};

use galloper_workshop::{Kind, Part, Refusal, Stroke, Work};
use maud::{Markup, html};

use super::parts::{change_form, faults, undo, workshop_frame};
use super::{campaign, change, drawing_board, editor, library, pack, period, roster, ruleset, sketching};
use crate::shell::form::{Fields, field};
use crate::shell::links::Base;
use crate::shell::reply::{Reply, download, page, redirect, refusal};
use crate::shell::trouble::Trouble;
use crate::storage::library::{Kept, Shelf};
use crate::storage::site::{Shared, Site};
use crate::storage::store::Store;

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Query(fields): Query<Fields>) -> Reply {
    page(current(&site, &site.kept(id).await?, &fields, None).await?)
}

async fn current<S: Store>(
    site: &Site<S>,
    kept: &Kept,
    typed: &Fields,
    why: Option<&Refusal>,
) -> Result<Markup, Trouble> {
    overview(&site.base, kept, &site.shelf().await?, typed, why).map_err(Trouble::refused)
}

pub(super) async fn export<S: Store>(
    State(site): Shared<S>,
    Path(id): Path<i64>,
    Query(fields): Query<Fields>,
) -> Reply {
    let Kept { work, .. } = site.kept(id).await?;
    match work.kind() {
        Kind::Army if fields.contains_key("csv") => {
            download(work.title(), ("csv", "text/csv; charset=utf-8"), work.army().map_err(Trouble::refused)?.to_csv())
        }
        _ => download(work.title(), ("toml", "application/toml"), work.text().to_owned()),
    }
}

/// Whatever is done to a work from its own page.
pub(super) async fn act<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let typed = |name| field(&fields, name);
    let base = &site.base;
    if typed("do") == "remove" {
        site.store.discard(id).await?;
        return redirect(&base.to("workshop"));
    }
    let kept = site.kept(id).await?;
    let mut onward = base.work(id, "");
    let changed = match typed("do") {
        "copy" => return library::begin(&site, kept.work.copy()).await,
        "undo" => kept.work.undone().ok_or("there is nothing to undo".into()),
        "add-table" => {
            let shape = typed("shape").parse().map_err(|_| Trouble::not_found("shape of table"))?;
            let added = kept.work.with_table(typed("title"), shape);
            if let Ok((_, name)) = &added {
                onward = editor::link(base, id, &Part::Table(name.clone()));
            }
            added.map(|(work, _)| work)
        }
        "remove-table" => kept.work.without_table(typed("table")),
        "enlist" => {
            let side = typed("side").parse().map_err(|_| Trouble::not_found("side"))?;
            let army = site.kept(typed("army").parse().map_err(|_| Trouble::not_found("army"))?).await?.work.army();
            army.and_then(|army| kept.work.with_army(side, &army))
        }
        "period" => {
            let period = site.own_period(typed("period")).await?.ok_or_else(|| Trouble::not_found("period"))?;
            kept.work.with_period(&period)
        }
        _ => {
            onward += &editor::query([("tool", typed("tool"))]);
            stroke(&kept.work, &fields)
        }
    };
    match change::store(&site, &kept, &fields, changed).await {
        Ok(()) => redirect(&onward),
        Err(why) => refusal(current(&site, &site.kept(id).await?, &fields, Some(&why)).await?),
    }
}

fn stroke(work: &Work, fields: &Fields) -> Result<Work, Refusal> {
    let (points, tool, name) = (sketching::points(fields)?, field(fields, "tool"), field(fields, "name"));
    match work.kind() {
        Kind::Campaign => work.charted(tool.parse().map_err(|_| "there is no such tool")?, &points, name),
        _ => work.drawn_on(&Stroke { tool: tool.parse()?, points: &points, name }),
    }
}

/// `typed` is the form last sent from it, and `why` is why that was refused.
fn overview(base: &Base, kept: &Kept, shelf: &Shelf, typed: &Fields, why: Option<&Refusal>) -> Result<Markup, Refusal> {
    let work = &kept.work;
    let body = match work.kind() {
        Kind::Scenario => drawing_board::drawing_board(base, kept, &work.scenario()?, shelf, typed, why),
        Kind::Campaign => campaign::campaign(base, kept, &work.campaign()?, shelf, typed, why),
        Kind::Army => html! {
            (faults("Nothing was changed", why))
            p { "To fight with it, open a map in the workshop and give it to a side." }
            (roster::army(&work.army()?))
            div.bar {
                (undo(base, kept))
                a.button href=(base.work(kept.id, "/export?csv")) download { "As a spreadsheet" }
                a.button.main href=(editor::link(base, kept.id, &Part::About)) { "Edit" }
            }
        },
        Kind::Collection => html! {
            p { "Tonight's battle is made for the newest collection in the workshop, and your last choices are kept with it." }
            div.bar { a.button.main href=(base.to("collection")) { "Edit" } }
        },
        Kind::Ruleset => html! {
            (faults("Nothing was changed", why))
            p { "A table game starts with your newest rules. This is what he has understood of these. If it isn't how your games go, change your answers." }
            (ruleset::understood(&work.rulebook()?))
            div.bar {
                (undo(base, kept))
                a.button href=(editor::link(base, kept.id, &Part::About)) { "Change my answers" }
                a.button.main href=(base.to("")) { "Fight a battle" }
            }
        },
        Kind::Period => html! {
            (faults("Nothing was changed", why))
            p { "To fight in it, choose it under “My own table”, or open a map in the workshop." }
            (period::period(&work.period()?))
            div.bar { (undo(base, kept)) a.button.main href=(editor::link(base, kept.id, &Part::About)) { "Edit" } }
        },
        _ => html! { (faults("Nothing was changed", why)) (pack::pack(base, kept, &work.pack()?, typed)) },
    };
    Ok(workshop_frame(base, work.title(), html! { hgroup { h1 { (work.title()) } } (body) (keeping(base, kept)) }))
}

fn keeping(base: &Base, kept: &Kept) -> Markup {
    html! {
        details {
            summary { "Export, copy or remove it" }
            p { "A game keeps its own copy of everything that it began with, so nothing done here changes one." }
            div.row {
                a.button href=(base.work(kept.id, "/export")) download { "Export as one file" }
                (change_form(base, kept, "copy", html! { button { "Make a copy" } }))
            }
            details {
                summary { "Remove it" }
                (change_form(base, kept, "remove", html! { button.danger { "Remove it for good" } }))
            }
        }
    }
}
