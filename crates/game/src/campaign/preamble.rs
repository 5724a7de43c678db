//! What a campaign's battle is called, and what its briefing says of how it came about.

use galloper_model::{Scenario, Side, capitalised, ordinal};
use galloper_scenarios::staging::Locality;

use super::encounter::{Encounter, Entry, Occasion};
use super::terms::Terms;
use super::war::War;
use crate::wording::listed;

impl War {
    /// "The 2nd battle of Altdorf".
    pub(super) fn title(&self, terms: &Terms, encounter: &Encounter) -> String {
        let town = terms.town(encounter.town);
        let times = self.armies[0].diary.iter().filter(|page| page.battles.contains(&encounter.town)).count();
        match (encounter.occasion, times) {
            (Occasion::Rearguard, _) => format!("The rearguard at {town}"),
            (_, 0 | 1) => format!("The battle of {town}"),
            _ => format!("The {} battle of {town}", ordinal(times)),
        }
    }

    /// What the player must know in order to set it out. `stands` are those of blue's roster and red's.
    pub(super) fn notes(&self, scenario: &Scenario, stands: &[Vec<Vec<usize>>; 2]) -> Vec<String> {
        let mauled = |side: Side| {
            let army = self.army(side);
            let is_mauled = |stand: &&Vec<usize>| {
                2 * stand.iter().filter(|it| army.regiments[**it].is_mauled).count() > stand.len()
            };
            let names = listed(stands[side as usize].iter().filter(is_mauled).map(|stand| army.names(&stand[..1])));
            let army = capitalised(&scenario.army(side).name);
            (!names.is_empty()).then(|| format!("{army} have {names} mauled already, and so a grade worse than usual."))
        };
        let is_scaled = stands.iter().flatten().any(|stand| stand.len() > 1);
        let scaling = is_scaled.then(|| "Both armies are scaled down, so some units stand for more than one.".into());
        scaling.into_iter().chain(Side::BOTH.into_iter().filter_map(mauled)).collect()
    }
}

pub(super) fn how_it_came_about(terms: &Terms, encounter: &Encounter, locality: &Locality<'_>) -> String {
    let attackers = capitalised(&terms.campaign.army(encounter.attacker));
    let defenders = terms.campaign.army(encounter.attacker.other());
    let (town, from) = (locality.town, terms.town(encounter.from));
    let lead = match encounter.occasion {
        Occasion::Meeting => {
            format!("{attackers} and {defenders} have both marched on {town}, and their vanguards have met.")
        }
        Occasion::Rearguard => {
            format!(
                "{attackers} have come up from {from}, and caught {defenders} as they were leaving {town}. Half have got clear, and the rest must turn and fight."
            )
        }
        Occasion::River => format!(
            "{attackers} have come from {from} to cross {}, and {defenders} hold the far bank.",
            locality.river.unwrap_or_default()
        ),
        Occasion::Pass => {
            format!("{attackers} are coming through the pass from {from}, and {defenders} are waiting at {town}.")
        }
        Occasion::Heights => {
            format!("{attackers} have come from {from}, to find {defenders} on the high ground by {town}.")
        }
        Occasion::Fortress => format!("{attackers} have come from {from}, to find {defenders} in the works of {town}."),
        Occasion::OpenField => {
            format!("{attackers} have come from {from}, and {defenders} have drawn up to meet them at {town}.")
        }
    };
    let latecomers = encounter.parties.iter().filter_map(|party| {
        let army = capitalised(&terms.campaign.army(party.side));
        match party.entry {
            Entry::OnTheField => None,
            Entry::ByAnotherRoad(from) => {
                Some(format!(" {army} have another column on the road from {}.", terms.town(from)))
            }
            Entry::ToTheGuns(from) => {
                Some(format!(" {army} have a column at {}, which is marching to the guns.", terms.town(from)))
            }
        }
    });
    let mut latecomers: Vec<String> = latecomers.collect();
    latecomers.dedup();
    lead + &latecomers.concat()
}
