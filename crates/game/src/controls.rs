//! Everything that the player may do now. An action is legal only if it is listed here.

use galloper_field::Chit;
use galloper_generals::{Ask, Pack};
use galloper_model::Scenario;
use serde::Serialize;

use crate::body::Body;
use crate::couriers::{self, Muster};
use crate::hide::Hide;
use crate::overrule::Overruled;
use crate::report::Report;
use crate::settings::TurnOrder;
use crate::state::Known;
use crate::terms::Terms;
use crate::words::{capitalised, letter};
use crate::{Panel, Stage, board};

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Going on, perhaps with a chit that the player has drawn.
    Next(Option<Chit>),
    Report(Report),
    Ask(Ask),
    Overrule(Overruled),
    Muster(Muster),
    /// Writing an order to one of the player's own commands.
    Order,
    /// Choosing the commanders.
    Appoint,
    Offer,
    /// Asking the thinker what the player's own side should do.
    Advise,
    /// Rolling the table with this name by hand. It has no button here, as the pack is not the game's.
    Roll(String, Box<Pack>, String),
    Note,
    End,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Button {
    /// What is sent back to tap it.
    pub code: String,
    pub label: String,
    /// What tapping it means, in words that stand alone. The journal keeps them.
    pub meaning: String,
    /// For one of a set of choices or a tick box, whether it is the one in force.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
    #[serde(skip)]
    pub(crate) action: Action,
}

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Controls {
    pub next: Option<Button>,
    /// For a player who draws real chits, or whose rules say who has the initiative.
    pub draws: Vec<Button>,
    /// The player draws real chits, so `next` is not the usual way to go on.
    pub real_chits: bool,
    /// Writes an order to one of the player's own commands.
    pub order: Option<Button>,
    /// For each body of his troops in view, and each of the player's commands that has just been drawn.
    pub troops: Vec<Marked>,
    /// The short way to spot each blind.
    pub blinds: Vec<Button>,
    pub board: Vec<Panel>,
    pub asks: Vec<Button>,
    /// Notes, overrules and offers.
    pub own: Vec<Button>,
    pub end: Option<Button>,
}

/// The buttons that belong with one mark on the map.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Marked {
    pub mark: String,
    /// Buttons that have one are folded away under it.
    pub heading: &'static str,
    pub buttons: Vec<Button>,
}

impl Button {
    pub(crate) fn new(code: impl Into<String>, label: &str, meaning: &str, action: Action) -> Self {
        Self { code: code.into(), label: capitalised(label), meaning: capitalised(meaning), pressed: None, action }
    }

    pub(crate) fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    fn plain(code: &str, label: &str, action: Action) -> Self {
        Self::new(code, label, label, action)
    }
}

impl Controls {
    pub(crate) fn new(terms: &Terms, known: &Known) -> Self {
        let mut controls = Self { own: vec![Button::plain("note", "Write a note", Action::Note)], ..Self::default() };
        if known.stage == Stage::Over {
            return controls;
        }
        controls.next = next(terms, known);
        controls.end = Some(Button::plain("end", "End the game", Action::End));
        controls.order = (!known.armies.is_empty()).then(|| Button::plain("order", "Write an order", Action::Order));
        controls.board = couriers::panels(terms, known);
        if known.stage == Stage::Briefing {
            controls.own.insert(0, Button::plain("commanders", "Choose the commanders", Action::Appoint));
        }
        if known.stage < Stage::Deployed {
            return controls;
        }
        controls.draws = draws(terms, known, controls.next.as_ref());
        controls.real_chits = terms.settings.turn_order == TurnOrder::RealChits && !controls.draws.is_empty();
        controls.board.extend(board::panels(terms, known));
        controls.blinds = known.hides.iter().filter_map(|hiding| board::spot_button(terms, known, hiding)).collect();
        controls.troops = couriers::spent_buttons(terms, known);
        if terms.settings.umpire_only {
            return controls;
        }
        if known.stage == Stage::Battle {
            controls.troops.extend(known.bodies.iter().map(|body| for_body(terms, known, body)));
            controls.asks = asks(terms, known);
        }
        let lead_blinds = terms.habits().may_advance && known.hides.iter().any(|it| matches!(it.hide, Hide::Lead(_)));
        let own = [
            lead_blinds
                .then(|| Button::plain("overrule:blinds", "Overrule his blinds", Action::Overrule(Overruled::Blinds))),
            Some(Button::plain("overrule", "Overrule something else", Action::Overrule(Overruled::Other))),
            terms.habits().takes_options.then(|| Button::plain("offer", "Offer him an option", Action::Offer)),
            Some(Button::plain("counsel", "Advise my own side", Action::Advise)),
        ];
        controls.own.extend(own.into_iter().flatten());
        controls
    }

