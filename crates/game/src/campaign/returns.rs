//! How a battle came out, in all that a campaign takes from it.

use galloper_field::{Battle, Status};
use galloper_model::{Scenario, Sector, Side, State, UnitId};
use strum::{Display, EnumString};

use crate::film::{Ending, Frame};
use crate::map::MapGame;
use crate::saved::Saved;
use crate::table::Game;

/// On the map, a side's main effort is wherever most of its units are after so many turns.
const COMMITTED: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    Fit,
    Mauled,
    Lost,
}

/// The player may change any of it before it is taken in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returns {
    pub winner: Option<Side>,
    /// For blue's roster and red's, in the order of the battle's scenario.
    pub fates: [Vec<Fate>; 2],
    /// Where the player's army struck.
    pub(super) main_effort: Option<(Side, Sector)>,
}

impl Fate {
    pub const ALL: [Self; 3] = [Self::Fit, Self::Mauled, Self::Lost];
}

impl Returns {
    /// A draw in which nobody was hurt, for the player to fill in.
    pub fn blank(scenario: &Scenario) -> Self {
        let fates = Side::BOTH.map(|side| vec![Fate::Fit; scenario.army(side).roster().len()]);
        Self { winner: None, fates, main_effort: None }
    }

    /// Those of a game, once it is over. At the table they are only as good as the player's reports.
    pub fn of(game: &Saved) -> Option<Self> {
        match game {
            Saved::Table(game) => Self::at_the_table(game),
            Saved::Map(game) => Self::on_the_map(game),
        }
    }

    /// A unit is mauled if it is routing or spent, or has taken over half the hits that would rout it.
    pub(super) fn of_the_field(battle: &Battle<'_>) -> Self {
        let scenario = battle.field().scenario();
        let fates = Side::BOTH.map(|side| {
            let units = battle.blocks(side).iter().zip(scenario.army(side).roster());
            let fates = units.map(|(block, unit)| match block.status {
                Status::Destroyed => Fate::Lost,
                Status::Spent => Fate::Mauled,
                _ if 2 * u16::from(block.losses) > scenario.warfare().type_of(unit).stamina.into() => Fate::Mauled,
                _ => Fate::Fit,
            });
            fates.collect()
        });
        Self { winner: battle.score().winner, fates, main_effort: None }
    }

    fn on_the_map(game: &MapGame) -> Option<Self> {
        let view = game.present();
        let winner = view.verdict.as_ref()?.winner;
        let sector =
            game.frame(COMMITTED.min(view.turn)).and_then(|it| weight_of(view.field.scenario(), &it, view.chair));
        Some(Self { winner, main_effort: sector.map(|it| (view.chair, it)), ..Self::of_the_field(&game.at_hand().0) })
    }

    fn at_the_table(game: &Game) -> Option<Self> {
        let winner = game.debrief()?.score.winner;
        let view = game.view();
        let fates = Side::BOTH.map(|side| {
            let units = (0..).map(UnitId).take(view.scenario.army(side).roster().len());
            let fates = units.map(|unit| match game.reported_state(side, unit) {
                State::Fresh => Fate::Fit,
                State::Worn | State::Broken => Fate::Mauled,
                State::Gone => Fate::Lost,
            });
            fates.collect()
        });
        Some(Self { winner, fates, main_effort: game.main_effort().map(|sector| (view.side, sector)) })
    }
}

/// The sector that has more than half of a side's units.
fn weight_of(scenario: &Scenario, frame: &Frame, side: Side) -> Option<Sector> {
    let units = || frame.units.iter().filter(|unit| unit.side == side && unit.ending == Ending::Stands);
    let within = |sector: &Sector| units().filter(|unit| scenario.sector_of(side, unit.pose.at) == *sector).count();
    Sector::ALL.into_iter().find(|sector| 2 * within(sector) > units().count())
}
