//! The debrief: the result, his whole plan, and the working of every decision.

use galloper_game::{Debrief, Picture, View};
use maud::{Markup, html};

use super::dispatch::{details, working};
use super::frame::{game_frame, tap};
use super::journal::turns;
use super::lesson::lesson;
use super::units::replay;
use crate::drawing::{self, Overlay};
use crate::hindsight::hindsight;
use crate::shell::briefing::missions;
use crate::shell::links::GameLinks;
use crate::shell::parts::notice;

pub(super) fn debrief(
    at: GameLinks<'_>,
    view: &View<'_>,
    debrief: &Debrief<'_>,
    pictures: &[Picture],
    warning: Option<&str>,
) -> Markup {
    let score = &debrief.score;
    let (before, battle) = debrief.journal.split_at(debrief.journal.partition_point(|line| line.turn == 0));
    let body = html! {
        (notice(warning))
        (lesson(view))
        div.spread {
            div {
                h2 { "Points: " (score.points) }
                @if debrief.missions.is_empty() { p.faint { "A major objective counts two, and a minor one counts one." } }
                (missions(&debrief.missions))
                (details(&view.objectives))
                @if view.pack.is_some() {
                    h2 { "His plan" }
                    @if debrief.markers.is_empty() { p { "The game ended before he had made one." } }
                }
                @for line in before { (working(line)) }
            }
            div {
                figure.chart {
                    (drawing::draw(view.scenario, view.side, &Overlay { markers: debrief.markers, sectors: true, ..Overlay::default() }))
                    @if view.pack.is_some() { figcaption { "How he really deployed, and where he first sent each part of his army." } }
                }
                @if !view.plan.is_empty() { h2 { "Your plan, as it last stood" } (details(&view.plan)) }
                h2 { "Your own hand" }
                ul {
                    @for line in debrief.journal.iter().filter(|line| !line.advances) {
                        @for remark in line.remarks.iter().filter(|it| !it.text.is_empty()) { li { "Turn " (line.turn) ". " (remark.title) ": " (remark.text) } }
                    }
                    @for undo in &debrief.undos { li { "You went back to turn " (undo.turn) " after seeing something of his, undoing “" (undo.meaning) "”." } }
                    @if debrief.overrules.is_empty() && debrief.undos.is_empty() { li { "You never overruled him, or undid anything that he had shown you." } }
                }
            }
        }
        (hindsight(view.scenario, view.side, "How he saw it", debrief.journal.iter().flat_map(|line| line.working.iter().map(|it| (line.turn, *it)))))
        (replay(at, view, pictures))
        section.narrow {
            h2 { "The battle, with all its working" }
            (turns(battle, |_| false))
            p.faint { @if let Some(pack) = view.pack { (pack.credit) } " The seed of this game was " (debrief.seed) "." }
            div.row {
                @for button in &view.controls.own { (tap(button)) }
                a.button href=(at.to("/report")) { "Write a battle report" }
                a.button href=(at.to("/export")) download { "Download a backup" }
                @if view.scenario.campaign.is_none() { a.button.main href=(at.base.to("")) { "Fight another" } }
            }
        }
        @if view.scenario.campaign.is_some() { div.bar { a.button.main href=(at.to("/campaign")) { "Back to the campaign" } } }
    };
    game_frame(at, view, &score.verdict, body)
}
