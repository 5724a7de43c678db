//! The pages of the map game. With no scripts each tap fights a turn, and shows the map as that turn ended.

pub(crate) mod result;
mod sheet;
pub(crate) mod start;
pub(crate) mod theatre;

use galloper_game::{MapStage, MapView, Survey};
use maud::{Markup, html};

use super::frame::{At, frame, notice};
use crate::map::Theatre;
use crate::routes::Fields;

/// `from` is the first turn whose scene is wanted, since a script has those before it. `typed` is the form last sent.
pub(crate) fn page(at: At<'_>, view: &MapView<'_>, from: usize, typed: &Fields, warning: Option<&str>) -> Markup {
    let (theatre, scenario) = (Theatre::new(view.field, view.chair), view.field.scenario());
    let mut frames: Vec<_> = view.frames.iter().map(AsRef::as_ref).collect();
    let (latest, from) = (frames.last().copied(), from.min(frames.len()));
    // A script that has yet to watch the last turn is given it under the fog.
    if let Some(fogged) = view.last_under_fog.filter(|_| from > 0 && from + 1 == frames.len()) {
        frames[from] = fogged;
    }
    let plans = html! {
        @for (side, depth) in &view.zones { (theatre.zone(*side, *depth)) }
        @for arrow in view.sheet.iter().filter_map(|brief| brief.draft.as_ref()) { (theatre.arrow(arrow)) }
    };
    let body = html! {
        script type="module" src=(at.base.to("assets/command.js")) {}
        hgroup.brief { h1 { (scenario.title) } p { (super::frame::sentence(&view.opposition)) } }
        div.battle {
            (theatre::stage(&theatre, &frames, from, plans))
            div.desk {
                div #sheet data-stage=(view.stage) data-revision=(view.revision) {
                    (notice(warning))
                    @if let Some(verdict) = &view.verdict { (result::verdict(verdict)) (result::onward(at)) }
                    @else { (sheet::sheet(at, view, typed)) }
                }
                (theatre::account(&frames, from, true))
            }
        }
        div #after {
            (theatre::roll_call(latest))
            @if view.stage == MapStage::Over { (result::debrief(view)) }
        }
        form.bar.transport method="post" action=(at.to("")) {
            input type="hidden" name="revision" value=(view.revision);
            @if view.stage != MapStage::Over { button.main.unscripted name="code" value="fight" { "Fight turn " (view.turn + 1) } }
            (theatre::transport(scenario.turns))
        }
    };
    frame(at.base, &scenario.title, html! { a href="#key" { "Key" } a href=(at.to("/report")) { "Report" } }, body)
}

/// The answer to a drag that is still under the finger.
pub(crate) fn survey(view: &MapView<'_>, survey: &Result<Survey, String>) -> Markup {
    html! {
        @match survey {
            Ok(survey) => { p { (survey.words) } svg { (Theatre::new(view.field, view.chair).arrow(&survey.arrow)) } },
            Err(why) => p { (super::frame::sentence(why)) "." },
        }
    }
}
