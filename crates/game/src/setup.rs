//! What a game is played with, checked and ready to begin.

use galloper_generals::{Couriers, General, Method, Pack, Question};
use galloper_model::{Scenario, Side};
use galloper_source::Faults;

use crate::couriers::Appointments;
use crate::journal::{self, FORMAT, Opening};
use crate::prompt::word;
use crate::settings::Settings;
use crate::state::Position;
use crate::terms::Terms;
use crate::{Game, Input, Prompt, Stop};

/// The pack that stands in where there is no general.
const NO_GENERAL: &str = "title = \"Umpire\"";

#[derive(Clone, Debug)]
pub struct Setup {
    scenario: Scenario,
    general: General,
    couriers: Couriers,
    scenario_text: String,
    pack_text: String,
    couriers_text: String,
    umpire_only: bool,
}

/// Why a file can't be played with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    #[error(transparent)]
    Faults(#[from] Faults),
    #[error("that pack is for couriers, and is not a general")]
    NotAGeneral,
    #[error("that pack is not for couriers: its method must be \"couriers\"")]
    NotForCouriers,
    #[error("it names a general that this Galloper doesn't have")]
    NoSuchGeneral,
}

impl Setup {
    /// From the texts of a scenario file and a general's pack file.
    pub fn new(scenario: &str, pack: &str) -> Result<Self, Unfit> {
        if Pack::read(pack)?.method == Some(Method::Couriers) {
            return Err(Unfit::NotAGeneral);
        }
        Ok(Self {
            scenario: Scenario::read(scenario)?,
            general: General::new(pack, shipped(Pack::HOUSE))?,
            couriers: Couriers::new(shipped(Pack::COURIERS))?,
            scenario_text: scenario.into(),
            pack_text: pack.into(),
            couriers_text: shipped(Pack::COURIERS).into(),
            umpire_only: false,
        })
    }

    /// With both sides the player's, and Galloper as umpire only.
    pub fn umpire_only(scenario: &str) -> Result<Self, Unfit> {
        Ok(Self { umpire_only: true, ..Self::new(scenario, NO_GENERAL)? })
    }

    /// With the player's own copy of the `couriers` pack.
    pub fn with_couriers(self, pack: &str) -> Result<Self, Unfit> {
        if Pack::read(pack)?.method != Some(Method::Couriers) {
            return Err(Unfit::NotForCouriers);
        }
        Ok(Self { couriers: Couriers::new(pack)?, couriers_text: pack.into(), ..self })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The settings offered to a player who takes `side`.
    pub fn questions(&self, side: Side) -> Vec<Question> {
        Settings::questions(&self.scenario, self.opponent(), side)
    }

    /// A new game, with `input` answering the [questions](Self::questions).
    pub fn begin(&self, side: Side, input: &Input, seed: u64) -> Result<Game, Stop> {
        let answers = Prompt::new("Settings", "Start").asking(self.questions(side)).answers(input)?;
        let settings = Settings::read(&answers, &self.scenario, self.opponent(), side);
        let terms = Terms {
            scenario: self.scenario.clone(),
            general: self.general.clone(),
            couriers: self.couriers.clone(),
            settings,
        };
        let mut position = Position::new(&self.scenario);
        let chosen = |whose| word(&answers, if whose == side { "my_commanders" } else { "his_commanders" });
        position.known.appointments = Appointments::new(&terms, chosen);
        let opening = Opening {
            format: FORMAT,
            scenario: self.scenario_text.clone(),
            pack: self.pack_text.clone(),
            house: shipped(Pack::HOUSE).into(),
            couriers: self.couriers_text.clone(),
            seed,
            settings: terms.settings.clone(),
            position: journal::to_tree(&position),
        };
        Ok(Game::new(terms, opening, position))
    }

    fn opponent(&self) -> Option<&General> {
        (!self.umpire_only).then_some(&self.general)
    }
}

pub(crate) fn shipped(pack: &str) -> &'static str {
    Pack::shipped(pack).expect("the house and couriers packs are shipped")
}
