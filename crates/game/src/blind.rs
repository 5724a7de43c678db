//! What the player does with blinds: moving them, spotting them and drawing their fire.

use galloper_generals::Moment;
use galloper_model::Pace;

use crate::hide::Hide;
use crate::sighting::Telling;
use crate::state::Whereabouts;
use crate::umpire::{Outcome, Umpire};
use crate::words::{half_moves, listed, manner};
use crate::{Detail, Dispatch, Tone};

impl Umpire<'_> {
    /// The lead blinds advance together, at one pace.
    pub(crate) fn move_blinds(&mut self) {
        let (terms, march) = (self.terms, self.known.march);
        let (scenario, his) = (&terms.scenario, terms.his());
        let mut moved = Vec::new();
        for (hiding, pace) in self.known.hides.iter_mut().filter_map(|hiding| Some((hiding, march?))) {
            if let Hide::Lead(sector) = hiding.hide {
                let limit = scenario.depth_of(his, scenario.front(his.other(), sector.facing())) - scenario.foot_move;
                let next = scenario.ahead(his, hiding.at, half_moves(pace));
                hiding.at = if scenario.depth_of(his, next) <= limit { next } else { hiding.at };
                moved.extend(hiding.hide.number());
            }
        }
        match march.filter(|_| !moved.is_empty()) {
            Some(pace) => {
                let which = format!("{} {}", if moved.len() == 1 { "blind" } else { "blinds" }, listed(moved));
                let text = format!("Move {which} straight ahead, {}. Any others stay put.", terms.pace(pace));
                let spotting = format!(
                    "A blind halts when you spot it: by your own rules, or else within {} in the open and {} in cover.",
                    terms.moves(4),
                    terms.moves(1)
                );
                let details = manner(pace).map(|text| Detail::new("How", text)).into_iter();
                let tone = if self.known.turn == 1 { Tone::New } else { Tone::Routine };
                self.tell(
                    Dispatch::new(tone, "His blinds", text)
                        .with(details)
                        .with([Detail::new("On meeting you", spotting)]),
                );
                self.on_undo(format!("Move {which} back."));
                // Any pace but the usual one was his own choice.
                self.minutes.reveals |= self.known.turn == 1 && pace != Pace::Full;
            }
            // Once there are troops in view to attend to, this goes without saying.
            None if self.known.bodies.is_empty() && self.known.hides.iter().any(|it| it.hide.number().is_some()) => {
                self.tell(Dispatch::new(Tone::Routine, "His blinds", "They stay put."));
            }
            None => {}
        }
    }

    pub(crate) fn spot(&mut self, hide: Hide) {
        let (name, is_blind) = (hide.name(self.terms), hide.number().is_some());
        let units = self.units_where(|_, whereabouts| whereabouts == Whereabouts::Hidden(hide));
        self.known.hides.retain(|standing| standing.hide != hide);
        let text = match (is_blind, units.is_empty()) {
            (true, true) => "It is a dummy. Take it off the table.",
            (true, false) => "It hides troops. Take it off the table, and put them in its place.",
            (false, true) => "There is nobody there.",
            (false, false) => "He has troops there.",
        };
        self.reveal(Dispatch::new(Tone::Place, &name, text));
        self.bring_into_view(&units, &hide.in_its_place(self.terms), Telling::News);
        if is_blind {
            self.on_undo(format!("Put {name} back."));
        }
    }

    /// He may open fire, and so reveal what fires.
    pub(crate) fn draw_fire(&mut self, hide: Hide) -> Outcome {
        let (name, turn, roster) = (hide.name(self.terms), self.known.turn, self.terms.his_army().roster());
        self.known.hides.iter_mut().filter(|it| it.hide == hide).for_each(|it| it.sighted_on = turn);
        let guns = self.units_where(|troop, under| {
            under == Whereabouts::Hidden(hide) && roster[troop.unit.index()].arm.has_guns()
        });
        match hide.sector().filter(|_| !guns.is_empty()) {
            Some(sector) if self.consult(&Moment::Sighted(sector))? => {
                self.reveal(Dispatch::new(
                    Tone::News,
                    &name,
                    "Guns open fire from it. Resolve their fire by your own rules.",
                ));
                self.bring_into_view(&guns, &format!("at the front of {name}, which stays"), Telling::News);
            }
            _ => self.reveal(Dispatch::new(Tone::News, &name, "Nothing fires from it this turn.")),
        }
        Ok(())
    }

    /// An army that is quitting the field hides nothing.
    pub(crate) fn lift_the_blinds(&mut self) {
        let hides: Vec<Hide> = self.known.hides.drain(..).map(|hiding| hiding.hide).collect();
        if hides.iter().any(|hide| hide.number().is_some()) {
            self.reveal(Dispatch::new(
                Tone::Place,
                "His blinds",
                "Put down whatever they hide, and take them all off.",
            ));
            self.on_undo("Put his blinds back.".into());
        }
        for hide in hides {
            let units = self.units_where(|_, whereabouts| whereabouts == Whereabouts::Hidden(hide));
            self.bring_into_view(&units, &hide.in_its_place(self.terms), Telling::Silent);
        }
    }
}
