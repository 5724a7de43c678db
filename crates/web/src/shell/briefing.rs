//! The missions, the armies and the sheet for laying out the table, as many pages show them.

use galloper_game::{Briefing, Detail, Dispatch};
use galloper_model::{Scenario, Side};
use maud::{Markup, html};

use super::words::{sentence, types};

pub(crate) fn details(details: &[Detail]) -> Markup {
    html! {
        @if !details.is_empty() {
            dl.particulars { @for detail in details { div { dt { (detail.label) } dd { (detail.text) } } } }
        }
    }
}

pub(crate) fn missions(missions: &[Dispatch]) -> Markup {
    html! {
        @for mission in missions {
            article.dispatch.news.mission {
                h3 { (mission.title) }
                @if !mission.text.is_empty() { p { (mission.text) } }
                (details(&mission.details))
            }
        }
    }
}

/// Each army's troops by type, with those of the player's `side` first.
pub(crate) fn armies(scenario: &Scenario, side: Side) -> Markup {
    html! {
        dl.particulars {
            @for side in [side, side.other()] {
                div { dt.(side) { (sentence(&scenario.army(side).name)) } dd { (types(scenario, &scenario.army(side).roster())) } }
            }
        }
    }
}

pub(crate) fn set_up_sheet(briefing: Briefing<'_>) -> Markup {
    html! {
        p { (briefing.measures()) }
        (details(&briefing.ground()))
    }
}
