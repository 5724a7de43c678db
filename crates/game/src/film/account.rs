//! The running account of a turn. It is in the past tense, which suits an army's name whether it is one or many.

use std::collections::BTreeMap;

use galloper_field::{Battle, Block, Fate, Piece};
use galloper_model::{Arm, CommandId, Side, Target};

use super::assaults::Attempts;
use super::staff::main_body;
use super::take::Take;
use super::{Deed, News, Phase};
use crate::wording::{capitalised, counted, listed};

/// So many enemy units that were never seen before are important news.
const A_BODY: usize = 3;
/// More units than this are counted, and not named.
const MOST_NAMED: usize = 3;

pub(super) fn news(phase: Phase, side: Side, text: &str, important: bool) -> News {
    News { phase, side, text: capitalised(text), important }
}

impl Take<'_> {
    pub(super) fn account(&self, attempts: &mut Vec<Attempts>) -> Vec<News> {
        let heard = self.reel.tidings.iter().filter(|(news, is_public)| *is_public || self.knows(news.side));
        let mut account: Vec<News> = heard.map(|(news, _)| news.clone()).collect();
        account.extend(self.commands().filter_map(|(side, it)| self.new_order(side, it)));
        account.extend(self.mishaps());
        account.extend(self.sighted());
        account.extend(self.commands().filter_map(|(side, command)| self.arrival(side, command)));
        for side in Side::BOTH {
            account.extend(self.fire(side));
            account.extend(self.assaults(side, attempts));
            account.extend(self.pursuits(side));
            account.extend(self.tally(side, Deed::Loss, Phase::Close, "lost"));
            account.extend(self.tally(side, Deed::Rally, Phase::Rally, "rallied"));
        }
        account.extend(self.reel.nerves.iter().filter(|(side, ..)| self.knows(*side)).map(|&(side, command, did)| {
            news(Phase::Close, side, &format!("{} {did}.", self.glossary.marked(side, command)), true)
        }));
        account.extend(self.reel.taken.iter().map(|&(place, by)| {
            let place = &self.after.field().scenario().place(place).name;
            news(Phase::Close, by, &format!("{} took {place}.", self.glossary.army(by)), true)
        }));
        account.extend(self.errands());
        account.sort_by_key(|it| it.phase);
        account
    }

    fn new_order(&self, side: Side, command: CommandId) -> Option<News> {
        let blocks = self.after.blocks(side).iter().zip(self.before.blocks(side));
        let is_new = |(now, was): &(&Block, &Block)| self.after.turn() == 0 || now.order != was.order;
        let changed: Vec<_> =
            blocks.filter(|(it, _)| it.command == command && it.is_in_hand()).filter(is_new).collect();
        let sharing = |block: &Block| changed.iter().filter(|(it, _)| it.order == block.order).count();
        let (chief, _) = changed.iter().max_by_key(|(block, _)| sharing(block))?;
        let is_whole = 2 * sharing(chief) > self.after.of_command(side, command).count();
        let fate = self
            .reel
            .rides
            .iter()
            .find(|it| (it.0, it.1) == (side, command) && matches!(it.3, Fate::Obeyed | Fate::Releases));
        let who = self.glossary.marked(side, command);
        let what = self.glossary.order(side, chief.order);
        let courier = &self.after.field().scenario().warfare().words.courier;
        let text = match (fate.map(|it| it.3), is_whole) {
            (Some(Fate::Releases), _) => format!("The {courier} released {who} from its support."),
            (Some(_), true) => format!("The {courier} reached {who} with the order to {what}."),
            (_, true) => format!("{who} was ordered to {what}."),
            (_, false) => format!("Part of {who} was ordered to {what}."),
        };
        Some(news(Phase::Orders, side, &text, false))
    }

    fn mishaps(&self) -> impl Iterator<Item = News> {
        let known = self.reel.rides.iter().filter(|(side, ..)| self.knows(*side));
        known.filter_map(|&(side, to, ref packet, fate)| {
            let befell = match fate {
                Fate::Lost => "was lost on the road".into(),
                Fate::Astray(wrong) => format!("was handed to {} by mistake", self.glossary.marked(side, wrong)),
                Fate::StruckOut => "was struck out, as that support was no longer possible".into(),
                _ => return None,
            };
            let (who, what) = (self.glossary.marked(side, to), self.glossary.order(side, packet.order()));
            Some(news(Phase::Orders, side, &format!("The order for {who} to {what} {befell}."), true))
        })
    }

    /// Enemies seen for the first time, place by place.
    fn sighted(&self) -> Vec<News> {
        let Some(eye) = self.eye else { return Vec::new() };
        let is_new = |unit| self.after.turn() == 0 || self.before.sighting(Piece { side: eye.other(), unit }).is_none();
        let mut places = BTreeMap::<String, Vec<Arm>>::new();
        for sighting in self.after.sightings(eye).filter(|it| is_new(it.unit)) {
            places
                .entry(self.glossary.whereabouts(self.after.field().point(sighting.cell)))
                .or_default()
                .push(sighting.arm);
        }
        let is_the_first = self.before.sightings(eye).next().is_none();
        let told = places.into_iter().map(|(whereabouts, mut arms)| {
            let (count, important) = (counted(arms.len(), "unit"), is_the_first || arms.len() >= A_BODY);
            arms.sort();
            arms.dedup();
            news(
                Phase::March,
                eye.other(),
                &format!("Enemy {} came into view {whereabouts}: {count}.", listed(arms)),
                important,
            )
        });
        told.collect()
    }

    /// A command that has come to the end of its march has nothing more to do, unless it gets a new order.
    fn arrival(&self, side: Side, command: CommandId) -> Option<News> {
        let block = main_body(self.after, side, command)?;
        let is_there = |battle: &Battle<'_>| {
            battle.of_command(side, command).any(|it| it.objective == block.objective && battle.has_arrived(side, it))
        };
        let target = self
            .glossary
            .target(side, block.order.target)
            .filter(|_| !matches!(block.order.target, Target::Command(_)))?;
        (is_there(self.after) && !is_there(self.before)).then(|| {
            let text = format!("{} reached {target}.", self.glossary.marked(side, command));
            news(Phase::March, side, &text, false)
        })
    }

    /// Fire is told of where it broke a unit. Otherwise it is told only who was hit.
    fn fire(&self, side: Side) -> Vec<News> {
        let army = self.glossary.army(side);
        let mut told = Vec::new();
        for (deed, did) in [(Deed::Shelling, "bombarded the ground"), (Deed::Smoke, "laid smoke")] {
            let own = self.acts(deed).filter(|act| act.side == side);
            told.extend(own.map(|act| format!("{army} {did} {}.", self.glossary.whereabouts(act.path[0]))));
        }
        let hits = self.acts(Deed::Fire).filter(|act| act.side == side && act.hits > 0);
        let was_in_a_melee = |piece: Piece| self.acts(Deed::Melee).any(|it| [it.by, it.against].contains(&Some(piece)));
        let broke =
            |piece: Piece| (self.did(piece, Deed::Rout) || self.did(piece, Deed::Loss)) && !was_in_a_melee(piece);
        let (telling, others): (Vec<_>, Vec<_>) = hits.partition(|act| act.against.is_some_and(broke));
        let fire = if self.after.field().scenario().warfare().gunpowder { "Fire" } else { "Shooting" };
        if let Some(broken) = self.named(telling.iter().filter_map(|act| act.against)) {
            let shooters = self.named(telling.iter().filter_map(|act| act.by)).unwrap_or("troops out of sight".into());
            told.push(format!("{fire} from {shooters} broke {broken}."));
        }
        let hit = self.named(others.iter().filter_map(|act| act.against));
        told.extend(hit.map(|units| format!("{fire} from {army} hit {units}.")));
        told.into_iter().map(|text| news(Phase::Fire, side, &text, false)).collect()
    }

    fn pursuits(&self, side: Side) -> Option<News> {
        let is_seen = |piece: Piece| self.reel.shows(piece, self.eye);
        let caught = self.reel.caught.iter().filter(|(by, quarry)| by.side == side && is_seen(*by) && is_seen(*quarry));
        let pursuers = self.named(caught.clone().map(|(pursuer, _)| *pursuer))?;
        let quarry = self.named(caught.map(|(_, quarry)| *quarry))?;
        Some(news(Phase::Melee, side, &format!("{pursuers} cut down {quarry} as they ran."), false))
    }

    fn tally(&self, side: Side, deed: Deed, phase: Phase, did: &str) -> Option<News> {
        let pieces = self.acts(deed).filter(|act| act.side == side).filter_map(|act| act.by);
        let count = pieces.clone().count();
        let units = if count > MOST_NAMED { counted(count, "unit") } else { self.named(pieces)? };
        Some(news(phase, side, &format!("{} {did} {units}.", self.glossary.army(side)), false))
    }

    /// Some units of one side: "Tula and Perm", or "5 units of Baden brigade".
    pub(super) fn named(&self, pieces: impl Iterator<Item = Piece>) -> Option<String> {
        self.name_for(pieces.collect())
    }

    fn name_for(&self, mut pieces: Vec<Piece>) -> Option<String> {
        pieces.sort_by_key(|piece| piece.unit);
        pieces.dedup();
        match pieces.len() {
            0 => None,
            1..=MOST_NAMED => Some(listed(pieces.iter().map(|piece| self.glossary.unit(*piece)))),
            count => {
                let side = pieces[0].side;
                let command = |piece: &Piece| self.blocks(*piece)[1].command;
                let is_one_command = self.knows(side) && pieces.iter().all(|it| command(it) == command(&pieces[0]));
                let whose = if is_one_command {
                    self.glossary.command(side, command(&pieces[0]))
                } else {
                    self.glossary.army(side).into()
                };
                Some(format!("{} of {whose}", counted(count, "unit")))
            }
        }
    }
}
