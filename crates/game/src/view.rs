//! What the player may know. It is built up from [`Known`] and from what the journal says was told, never by
//! blanking a copy of what is sealed.

use galloper_generals::{Pack, Working};
use galloper_model::{Arm, CommandId, Contact, Marker, Piece, Point, Scenario, Side, State, UnitId};
use serde::Serialize;

use crate::body::Body;
use crate::journal::{Entry, Kind};
use crate::settings::TurnOrder;
use crate::state::Known;
use crate::terms::Terms;
use crate::words::{capitalised, counted, numeral};
use crate::{Controls, Detail, Dispatch, Game, Input, Prompt, Sheet, Stage, Stop, Tone, board, couriers};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    pub scenario: &'a Scenario,
    /// The general's pack, unless both sides are the player's.
    pub pack: Option<&'a Pack>,
    /// "against the Ridge general".
    pub opposition: String,
    /// The player's side.
    pub side: Side,
    pub revision: usize,
    pub stage: Stage,
    /// 0 while setting up.
    pub turn: u16,
    /// "turn 3 of 12".
    pub hour: String,
    /// Every turn of the scenario has been played.
    pub nightfall: bool,
    /// The step that last took the game on, and all that the player has done since, oldest first.
    pub now: Vec<Line<'a>>,
    /// What the player must answer in order to go on, where that is known in advance.
    pub prompt: Option<Prompt>,
    /// What an undo would take back.
    pub undoable: Option<&'a str>,
    /// What has just been taken back.
    pub undone: Option<Undone<'a>>,
    pub markers: Vec<Marker>,
    /// What the player's own commands are marked with, in the scenario's order.
    pub own_marks: Vec<String>,
    /// For each of the scenario's objectives.
    pub holders: &'a [Option<Side>],
    /// The same in words.
    pub objectives: Vec<Detail>,
    pub troops: Vec<Troops>,
    /// Wherever he may still have troops hidden.
    pub hides: Vec<Detail>,
    pub plan: Vec<Detail>,
    /// What the settings call for on the table, beside the ground and the armies.
    pub kit: Vec<&'static str>,
    pub sheets: Vec<Sheet>,
    /// The questions of the `order` button, while an order can be written.
    pub order_form: Option<Prompt>,
    /// What is ticked on the turn board.
    pub ticked: Vec<String>,
    pub controls: Controls,
}

/// What a list of games says of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub title: String,
    pub progress: String,
}

/// One step of the journal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Line<'a> {
    pub turn: u16,
    /// What the player did.
    pub meaning: &'a str,
    /// It took the game on, and was not something done in between.
    pub advances: bool,
    pub told: &'a [Dispatch],
    /// The player's own plans, notes and overrules.
    pub remarks: &'a [Dispatch],
    /// Only what is open, unless the book is or the game is over.
    pub working: Vec<&'a Working>,
    /// Empty, unless the book is open or the game is over.
    pub secrets: &'a [String],
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Undone<'a> {
    /// The turn that the game went back to.
    pub turn: u16,
    pub meaning: &'a str,
    /// What to do on the table.
    pub put_back: &'a [String],
    /// The step had shown something that was sealed.
    pub past_a_reveal: bool,
}

/// A body of his troops that is on the table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Troops {
    pub state: State,
    pub contact: Contact,
    /// What it was last told.
    pub orders: Dispatch,
}

