//! What comes of a battle: losses and stragglers, honours, and the fortunes of the commanders.

use galloper_field::Luck;
use galloper_model::Side;

use super::army::{Army, Posting};
use super::encounter::{Encounter, Occasion};
use super::engagement::Engagement;
use super::officer::{Officer, Trait};
use super::returns::{Fate, Returns};
use super::terms::{Purpose, Terms};
use super::war::War;
use crate::wording::counted;

/// What a unit must roll for its stragglers to come back, on the side that held the field and on the other.
const HELD_THE_FIELD: usize = 4;
const LEFT_THE_FIELD: usize = 6;
/// On two dice, a beaten commander is taken on the first of these or less, and any is wounded on the second.
const TAKEN: usize = 3;
const WOUNDED: usize = 4;
/// For so many turns, his deputy commands.
const A_WOUND: u16 = 2;
/// He is promoted for every so many victories.
const A_PROMOTION: u8 = 2;
/// A side has the numbers if it has so many units to every hundred of the other's.
const THE_NUMBERS: usize = 115;

/// A longer list of units is only counted. The roll has each one's record.
const MOST_NAMED: usize = 6;

/// One side's day.
struct Day<'a> {
    side: Side,
    engagement: &'a Engagement,
    winner: Option<Side>,
    /// A chain's battle has none.
    occasion: Option<Occasion>,
    /// Those that had units in the battle.
    columns: Vec<usize>,
}

impl War {
    /// Takes in the returns of the battle that was next.
    pub(super) fn count_the_cost(&mut self, terms: &Terms, engagement: &Engagement, returns: &Returns, seed: u64) {
        let encounter = self.common.encounters.first().cloned();
        let town = encounter.as_ref().map_or(0, |it| it.town.0.into());
        self.proclaim(&match returns.winner {
            Some(winner) => format!("{} won at {}.", terms.campaign.army(winner), engagement.place),
            None => format!("The battle at {} was drawn.", engagement.place),
        });
        self.proclaim(&toll(terms, engagement, returns));
        self.remember(engagement, returns);
        for side in Side::BOTH {
            let dice = |purpose: Purpose| purpose.dice(seed, self.common.turn).of(town).of(side as u64);
            let (stragglers, commanders) = (dice(Purpose::Stragglers), dice(Purpose::Commanders));
            let engaged = engagement.stands[side as usize].concat();
            let army = self.army_mut(side);

            let day = Day {
                side,
                engagement,
                winner: returns.winner,
                occasion: encounter.as_ref().map(|it| it.occasion),
                columns: army.columns_with(&engaged),
            };
            if encounter.is_none() {
                // Those who sat out a chain's battle have had their rest.
                (0..army.regiments.len())
                    .filter(|it| !engaged.contains(it))
                    .for_each(|it| army.regiments[it].is_mauled = false);
            }
            call_the_roll(army, &day, &returns.fates[side as usize], stragglers);
            day.columns.iter().for_each(|nth| self.try_the_commander(terms, &day, *nth, commanders.of(*nth as u64)));
        }
    }

    fn remember(&mut self, engagement: &Engagement, returns: &Returns) {
        let units = |side: Side| engagement.stands[side as usize].iter().map(Vec::len).sum::<usize>();
        let favourite = Side::BOTH.into_iter().find(|side| 100 * units(*side) >= THE_NUMBERS * units(side.other()));
        for side in Side::BOTH {
            self.common.reputations[side as usize].note(side, engagement.attacker, favourite, returns.winner);
        }
        if let Some((side, sector)) = returns.main_effort {
            self.common.reputations[side as usize].note_the_effort(sector);
        }
        if let Some(winner) = returns.winner {
            let laurels = &mut self.common.laurels[winner as usize];
            *laurels = laurels.saturating_add(engagement.points);
        }
    }

    fn try_the_commander(&mut self, terms: &Terms, day: &Day<'_>, nth: usize, mut dice: Luck) {
        let campaign = &terms.campaign;
        let turn = self.common.turn;
        let roll = 2 + dice.below(6) + dice.below(6);
        let army = self.army_mut(day.side);
        let is_destroyed = army.units_of(nth).is_empty();
        let commander = &mut army.columns[nth].commander;
        if is_destroyed || (day.winner == Some(day.side.other()) && roll <= TAKEN && !commander.is_wounded(turn)) {
            return self.take_prisoner(terms, day.side, nth);
        } else if commander.is_wounded(turn) {
            return;
        }
        let mut news = Vec::new();
        if let Some(mark) = day.lesson().filter(|mark| commander.earn(*mark)) {
            news.push(format!("{} is now {}.", commander.title(campaign), mark.in_words()));
        }
        if day.winner == Some(day.side) {
            commander.victories = commander.victories.saturating_add(1);
            if commander.victories.is_multiple_of(A_PROMOTION) && commander.promote(campaign) {
                news.push(format!("{} is promoted, and is now {}.", commander.name, commander.title(campaign)));
            }
        }
        if roll <= WOUNDED {
            commander.wounded_until = turn + A_WOUND;
            news.push(format!(
                "{} is wounded (he rolled {roll} on two dice), and his deputy commands.",
                commander.title(campaign)
            ));
        }
        news.iter().for_each(|news| army.hear(news));
    }

