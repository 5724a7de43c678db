//! The workshop: starting a work, and changing it. A change carries the revision of the page that it was made on.

use axum::Form;
use axum::extract::{Path, Query, Request, State};
use galloper_model::{Period, Point};
use galloper_readers::ArmyList;
use galloper_source::FILE_LIMIT;
use galloper_workshop::{Kind, Part, Refusal, Stroke, Work};
use maud::Markup;

use super::upload::Upload;
use super::{Fields, Reply, Shared, WORKSHOP_LIMIT, download, field, page, redirect, refusal};
use crate::library::Kept;
use crate::pages::workshop::{self as pages, editor};
use crate::site::{Site, Trouble};
use crate::{Store, StoreError};

/// A generated field has a number below this.
const FIELDS: u64 = 100_000;
const STALE: &str =
    "it has been changed on another page since this one was opened. Do it again to go ahead all the same";

pub(super) async fn library<S: Store>(State(site): Shared<S>) -> Reply {
    page(pages::library::library(&site.base, &site.shelf().await?, None))
}

pub(super) async fn start<S: Store>(State(site): Shared<S>, Form(fields): Form<Fields>) -> Reply {
    let work = match field(&fields, "from") {
        "dice" => diced(&fields, (site.seed)()).and_then(|army| Work::of_army(&army)),
        from => Ok(Work::start(from, (site.seed)() % FIELDS).ok_or_else(|| Trouble::not_found("starting point"))?),
    };
    begin(&site, work).await
}

pub(super) async fn import<S: Store>(State(site): Shared<S>, request: Request) -> Reply {
    let upload = Upload::read(request, FILE_LIMIT, WORKSHOP_LIMIT).await?;
    begin(&site, upload.file.ok_or("choose a file first".into()).and_then(|(_, file)| Work::import(&file))).await
}

async fn begin<S: Store>(site: &Site<S>, work: Result<Work, Refusal>) -> Reply {
    match work {
        Ok(work) => redirect(&site.base.work(site.shelve(&work).await?, "")),
        Err(why) => refusal(pages::library::library(&site.base, &site.shelf().await?, Some(&why))),
    }
}

fn diced(fields: &Fields, seed: u64) -> Result<ArmyList, Refusal> {
    let units = field(fields, "units").trim().parse().ok().filter(|units| (1..=1000).contains(units));
    let period: Period = field(fields, "period").parse().unwrap_or_default();
    Ok(ArmyList::diced(period, units.ok_or("an army has from 1 to 1,000 units")?, seed))
}

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Query(fields): Query<Fields>) -> Reply {
    page(overview(&site, &site.kept(id).await?, &fields, None).await?)
}

async fn overview<S: Store>(
    site: &Site<S>,
    kept: &Kept,
    typed: &Fields,
    why: Option<&Refusal>,
) -> Result<Markup, Trouble> {
    pages::overview(&site.base, kept, &site.shelf().await?, typed, why).map_err(Trouble::refused)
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
    let (typed, base) = (|name| field(&fields, name), &site.base);
    if typed("do") == "remove" {
        site.store.discard(id).await?;
        return redirect(&base.to("workshop"));
    }
    let (kept, mut onward) = (site.kept(id).await?, base.work(id, ""));
    let changed = match typed("do") {
        "copy" => return begin(&site, kept.work.copy()).await,
        "undo" => kept.work.undone().ok_or("there is nothing to undo".into()),
        "add-table" => {
            let shape = typed("shape").parse().map_err(|_| Trouble::not_found("shape of table"))?;
            kept.work.with_table(typed("title"), shape).map(|(work, name)| {
                onward = editor::link(base, id, &Part::Table(name));
                work
            })
        }
        "remove-table" => kept.work.without_table(typed("table")),
        "enlist" => {
            let side = typed("side").parse().map_err(|_| Trouble::not_found("side"))?;
            let army = site.kept(typed("army").parse().map_err(|_| Trouble::not_found("army"))?).await?.work.army();
            army.and_then(|army| kept.work.with_army(side, &army))
        }
        _ => stroke(&kept.work, &fields).inspect(|_| onward += &editor::query([("tool", typed("tool"))])),
    };
    match store(&site, &kept, &fields, changed).await {
        Ok(()) => redirect(&onward),
        Err(why) => refusal(overview(&site, &site.kept(id).await?, &fields, Some(&why)).await?),
    }
}

fn stroke(work: &Work, fields: &Fields) -> Result<Work, Refusal> {
    let points = field(fields, "points").replace(", ", ",");
    let points: Vec<Point> = points.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    work.drawn_on(&Stroke { tool: field(fields, "tool").parse()?, points: &points, name: field(fields, "name") })
}

pub(super) async fn edit<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Query(query): Query<Fields>) -> Reply {
    let (kept, part) = (site.kept(id).await?, part(&query)?);
    let form = kept.work.form(&part, None).ok_or_else(|| Trouble::not_found("part"))?;
    page(editor::editor(&site.base, &kept, &part, &form, Ok(&kept.work), None))
}

/// Saves a form or, for any other of its buttons, shows it again with its rows rearranged and its odds redrawn.
pub(super) async fn save<S: Store>(
    State(site): Shared<S>,
    Path(id): Path<i64>,
    Query(query): Query<Fields>,
    Form(mut fields): Form<Fields>,
) -> Reply {
    let (kept, part, command) = (site.kept(id).await?, part(&query)?, fields.remove("do").unwrap_or_default());
    let mut form = kept.work.form(&part, Some(&fields)).ok_or_else(|| Trouble::not_found("part"))?;
    form.rearrange(&command);
    let draft = kept.work.filled(&part, &form.fields);
    if command != "save" {
        return page(editor::editor(&site.base, &kept, &part, &form, draft.as_ref(), None));
    }
    match store(&site, &kept, &fields, draft.clone()).await {
        Ok(()) => redirect(&site.base.work(id, "")),
        Err(why) => {
            // They have now been warned, so a second tap on "Save" is meant.
            form.fields.remove("revision");
            refusal(editor::editor(&site.base, &kept, &part, &form, draft.as_ref(), Some(&why)))
        }
    }
}

fn part(query: &Fields) -> Result<Part, Trouble> {
    field(query, "part").parse().map_err(|()| Trouble::not_found("part"))
}

async fn store<S: Store>(
    site: &Site<S>,
    kept: &Kept,
    typed: &Fields,
    changed: Result<Work, Refusal>,
) -> Result<(), Refusal> {
    // A second tap on "Save" finds nothing left to change.
    if changed.as_ref().is_ok_and(|changed| changed.text() == kept.work.text()) {
        return Ok(());
    } else if field(typed, "revision") != kept.revision.to_string() {
        return Err(STALE.into());
    }
    site.replace(kept, &changed?).await.map_err(|error| match error {
        StoreError::Stale => STALE.into(),
        error => error.to_string().into(),
    })
}