impl Game {
    pub fn view(&self) -> View<'_> {
        let (terms, known) = (&self.terms, &self.position.known);
        let since = self.standing.iter().rposition(|index| self.entries[*index].kind == Kind::Advance).unwrap_or(0);
        let prompt = match (known.stage == Stage::Plan).then(|| self.step("next", &Input::default())) {
            // Whether a real die will be wanted may turn on what is sealed, and waits until the player goes on.
            Some(Err(Stop::Asks(prompt))) if prompt.die.is_none() => Some(*prompt),
            _ => None,
        };
        let hide = |it: &crate::hide::Hiding| {
            Detail::new(
                &it.hide.name(terms),
                if it.hide.number().is_some() { terms.spot(it.at) } else { "not yet seen into".into() },
            )
        };
        let sheets = couriers::sheets(terms, known);
        View {
            scenario: &terms.scenario,
            pack: (!terms.settings.umpire_only).then(|| terms.general.pack()),
            opposition: opposition(terms),
            side: terms.settings.side,
            revision: self.revision(),
            stage: known.stage,
            turn: known.turn,
            hour: hour(&terms.scenario, known.turn),
            nightfall: known.turn >= terms.scenario.turns && known.cup.is_empty(),
            now: self.standing[since..].iter().map(|index| self.line(&self.entries[*index])).collect(),
            prompt,
            undoable: self.undoable().map(|entry| entry.meaning.as_str()),
            undone: self.entries.last().and_then(Undone::of),
            markers: markers(terms, known),
            own_marks: (1..=terms.scenario.army(terms.settings.side).commands.len()).map(numeral).collect(),
            holders: &known.reports.holders,
            objectives: objectives(terms, known),
            troops: known.bodies.iter().map(|body| troops(terms, known, body)).collect(),
            hides: known.hides.iter().map(hide).collect(),
            plan: known.plan.iter().flat_map(|plan| plan.details()).collect(),
            order_form: sheets
                .iter()
                .any(|sheet| sheet.open && known.stage != Stage::Over)
                .then(|| couriers::order_form(terms, known, true)),
            kit: kit(terms),
            sheets,
            ticked: board::ticked(terms, known),
            controls: Controls::new(terms, known),
        }
    }

    /// Every step that still stands, oldest first.
    pub fn journal(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        self.standing.iter().map(|index| self.line(&self.entries[*index]))
    }

    pub fn caption(&self) -> Caption {
        let (scenario, known) = (&self.terms.scenario, &self.position.known);
        let progress = match known.stage {
            Stage::Battle => hour(scenario, known.turn),
            Stage::Over => format!("ended after {}", counted(known.turn.into(), "turn")),
            _ => "setting up".into(),
        };
        Caption {
            title: scenario.title.clone(),
            progress: capitalised(&format!("{}, {progress}", opposition(&self.terms))),
        }
    }

    /// Its pages teach the player as it goes.
    pub fn is_guided(&self) -> bool {
        self.terms.scenario.guided
    }

    pub fn is_over(&self) -> bool {
        self.position.known.stage == Stage::Over
    }

    pub(crate) fn line<'a>(&self, entry: &'a Entry) -> Line<'a> {
        let (minutes, open) = (&entry.minutes, self.terms.settings.open_book || self.is_over());
        Line {
            turn: entry.turn,
            meaning: &entry.meaning,
            advances: entry.kind == Kind::Advance,
            told: &minutes.told,
            remarks: &minutes.remarks,
            working: minutes.working.iter().filter(|working| open || working.open).collect(),
            secrets: if open { &minutes.secrets } else { &[] },
        }
    }
}

impl Line<'_> {
    /// It was a report that brought no reply.
    pub fn is_silent(&self) -> bool {
        !self.advances && self.told.is_empty() && self.remarks.is_empty()
    }
}

fn kit(terms: &Terms) -> Vec<&'static str> {
    let settings = &terms.settings;
    let kit = [
        (settings.blinds, "Six numbered cards, for his blinds."),
        (
            !settings.couriers.is_empty(),
            "A figure for each army's commander, and a numbered counter wherever the next map shows one. Moves are measured to these objective markers.",
        ),
        (settings.baggage, "A wagon or two for baggage. Say on the turn board where yours is unpacked."),
        (
            settings.turn_order == TurnOrder::RealChits,
            "A chit for each command and commander. The buttons for saying whose comes up are always the ones that belong in the cup.",
        ),
    ];
    kit.into_iter().filter_map(|(needed, words)| needed.then_some(words)).collect()
}