    /// If his column is destroyed, both sides know that too. If not, a new man has it.
    fn take_prisoner(&mut self, terms: &Terms, side: Side, nth: usize) {
        let campaign = &terms.campaign;
        let prisoner = self.army(side).columns[nth].commander.clone();
        self.common.prisoners.push(prisoner.name.clone());
        self.proclaim(&format!(
            "{} has been taken prisoner by {}.",
            prisoner.title(campaign),
            campaign.army(side.other())
        ));
        if self.army(side).units_of(nth).is_empty() && !campaign.is_a_chain() {
            self.proclaim(&format!("Nothing is left of {} of {}.", terms.column(side, nth), campaign.army(side)));
            self.army_mut(side.other()).today_mut().reports[nth].units = 0;
        } else {
            let successor = Officer::new(self.fresh_name(campaign), Default::default(), Default::default());
            let army = self.army_mut(side);
            army.hear(&format!("{} now commands {}.", successor.title(campaign), terms.column(side, nth)));
            army.columns[nth].commander = successor;
        }
    }

    /// A side leaves the town of an encounter. A column with nowhere to go surrenders.
    pub(super) fn retreat(&mut self, terms: &Terms, encounter: &Encounter, side: Side) {
        let mut board = self.board(terms);
        let town = terms.town(encounter.town);
        for nth in board.fall_back(encounter, side) {
            let army = self.army_mut(side);
            for unit in army.units_of(nth) {
                army.regiments[unit].posting = Posting::Lost(format!("by surrender at {town}"));
            }
            self.proclaim(&format!("{} had no road left, and surrendered at {town}.", terms.column(side, nth)));
            self.take_prisoner(terms, side, nth);
        }
        for column in board.columns.iter().filter(|column| column.side == side) {
            if self.army(side).columns[column.nth].at != column.at {
                let news = format!("{} fell back to {}.", terms.column(side, column.nth), terms.town(column.at));
                self.army_mut(side).hear(&news);
            }
        }
        if board.has(side.other(), encounter.town) {
            self.army_mut(side.other()).hear(&format!("{} gave up the field at {town}.", terms.campaign.army(side)));
        }
        self.follow(&board);
    }
}

/// What both sides saw of each other's losses, before any stragglers came back.
fn toll(terms: &Terms, engagement: &Engagement, returns: &Returns) -> String {
    let [blue, red] = Side::BOTH.map(|side| {
        let fates = || engagement.stands[side as usize].iter().zip(&returns.fates[side as usize]);
        let count =
            |wanted: Fate| fates().filter(|(_, fate)| **fate == wanted).map(|(units, _)| units.len()).sum::<usize>();
        let army = terms.campaign.army(side);
        match (count(Fate::Lost), count(Fate::Mauled)) {
            (0, 0) => format!("{army} came through whole"),
            (0, mauled) => format!("{army} had {} mauled", counted(mauled, "unit")),
            (lost, 0) => format!("{army} lost {}", counted(lost, "unit")),
            (lost, mauled) => format!("{army} lost {} and had {mauled} mauled", counted(lost, "unit")),
        }
    });
    format!("On the field {blue}, and {red}.")
}

impl Day<'_> {
    /// A drawn battle leaves the field to the defender.
    fn held_the_field(&self) -> bool {
        self.winner.unwrap_or(self.engagement.attacker.other()) == self.side
    }

    fn lesson(&self) -> Option<Trait> {
        let has_attacked = self.engagement.attacker == self.side || self.occasion == Some(Occasion::Meeting);
        match (self.winner? == self.side, has_attacked) {
            (true, true) => Some(Trait::Dashing),
            (false, true) => Some(Trait::Wary),
            (true, false) if self.occasion == Some(Occasion::Rearguard) => Some(Trait::Slippery),
            (true, false) => Some(Trait::Steadfast),
            (false, false) => None,
        }
    }
}

/// A unit that is mauled for a second time is lost. Each that was hurt then rolls for its stragglers, and if they come
/// back it is a step better off. One that came through a victory unhurt has the honour of it.
fn call_the_roll(army: &mut Army, day: &Day<'_>, fates: &[Fate], dice: Luck) {
    let place = &day.engagement.place;
    let is_steadfast = day.columns.iter().any(|nth| army.columns[*nth].commander.has(Trait::Steadfast));
    let need = if day.held_the_field() { HELD_THE_FIELD } else { LEFT_THE_FIELD } - usize::from(is_steadfast);
    let [mut lost, mut mauled, mut rallied, mut honoured] = [const { Vec::new() }; 4];
    for (stand, fate) in day.engagement.stands[day.side as usize].iter().zip(fates) {
        for &nth in stand {
            let regiment = &mut army.regiments[nth];
            let has_rallied = *fate != Fate::Fit && dice.of(nth as u64).below(6) + 1 >= need;
            regiment.battles = regiment.battles.saturating_add(1);
            rallied.extend(has_rallied.then_some(nth));
            match (fate, regiment.is_mauled, has_rallied) {
                (Fate::Fit, ..) if day.winner == Some(day.side) && !regiment.honours.contains(place) => {
                    regiment.honours.push(place.clone());
                    honoured.push(nth);
                }
                (Fate::Fit, ..) | (Fate::Mauled, false, true) => {}
                (Fate::Mauled, false, false) | (_, _, true) => {
                    regiment.is_mauled = true;
                    mauled.push(nth);
                }
                (_, _, false) => {
                    regiment.posting = Posting::Lost(format!("at {place}"));
                    lost.push(nth);
                }
            }
        }
    }
    let stragglers = format!("stragglers came back, on a roll of {need}{}, to", if need < 6 { " or more" } else { "" });
    let honour = format!("the honour of {place} goes to");
    let mut lead = "At your roll call, ";
    for (words, units) in
        [(stragglers.as_str(), rallied), ("lost for good:", lost), ("still mauled:", mauled), (&honour, honoured)]
    {
        if !units.is_empty() {
            let names = if units.len() > MOST_NAMED { counted(units.len(), "unit") } else { army.names(&units) };
            army.hear(&format!("{}{words} {names}.", std::mem::take(&mut lead)));
        }
    }
}
