//! A game: its journal, and the position that the journal leads to.

use galloper_generals::{Couriers, General};
use galloper_model::Scenario;
use galloper_source::unknown;
use serde::Deserialize;
use serde_json::Value;

use crate::controls::Action;
use crate::journal::{self, Entry, Kind, Minutes, Opening};
use crate::state::Position;
use crate::terms::Terms;
use crate::umpire::Umpire;
use crate::{Button, Controls, Damage, Input, Prompt, Stage, Stop};

#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) terms: Terms,
    pub(crate) opening: Opening,
    pub(crate) entries: Vec<Entry>,
    /// The entries that have not been undone, and are no undo themselves.
    pub(crate) standing: Vec<usize>,
    pub(crate) position: Position,
    /// The position in its saved form, which is what the entries' patches apply to.
    tree: Value,
}

/// A step that has been worked out, and may now be stored and then [taken](Game::take).
#[derive(Debug)]
pub struct Step {
    revision: usize,
    entry: Entry,
    position: Position,
    tree: Value,
}

impl Step {
    /// What to add to the game's stored records.
    pub fn record(&self) -> String {
        journal::write(&self.entry)
    }
}

impl Game {
    /// The code that takes back the last step.
    pub const UNDO: &str = "undo";

    /// Opens a game from its stored records.
    pub fn open<R: AsRef<str>>(records: impl IntoIterator<Item = R>) -> Result<Self, Damage> {
        let mut records = records.into_iter();
        let opening = journal::read_opening(records.next().ok_or(Damage::NotAGame)?.as_ref())?;
        Self::from_journal(opening, records.zip(2..).map(|(record, revision)| journal::read(record.as_ref(), revision)))
    }

    /// A game with no steps yet.
    pub(crate) fn new(terms: Terms, opening: Opening, position: Position) -> Self {
        Self { terms, tree: opening.position.clone(), opening, entries: Vec::new(), standing: Vec::new(), position }
    }