    pub fn all(&self) -> impl Iterator<Item = &Button> + Clone {
        let board = self.board.iter().flat_map(|panel| &panel.rows).flat_map(|row| row.choices.iter().flatten());
        let troops = self.troops.iter().flat_map(|marked| &marked.buttons);
        (self.next.iter().chain(&self.draws).chain(&self.order).chain(troops).chain(board))
            .chain(&self.asks)
            .chain(&self.own)
            .chain(&self.end)
    }
}

fn next(terms: &Terms, known: &Known) -> Option<Button> {
    let (label, meaning) = match known.stage {
        Stage::Briefing => ("The ground is laid out".into(), "Setting up".into()),
        Stage::Plan if !known.armies.is_empty() => ("Commit the orders".into(), "Deployment".into()),
        Stage::Plan => ("Commit my plan".into(), "Deployment".into()),
        _ if !known.cup.is_empty() => match (terms.settings.turn_order, known.armies.is_empty()) {
            (TurnOrder::Sides, _) => ("Go on".into(), "The commands act".into()),
            (_, true) => ("His next command".into(), "His next command".into()),
            (_, false) => ("Draw the next chit".into(), "The next chit".into()),
        },
        _ if known.turn >= Scenario::TURN_LIMIT => return None,
        _ => (format!("Begin turn {}", known.turn + 1), format!("Turn {} begins", known.turn + 1)),
    };
    Some(Button::new("next", &label, &meaning, Action::Next(None)))
}

fn draws(terms: &Terms, known: &Known, next: Option<&Button>) -> Vec<Button> {
    let Some(next) = next.filter(|_| terms.settings.turn_order != TurnOrder::Sides) else { return Vec::new() };
    let cup = if known.cup.is_empty() { terms.full_cup(known) } else { known.cup.clone() };
    let draw = |chit: &Chit| {
        let (key, name) = match *chit {
            Chit::Leader(side) => (side.to_string(), terms.leader(side)),
            Chit::Command(side, command) if terms.player_leads(side) => {
                (terms.mark(side, command), terms.own_command(side, command))
            }
            Chit::Command(_, command) => (letter(command), format!("{} ({})", known.name(command), letter(command))),
        };
        Button::new(format!("draw:{key}"), &name, &format!("{}: {name}", next.meaning), Action::Next(Some(*chit)))
    };
    cup.chits().iter().map(draw).collect()
}

fn for_body(terms: &Terms, known: &Known, body: &Body) -> Marked {
    let (unit, who, mark) = (body.units[0], known.who(body), &body.mark);
    let arrived = body.heading.as_ref().map(|heading| {
        let (label, meaning) =
            (if heading.away { "Off the table" } else { "Arrived" }, format!("{who} has reached {}", heading.name));
        Button::new(format!("arrived:{mark}"), label, &meaning, Action::Report(Report::Arrived(unit)))
    });
    let overrule = Action::Overrule(Overruled::Body(unit));
    let overrule = Button::new(format!("overrule:{mark}"), "Overrule", &format!("Overrule {who}"), overrule);
    let buttons =
        [board::contact_button(known, body), arrived, board::capture_button(terms, known, body), Some(overrule)];
    Marked { mark: mark.clone(), heading: "", buttons: buttons.into_iter().flatten().collect() }
}

fn asks(terms: &Terms, known: &Known) -> Vec<Button> {
    let asks = terms.in_public(known.turn, &known.reports, |general, situation| general.asks(situation));
    let askable = asks.into_iter().filter(|ask| !(ask.of_command && known.bodies.is_empty()));
    askable.map(|ask| Button::plain(&format!("ask:{}", ask.name), &ask.question, Action::Ask(ask.clone()))).collect()
}
