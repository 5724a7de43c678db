//! The report of a map game.

use galloper_game::{MapView, Verdict};

use super::{Block, Report, is_mapped, worked};
use crate::map::Theatre;
use crate::pages::map_game::theatre::hour;

pub(super) fn write(report: &mut Report, view: &MapView<'_>) {
    let theatre = Theatre::new(view.field, view.chair);
    report.say("", &view.field.scenario().briefing);
    for (nth, frame) in view.frames.iter().enumerate() {
        report.blocks.push(Block::Heading(hour(frame)));
        report.list(frame.account.iter().map(|news| news.text.clone()));
        if is_mapped(nth, view.frames.len()) {
            report
                .blocks
                .push(Block::Map { caption: format!("{}, as it ended.", hour(frame)), drawing: theatre.still(frame) });
        }
    }
    if let Some(verdict) = &view.verdict {
        close(report, view, verdict);
    }
}

fn close(report: &mut Report, view: &MapView<'_>, verdict: &Verdict) {
    report.is_final = true;
    report.blocks.push(Block::Heading("The debrief".into()));
    report.say(&verdict.headline, &verdict.reason);
    if let Some((turn, words)) = &verdict.turning_point {
        report.say(&format!("The turning point: turn {turn}"), words);
    }
    for (heading, details) in [("Objectives", &verdict.objectives), ("Losses", &verdict.losses)] {
        report.blocks.push(Block::Subheading(heading.into()));
        report.details(details);
    }
    for (frame, working) in view.frames.iter().zip(&view.working).filter(|(_, working)| !working.is_empty()) {
        report.blocks.push(Block::Subheading(format!("{}: the working", hour(frame))));
        report.list(
            working
                .iter()
                .map(|(side, working)| format!("For {}: {}", view.field.scenario().army(*side).name, worked(working))),
        );
    }
    report.say("", &format!("{} The seed of this game was {}.", view.credits.join(" "), view.seed.unwrap_or_default()));
}