    fn from_journal(
        opening: Opening,
        entries: impl IntoIterator<Item = Result<Entry, Damage>>,
    ) -> Result<Self, Damage> {
        let unreadable =
            |what: &'static str| move |faults| Damage::Broken(format!("its {what} can't be read ({faults})"));
        let scenario = Scenario::read(&opening.scenario).map_err(unreadable("scenario"))?;
        let general = General::new(&opening.pack, &opening.house).map_err(unreadable("general"))?;
        let couriers = Couriers::new(&opening.couriers).map_err(unreadable("couriers pack"))?;
        let position = Position::new(&scenario);
        let mut game =
            Self::new(Terms { scenario, general, couriers, settings: opening.settings.clone() }, opening, position);
        for entry in entries {
            let (entry, revision) = (entry?, game.revision() + 1);
            journal::patch(&mut game.tree, &entry.changes, revision)?;
            if entry.kind == Kind::Undo && game.standing.is_empty() {
                return Err(Damage::Broken(format!("step {revision} undoes nothing")));
            }
            game.enter(entry);
        }
        game.position = game.position_from(&game.tree)?;
        Ok(game)
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> impl Iterator<Item = String> {
        [journal::write(&self.opening)].into_iter().chain(self.entries.iter().map(journal::write))
    }

    /// How many records it has. This only ever rises, even on an undo.
    pub fn revision(&self) -> usize {
        self.entries.len() + 1
    }

    /// Whether another game has the same scenario, general and settings, whatever its seed.
    pub fn has_the_terms_of(&self, other: &Self) -> bool {
        let (one, other) = (&self.opening, &other.opening);
        (&one.scenario, &one.pack, &one.settings, &one.position)
            == (&other.scenario, &other.pack, &other.settings, &other.position)
    }

    /// Works out what follows from tapping the button with this code, and changes nothing.
    pub fn step(&self, code: &str, input: &Input) -> Result<Step, Stop> {
        let code = code.trim();
        if code.eq_ignore_ascii_case(Self::UNDO) {
            return self.undo(input);
        }
        let controls = Controls::new(&self.terms, &self.position.known);
        let Some(button) = controls.all().find(|button| button.code.eq_ignore_ascii_case(code)) else {
            return Err(Stop::Refused(match self.position.known.stage {
                Stage::Over => "the game is over: only a note can be added to it".into(),
                _ if code == "next" => {
                    "past the limit: a game has at most 500 turns. End it to open the debrief".into()
                }
                _ => unknown("action", code, controls.all().map(|button| button.code.as_str())),
            }));
        };
        self.tap(button, input)
    }

    pub(crate) fn tap(&self, button: &Button, input: &Input) -> Result<Step, Stop> {
        let (position, minutes) =
            Umpire::new(&self.terms, self.opening.seed, self.position.clone(), input).act(&button.action)?;
        if !position.fits(&self.terms) {
            return Err(Stop::Refused("that step would leave a game that couldn't be opened again".into()));
        }
        let tree = journal::to_tree(&position);
        let entry = Entry {
            turn: position.known.turn,
            code: button.code.clone(),
            meaning: button.meaning.clone(),
            kind: if matches!(button.action, Action::Next(_) | Action::End) { Kind::Advance } else { Kind::Aside },
            minutes,
            changes: journal::difference(&self.tree, &tree),
            reverts: journal::difference(&tree, &self.tree),
        };
        Ok(Step { revision: self.revision(), entry, position, tree })
    }

    /// Takes a step.
    ///
    /// # Panics
    ///
    /// If it was worked out at another revision.
    pub fn take(&mut self, step: Step) {
        assert_eq!(step.revision, self.revision(), "a step is taken at the revision that it was worked out at");
        self.enter(step.entry);
        (self.position, self.tree) = (step.position, step.tree);
    }

    /// The step that an undo would take back. Opening the debrief is final.
    pub(crate) fn undoable(&self) -> Option<&Entry> {
        self.standing.last().filter(|_| self.position.known.stage != Stage::Over).map(|index| &self.entries[*index])
    }

    fn undo(&self, input: &Input) -> Result<Step, Stop> {
        let last = self.undoable().ok_or_else(|| match self.position.known.stage {
            Stage::Over => Stop::Refused("the debrief has been opened, and that can't be undone".into()),
            _ => Stop::Refused("there is nothing to undo".into()),
        })?;
        if last.minutes.reveals {
            let advice = "That step showed you something of his. Doing it again gives the same dice, \
                          and the debrief will note that you went back.";
            Prompt::new(&format!("Undo “{}”?", last.meaning), "Undo it").advising(advice).confirm(input)?;
        }
        let mut tree = self.tree.clone();
        let position =
            journal::patch(&mut tree, &last.reverts, self.revision()).and_then(|()| self.position_from(&tree));
        let position = position.map_err(|damage| Stop::Refused(format!("the game can't go back, as {damage}")))?;
        let entry = Entry {
            turn: position.known.turn,
            code: Self::UNDO.into(),
            meaning: last.meaning.clone(),
            kind: Kind::Undo,
            minutes: Minutes {
                put_back: last.minutes.put_back.clone(),
                reveals: last.minutes.reveals,
                ..Minutes::default()
            },
            changes: last.reverts.clone(),
            reverts: journal::difference(&Value::Null, &Value::Null),
        };
        Ok(Step { revision: self.revision(), entry, position, tree })
    }

    fn enter(&mut self, entry: Entry) {
        if entry.kind == Kind::Undo {
            self.standing.pop();
        } else {
            self.standing.push(self.entries.len());
        }
        self.entries.push(entry);
    }

    pub(crate) fn position_from(&self, tree: &Value) -> Result<Position, Damage> {
        let position = Position::deserialize(tree).ok().filter(|it| it.fits(&self.terms));
        position.ok_or_else(Damage::misfit)
    }
}
