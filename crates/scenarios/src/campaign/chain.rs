//! Generating a chain, and raising the armies of any chain.

use galloper_model::{Side, Unit};

use super::{Campaign, Link, ListedColumn};
use crate::library::Lots;
use crate::{Collection, Lack, Request, Situation};

const OPENINGS: &[&str] = &["meeting-engagement", "march-to-the-guns", "cross-purposes"];
/// In which the side that has just won attacks.
const ADVANCES: &[&str] = &[
    "river-crossing",
    "hidden-ford",
    "pursuit",
    "flank-march",
    "the-outwork",
    "rearguard",
    "delaying-action",
    "bridgehead",
];
/// In which the side that has just lost does.
const RIPOSTES: &[&str] = &["raid", "camp-surprised", "counter-attack", "the-snatch", "wreck-the-bridge", "breakout"];
const FINALES: &[&str] = &["pitched-battle", "the-heights", "two-against-one", "the-feint"];

const WARS: &[&str] =
    &["winter", "spring", "summer", "harvest", "border", "cousins'", "salt", "river", "hungry", "short"];

impl Campaign {
    /// Four battles, out of six: a meeting, the winner's advance, the loser's riposte, and one that counts double.
    pub fn generated_chain(seed: u64) -> Self {
        let mut lots = Lots::new(seed, "chain", "links");
        let [opening, advances, ripostes, finale] =
            [OPENINGS, ADVANCES, RIPOSTES, FINALES].map(|situations| lots.shuffled(situations.to_vec()));
        let advance = |side: Side| {
            let story = format!("The initiative is with {{{side}}}, who mean to give the enemy no rest.");
            link(advances[side as usize], side, &story)
        };
        let riposte = |side: Side| {
            let story = format!("After that check, {{{side}}} must strike back or lose the war.");
            link(ripostes[side as usize], side, &story)
        };
        let last =
            "Neither army can keep the field much longer. There is time for one more battle, and it counts double.";
        let mut links = vec![
            link(opening[0], Side::Blue, "War is declared, and {blue} and {red} are both on the march."),
            advance(Side::Blue),
            advance(Side::Red),
            riposte(Side::Red),
            riposte(Side::Blue),
            Link { points: 2, ..link(finale[0], *lots.one_of(&Side::BOTH), last) },
        ];
        for (nth, [won, lost]) in [[1, 2], [3, 4], [3, 4], [5, 5], [5, 5]].into_iter().enumerate() {
            links[nth].if_blue_wins = Some(links[won].title.clone());
            links[nth].otherwise = Some(links[lost].title.clone());
        }
        Self {
            title: format!("The {} war", lots.one_of(WARS)),
            summary: "Four battles: a meeting, the winner's advance, the loser's riposte, and a decision.".into(),
            links,
            ..Self::default()
        }
    }

    /// Gives each side of a chain that has no army one of so many `units`, as far as the collection has them.
    pub fn raise_armies(&mut self, units: usize, collection: Option<&Collection>, seed: u64) -> Result<(), Lack> {
        for (side, (name, units)) in Side::BOTH.into_iter().zip(self.levy(units, collection, seed)?) {
            let army = self.side_mut(side);
            if army.name.is_empty() {
                army.name = name;
            }
            if army.columns.is_empty() {
                army.columns.push(ListedColumn { name: "the army".into(), units, ..ListedColumn::default() });
            }
        }
        Ok(())
    }

    /// A request for one of its battles.
    pub fn request(
        &self,
        situation: &'static Situation,
        units: usize,
        collection: Option<&Collection>,
        seed: u64,
    ) -> Request {
        let mut request = Request::new(situation, self.period, units, seed);
        request.own_period.clone_from(&self.own_period);
        request.collection = collection.cloned();
        request
    }

    /// A name and the usual mix of troops, for blue and for red.
    pub(super) fn levy(
        &self,
        units: usize,
        collection: Option<&Collection>,
        seed: u64,
    ) -> Result<[(String, Vec<Unit>); 2], Lack> {
        self.request(known("pitched-battle"), units, collection, seed).whole_armies()
    }
}

fn known(situation: &str) -> &'static Situation {
    Situation::named(situation).expect("the library has this situation")
}

/// One that is worth a point, and leads nowhere yet.
fn link(situation: &str, attacker: Side, story: &str) -> Link {
    Link {
        title: known(situation).title.clone(),
        story: story.into(),
        situation: situation.into(),
        attacker,
        points: 1,
        if_blue_wins: None,
        otherwise: None,
    }
}
