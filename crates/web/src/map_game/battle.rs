//! The page that a map game is played on. With no scripts each tap fights a turn, and shows the map as that turn ended.

use galloper_game::{MapGame, MapStage, MapView, Survey};
use maud::{Markup, html};

use super::{order_sheet, result, theatre};
use crate::drawing::Theatre;
use crate::shell::form::Fields;
use crate::shell::frame::frame;
use crate::shell::links::GameLinks;
use crate::shell::parts::notice;
use crate::shell::words::sentence;

/// The page has the account of so many turns. The rest of the past is sent when it is asked for.
const TURNS_TOLD: u16 = 20;

/// What came of the form that a page answers.
#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    Done,
    Refused(&'a str),
    /// It was sent from an earlier page.
    Stale,
}

/// A script says `from` which turn it has yet to see. `typed` is the form last sent.
pub(super) fn battle(
    at: GameLinks<'_>,
    game: &MapGame,
    from: Option<u16>,
    typed: &Fields,
    answer: Answer<'_>,
) -> Markup {
    let view = &game.present();
    let theatre = Theatre::new(view.field, view.chair);
    let scenario = view.field.scenario();
    // One tap makes two scenes at most: the deployment and the first turn.
    let first_shown = from.unwrap_or(view.turn).max(view.turn.saturating_sub(1));
    let first_told = from.unwrap_or(0).max(view.turn.saturating_sub(TURNS_TOLD));
    let earlier: Vec<_> = (first_told.saturating_sub(1)..view.turn).filter_map(|turn| game.frame(turn)).collect();
    // A script that has yet to watch the last turn is given it under the fog.
    let fogged =
        from.filter(|from| view.stage == MapStage::Over && *from == view.turn).and_then(|it| game.frame_under_fog(it));
    let latest = view.frames.last().map(AsRef::as_ref);
    let frames: Vec<_> = earlier.iter().chain(fogged.as_ref().or(latest)).collect();
    let warning = match answer {
        Answer::Done => None,
        Answer::Refused(why) => Some(why),
        Answer::Stale => {
            Some("That was done on an earlier page, so it changed nothing. This is where the battle stands.")
        }
    };
    let plans = html! {
        @for (side, depth) in &view.zones { (theatre.zone(*side, *depth)) }
        @for arrow in view.sheet.iter().filter_map(|brief| brief.draft.as_ref()) { (theatre.arrow(arrow)) }
    };
    let body = html! {
        script type="module" src=(at.base.to("assets/command.js")) {}
        hgroup.brief { h1 { (scenario.title) } p { (sentence(&view.opposition)) } }
        div.battle {
            (theatre::stage(&theatre, &frames, first_shown, plans))
            div #desk .desk {
                p.score { (view.score) }
                div #sheet data-stage=(view.stage) data-revision=(view.revision) data-stale[matches!(answer, Answer::Stale)] {
                    (notice(warning))
                    @if let Some(verdict) = &view.verdict { @if scenario.campaign.is_some() { p { a.button href=(at.to("/campaign")) { strong { "Back to the campaign" } } } }
                        (result::verdict(verdict))
                        (result::onward(at, scenario)) (order_sheet::note(at, view)) }
                    @else { (order_sheet::sheet(at, view, typed)) }
                }
                h2 { "The account" }
                label.tick.scripted { input #heed type="checkbox" checked; "Pause at important news" }
                (theatre::account(view.field, &frames, first_told))
                @if first_told > 0 { p { a.button href=(at.to("/account")) { "The whole account" } } }
            }
        }
        div #after { (theatre::roll_call(scenario, latest)) }
        form.bar.transport method="post" action=(at.to("")) {
            input type="hidden" name="revision" value=(view.revision);
            @if view.stage != MapStage::Over { button.main.unscripted name="code" value="fight" { "Fight turn " (view.turn + 1) } }
            (theatre::transport(scenario.turns))
        }
    };
    frame(at.base, &scenario.title, html! { a href="#key" { "Key" } a href=(at.to("/report")) { "Report" } }, body)
}

/// The answer to a drag that is still under the finger.
pub(super) fn preview(view: &MapView<'_>, survey: &Result<Survey, String>) -> Markup {
    html! {
        @match survey {
            Ok(survey) => { p { (survey.words) } svg { (Theatre::new(view.field, view.chair).arrow(&survey.arrow)) } },
            Err(why) => p { (sentence(why)) "." },
        }
    }
}
