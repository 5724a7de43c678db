//! Commanders: chosen before the battle, or diced for at the muster. Whatever is diced for the enemy is sealed.

use galloper_field::Staff;
use galloper_generals::Question;
use galloper_model::{Character, Commander, Rating, Side};
use serde::{Deserialize, Serialize};

use super::{GeneralsPost, OwnArmy};
use crate::prompt::word;
use crate::terms::Terms;
use crate::umpire::{Outcome, Umpire};
use crate::words::capitalised;
use crate::{Detail, Dispatch, Prompt, Tone};

const DICE: &str = "dice";
const UNCHANGED: &str = "unchanged";

/// For blue and for red: the army's commander, then each command's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Appointments([Vec<Appointment>; 2]);

/// What is left out is diced for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Appointment {
    rating: Option<Rating>,
    character: Option<Character>,
}

impl Appointments {
    pub(crate) fn question(key: &str, label: &str) -> Question {
        let characters = Character::ALL.map(|it| (it.to_string(), format!("All {it}")));
        let ways = [("listed", "As the scenario lists them"), (DICE, "Dice for them")]
            .map(|(way, label)| (way.into(), label.into()));
        Question::choice(key, label, ways.into_iter().chain(characters))
    }

    /// From the answer to that question for each side.
    pub(crate) fn new(terms: &Terms, answer: impl Fn(Side) -> String) -> Self {
        Self(Side::BOTH.map(|side| {
            let (diced, character) = (answer(side) == DICE, answer(side).parse().ok());
            let appoint = |(_, listed): (String, Commander)| Appointment {
                rating: (!diced).then_some(listed.rating),
                character: (!diced).then_some(character.unwrap_or(listed.character)),
            };
            terms.commanders(side).into_iter().map(appoint).collect()
        }))
    }

    fn of(&self, side: Side) -> impl Iterator<Item = Appointment> {
        let listed = Appointment { rating: Some(Rating::default()), character: Some(Character::default()) };
        self.0[side as usize].iter().copied().chain(std::iter::repeat(listed))
    }
}

impl Terms {
    /// An army's commander and then each of its commands, as they are called and as the scenario lists them.
    fn commanders(&self, side: Side) -> Vec<(String, Commander)> {
        let army = self.scenario.army(side);
        let commands = match self.player_leads(side) {
            true => army.commands.iter().map(|command| (command.name.clone(), command.commander)).collect(),
            false => self.general.commands(&self.scenario, side),
        };
        [(self.leader(side), army.commander)].into_iter().chain(commands).collect()
    }

    /// The sides whose commanders matter: the general's, and any that has an order sheet.
    fn commanded_sides(&self) -> impl Iterator<Item = Side> {
        [self.settings.side, self.his()].into_iter().filter(|side| !self.player_leads(*side) || self.has_a_sheet(*side))
    }
}

impl Umpire<'_> {
    pub(crate) fn choose_commanders(&mut self) -> Outcome {
        let (terms, mut questions) = (self.terms, Vec::new());
        let or_dice = |value: Option<String>| value.unwrap_or(DICE.into());
        for side in terms.commanded_sides() {
            for (nth, ((name, _), now)) in
                terms.commanders(side).into_iter().zip(self.known.appointments.of(side)).enumerate()
            {
                let ratings = (1..=6).map(|rating| rating.to_string()).chain([DICE.into()]).map(|it| (it.clone(), it));
                // The enemy's is not shown, even where the scenario lists it.
                let sealed = (!terms.player_leads(side)).then(|| UNCHANGED.to_owned());
                let characters = sealed
                    .clone()
                    .into_iter()
                    .chain(Character::ALL.map(|it| it.to_string()))
                    .chain([DICE.into()])
                    .map(|it| (it.clone(), it));
                let rating = Question::choice(&format!("{side}.{nth}.rating"), "Rating", ratings);
                let character = Question::choice(&format!("{side}.{nth}.character"), "Character", characters);
                let asked = [
                    terms
                        .has_couriers(side)
                        .then(|| rating.usually(or_dice(now.rating.map(|it| it.get().to_string())))),
                    Some(character.usually(or_dice(sealed.or(now.character.map(|it| it.to_string()))))),
                ];
                questions.extend(asked.into_iter().flatten().map(|question| question.under(&capitalised(&name))));
            }
        }
        let advice = "Whatever is diced for the enemy stays sealed until the debrief.";
        let answers =
            Prompt::new("The commanders", "Appoint them").advising(advice).asking(questions).answers(self.input)?;
        for side in terms.commanded_sides() {
            for (nth, appointment) in self.known.appointments.0[side as usize].iter_mut().enumerate() {
                if let Some(rating) = answers.get(&format!("{side}.{nth}.rating")) {
                    appointment.rating = rating.to_string().parse::<i64>().ok().and_then(|it| it.try_into().ok());
                }
                let character = word(&answers, &format!("{side}.{nth}.character"));
                if character != UNCHANGED {
                    appointment.character = character.parse().ok();
                }
            }
        }
        self.minutes.remarks.push(Dispatch::new(Tone::Own, "The commanders", "You have appointed them."));
        Ok(())
    }

    /// Dices for whatever was left to the dice, and forms each army's staff.
    pub(crate) fn muster_commanders(&mut self) -> Outcome {
        let terms = self.terms;
        for side in terms.commanded_sides() {
            let mut clerk = terms.couriers.clerk(&mut self.hand, terms.player_leads(side), &mut self.minutes.working);
            let (mut commanders, mut roll) = (Vec::new(), Vec::new());
            for ((name, _), Appointment { rating, character }) in
                terms.commanders(side).into_iter().zip(self.known.appointments.of(side))
            {
                let rating = match rating {
                    None if terms.has_couriers(side) => clerk.rating(&name)?,
                    rating => rating.unwrap_or_default(),
                };
                let character = character.map_or_else(|| clerk.character(&name), Ok)?;
                let rated = if terms.has_couriers(side) { format!(", rating {}", rating.get()) } else { String::new() };
                roll.push(Detail::new(&name, format!("{character}{rated}")));
                commanders.push(Commander { rating, character });
            }
            let leader = commanders.remove(0);
            let (ratings, characters) =
                (commanders.iter().map(|it| it.rating), commanders.iter().map(|it| it.character).collect());
            if terms.player_leads(side) {
                self.known.armies.push(OwnArmy::new(side, Staff::new(leader.rating, ratings), characters));
                continue;
            }
            let roll: Vec<String> = roll.iter().map(|it| format!("{}: {}.", it.label, it.text)).collect();
            let notable = commanders.iter().chain([&leader]).any(|it| *it != Commander::default());
            self.minutes.secrets.extend(roll.into_iter().filter(|_| notable));
            self.sealed.mind.appoint(leader.character, characters);
            if terms.has_couriers(side) || terms.settings.mishaps {
                self.sealed.post = Some(GeneralsPost::new(Staff::new(leader.rating, ratings)));
            }
        }
        Ok(())
    }
}