fn opposition(terms: &Terms) -> String {
    match terms.settings.umpire_only {
        true => "with both sides yours".into(),
        false => format!("against the {} general", terms.general.pack().title),
    }
}

fn hour(scenario: &Scenario, turn: u16) -> String {
    match turn {
        0 => "setting up".into(),
        _ if turn > scenario.turns => format!("turn {turn}, after nightfall"),
        _ => format!("turn {turn} of {}", scenario.turns),
    }
}

fn objectives(terms: &Terms, known: &Known) -> Vec<Detail> {
    let objectives = terms.scenario.prizes().zip(&known.reports.holders).map(|((place, objective), holder)| {
        let whose = match holder {
            Some(side) if terms.settings.umpire_only => capitalised(&terms.scenario.army(*side).name),
            Some(side) => if *side == terms.his() { "His" } else { "Yours" }.into(),
            None => "Nobody's".into(),
        };
        Detail::new(&terms.scenario.place(place).name, format!("{whose} ({})", objective.worth))
    });
    objectives.collect()
}

impl<'a> Undone<'a> {
    pub(crate) fn of(entry: &'a Entry) -> Option<Self> {
        let Entry { turn, meaning, minutes, .. } = entry;
        let undone = Self { turn: *turn, meaning, put_back: &minutes.put_back, past_a_reveal: minutes.reveals };
        (entry.kind == Kind::Undo).then_some(undone)
    }
}

fn troops(terms: &Terms, known: &Known, body: &Body) -> Troops {
    let title = format!("{}, {}", known.name(body.command), terms.opposite(body.at));
    let text = if body.details.is_empty() { "They have not yet moved.".into() } else { body.step(terms, &body.all()) };
    let who = Detail::new("Who", terms.unit_names(&body.units));
    Troops {
        state: body.state,
        contact: body.contact,
        orders: Dispatch::new(Tone::Routine, &capitalised(&title), text)
            .marked(&body.mark)
            .with([who])
            .with(body.details.clone()),
    }
}

/// His blinds and troops and, while setting up, where the scenario starts the player's own commands.
pub(crate) fn markers(terms: &Terms, known: &Known) -> Vec<Marker> {
    let his = terms.his();
    let blinds = known
        .hides
        .iter()
        .filter_map(|it| Some(Marker { side: his, piece: Piece::Blind(it.hide.number()?), at: it.at, heading: None }));
    let bodies = known.bodies.iter().map(|body| {
        terms.marker(
            his,
            &body.mark,
            &body.units,
            body.state,
            (body.at, body.heading.as_ref().map(|heading| heading.at)),
        )
    });
    let starting = Side::BOTH.into_iter().filter(|side| terms.player_leads(*side) && known.stage < Stage::Battle);
    let own = starting.flat_map(|side| {
        let army = terms.scenario.army(side);
        (army.commands.iter().zip(army.units_by_command()).zip(0..)).map(move |((command, units), nth)| {
            terms.marker(side, &terms.mark(side, CommandId(nth)), &units, State::Fresh, (command.at, None))
        })
    });
    blinds.chain(bodies).chain(own).chain(couriers::markers(terms, known)).collect()
}

impl Terms {
    /// Some units under the sign of their most numerous arm, with where they are and where they are going.
    pub(crate) fn marker(
        &self,
        side: Side,
        mark: &str,
        units: &[UnitId],
        state: State,
        (at, heading): (Point, Option<Point>),
    ) -> Marker {
        let roster = self.scenario.army(side).roster();
        let arms = || units.iter().map(|unit| roster[unit.index()].arm);
        let arm = arms().min_by_key(|arm| (std::cmp::Reverse(arms().filter(|other| other == arm).count()), *arm));
        Marker {
            side,
            piece: Piece::Troops { letter: mark.into(), arm: arm.unwrap_or(Arm::Infantry), state },
            at,
            heading,
        }
    }
}
