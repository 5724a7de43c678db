//! What a game is played with: a scenario, a general, and the player's settings.

use galloper_generals::{General, Habits, Pack, Question, Reports, Rules, Situation};
use galloper_model::{Army, Force, Scenario, Side};
use galloper_source::Faults;
use galloper_tables::Facts;
use serde::{Deserialize, Serialize};

use crate::journal::{FORMAT, Opening};
use crate::prompt::word;
use crate::state::Position;
use crate::{Game, Input, Prompt, Stop};

const AT_THE_TABLE: &str = "At the table";
const THE_GENERAL: &str = "The general";

/// A scenario and a general, checked and ready to begin a game.
#[derive(Clone, Debug)]
pub struct Setup {
    scenario: Scenario,
    general: General,
    scenario_text: String,
    pack_text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The player's.
    pub side: Side,
    pub blinds: bool,
    /// His commands act one at a time, and not all at one tap.
    pub chits: bool,
    pub command_points: bool,
    pub open_book: bool,
    pub real_dice: bool,
    /// The length of a foot move in the player's rules, and its unit.
    pub foot_move: Option<(u16, String)>,
    pub rules: Rules,
}

/// All that is fixed about a game and is no secret.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub scenario: Scenario,
    pub general: General,
    pub settings: Settings,
}

impl Setup {
    /// From the texts of a scenario file and a pack file.
    pub fn new(scenario: &str, pack: &str) -> Result<Self, Faults> {
        Pack::read(pack)?;
        let (scenario_text, pack_text) = (scenario.into(), pack.into());
        Ok(Self {
            scenario: Scenario::read(scenario)?,
            general: General::new(pack, house())?,
            scenario_text,
            pack_text,
        })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The settings offered to a player who takes `side`.
    pub fn questions(&self, side: Side) -> Vec<Question> {
        let habits = self.general.habits(self.scenario.army(side.other()).stance);
        let turn_order = [("army", "His whole army at one tap"), ("chits", "One command at a time")];
        let mut table = vec![
            Question::flag("blinds", "Hide his troops under blinds", !self.scenario.historical),
            Question::choice("turn_order", "How he moves", turn_order).usually(if habits.takes_options {
                "chits"
            } else {
                "army"
            }),
            Question::number("foot_move", "A foot move in your rules (0 gives distances in moves only)", [0, 500]),
            Question::choice("measure", "Measured in", [("in", "Inches"), ("cm", "Centimetres")]),
            Question::flag("real_dice", "I roll real dice for whatever isn't secret", false),
            Question::flag("open_book", "Open book: show all his working as it happens", false),
        ];
        table.extend(
            habits.takes_options.then(|| Question::flag("command_points", "My rules have command points", true)),
        );
        let as_published =
            Question::flag("as_published", "As published: no house rules where his system is silent", false);
        let his = self.his_questions(side).into_iter().chain([as_published]);
        table.into_iter().map(|it| it.under(AT_THE_TABLE)).chain(his.map(|it| it.under(THE_GENERAL))).collect()
    }

    /// A new game, with `input` answering the [questions](Self::questions).
    pub fn begin(&self, side: Side, input: &Input, seed: u64) -> Result<Game, Stop> {
        let answers = Prompt::new("Settings", "Start").asking(self.questions(side)).answers(input)?;
        let mut rules = Rules::default();
        rules.as_published = answers.is("as_published", "yes");
        let his = self.his_questions(side).into_iter().filter_map(|it| Some((answers.get(&it.key)?.clone(), it.key)));
        rules.settings = his.fold(Facts::default(), |settings, (value, key)| settings.with(&key, value));
        let foot_move = u16::try_from(answers.number("foot_move")?).ok().filter(|length| *length > 0);
        let settings = Settings {
            side,
            blinds: answers.is("blinds", "yes"),
            chits: answers.is("turn_order", "chits"),
            command_points: answers.is("command_points", "yes"),
            open_book: answers.is("open_book", "yes"),
            real_dice: answers.is("real_dice", "yes"),
            foot_move: foot_move.map(|length| (length, word(&answers, "measure"))),
            rules,
        };
        let opening = Opening {
            format: FORMAT,
            scenario: self.scenario_text.clone(),
            pack: self.pack_text.clone(),
            house: house().into(),
            seed,
            settings,
            position: crate::journal::to_tree(&Position::new(&self.scenario)),
        };
        Game::from_journal(opening, []).map_err(|damage| Stop::Refused(damage.to_string()))
    }

    fn his_questions(&self, side: Side) -> Vec<Question> {
        self.general.settings(self.scenario.army(side.other()).stance)
    }
}

fn house() -> &'static str {
    Pack::shipped(Pack::HOUSE).expect("the house pack is shipped")
}

impl Terms {
    /// The general's side.
    pub(crate) fn his(&self) -> Side {
        self.settings.side.other()
    }

    pub(crate) fn his_army(&self) -> &Army {
        self.scenario.army(self.his())
    }

    pub(crate) fn habits(&self) -> Habits {
        self.general.habits(self.his_army().stance)
    }

    pub(crate) fn situation<'a>(&'a self, turn: u16, force: &'a Force, reports: &'a Reports) -> Situation<'a> {
        Situation::new(&self.scenario, self.his(), turn, force, reports, &self.settings.rules)
    }

    /// Puts something to the general with his troops left out, so that his reply can give nothing away.
    pub(crate) fn in_public<T>(
        &self,
        turn: u16,
        reports: &Reports,
        put: impl FnOnce(&General, Situation<'_>) -> T,
    ) -> T {
        put(&self.general, self.situation(turn, &Force::default(), reports))
    }
}
