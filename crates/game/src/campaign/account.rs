//! What a campaign keeps of each battle, so that its chronicle is whole even if the game is removed.

use galloper_model::{Marker, Side};
use serde::{Deserialize, Serialize};

use crate::film::{Frame, Verdict};
use crate::saved::Saved;
use crate::table::Game;
use crate::wording::Tone;

/// An account has no more lines of its story than this.
const LINES: usize = 40;

/// The report of one battle. Its names are part of the saved form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// The campaign's turn.
    pub turn: u16,
    /// The text of its file.
    pub scenario: String,
    pub winner: Option<Side>,
    /// Where it was fought, and how it was decided.
    pub decision: String,
    /// What happened, turn by turn.
    pub story: Vec<String>,
    /// Its turning point, if Galloper did the fighting.
    pub frame: Option<Frame>,
    /// How he deployed, if it was fought at the table.
    pub markers: Vec<Marker>,
    /// That of its own game.
    pub(super) seed: u64,
}

impl Account {
    /// With no game, the player fought it without Galloper.
    pub(super) fn of(game: Option<&Saved>) -> Self {
        match game {
            Some(Saved::Table(game)) => Self::at_the_table(game),
            Some(Saved::Map(game)) => {
                let view = game.view();
                let frames: Vec<&Frame> = view.frames.iter().map(AsRef::as_ref).collect();
                view.verdict
                    .as_ref()
                    .map(|it| Self::on_the_field("It was fought on the map.", &frames, it))
                    .unwrap_or_default()
            }
            None => Self { decision: "It was fought at the table.".into(), ..Self::default() },
        }
    }

    pub(super) fn on_the_field(how: &str, frames: &[&Frame], verdict: &Verdict) -> Self {
        let news = frames.iter().flat_map(|frame| frame.account.iter().map(|news| (frame.turn, news)));
        let told = news.filter(|(_, news)| news.important || news.text.starts_with("Note:"));
        let turning_point = verdict.turning_point.as_ref().and_then(|(turn, _)| frames.get(usize::from(*turn)));
        Self {
            decision: format!("{how} {}", verdict.reason),
            story: story(told.map(|(turn, news)| (turn, news.text.clone())).collect()),
            frame: turning_point.or(frames.last()).map(|frame| (*frame).clone()),
            ..Self::default()
        }
    }

    fn at_the_table(game: &Game) -> Self {
        let Some(debrief) = game.debrief() else { return Self::of(None) };
        let mut told = Vec::new();
        for line in debrief.journal.iter().filter(|line| line.turn > 0) {
            let news = line.told.iter().filter(|it| matches!(it.tone, Tone::News | Tone::New));
            let dispatches = line.remarks.iter().chain(news).filter(|it| !it.text.is_empty());
            told.extend(dispatches.map(|it| (line.turn, format!("{}: {}", it.title, it.text))));
        }
        Self {
            decision: format!("It was fought at the table. Points: {}.", debrief.score.points),
            story: story(told),
            markers: debrief.markers.into(),
            ..Self::default()
        }
    }
}

/// A line for each turn.
fn story(told: Vec<(u16, String)>) -> Vec<String> {
    let line = |turn: &[(u16, String)]| {
        turn.iter().fold(format!("Turn {}.", turn[0].0), |line, (_, text)| format!("{line} {text}"))
    };
    told.chunk_by(|one, next| one.0 == next.0).map(line).take(LINES).collect()
}
