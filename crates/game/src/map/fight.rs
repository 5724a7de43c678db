//! Deploying the armies of a map game, and fighting one turn of it.

use galloper_field::{Battle, Delivery, Luck, Packet, Ride};
use galloper_generals::{Leading, Rules, Working};
use galloper_model::{CommandId, Commission, Force, Side, UnitId};
use galloper_tables::{Error, Seeded, Tally};

use super::MapGame;
use super::record::{Fought, Position, UnderWay};
use crate::couriers::{Road, bystanders};
use crate::film::{Frame, Glossary, Reel};
use crate::journal::Packed;
use crate::trial::{Onlooker, seed_of};

/// What the couriers' dice are for, among a game's.
const COURIERS: u64 = 2;

/// Blue's and red's. The player has none.
type Leaders<'a> = [Option<Box<dyn Leading + 'a>>; 2];

impl MapGame {
    pub(super) fn resume(&self, under_way: &UnderWay) -> Option<(Battle<'_>, Leaders<'_>)> {
        let leader = |side: Side| match (&self.leaders[side as usize], under_way.memories[side as usize].clone()) {
            (Some(leader), memory) => {
                leader.resume_under(self.rules(side), &self.field, side, seed_of(side, self.seed()), memory?).map(Some)
            }
            (None, _) => Some(None),
        };
        Some((Battle::resume(&self.field, under_way.snapshot.clone())?, [leader(Side::Blue)?, leader(Side::Red)?]))
    }

    fn rules(&self, side: Side) -> &Rules {
        &self.setup().rules[side as usize]
    }

    /// The player's army where they have put it, under the orders that they have written.
    pub(super) fn drawn_up(&self, position: &Position, side: Side) -> Force {
        let scenario = self.field.scenario();
        let mut force =
            Force::commissioned(scenario, side, Commission::draw(scenario, side, seed_of(side, self.seed())));
        for troop in &mut force.troops {
            if !scenario.army(side).commands[troop.command.index()].is_fixed() {
                troop.at = position.placed[side as usize][troop.command.index()];
            }
            troop.order = position.drafts[side as usize][troop.command.index()].unwrap_or(troop.order);
        }
        force
    }

    /// Both armies take the field. Opening orders are received at once.
    pub(super) fn muster(&self, position: &mut Position) -> Result<Fought, Error> {
        let scenario = self.field.scenario();
        let seed = self.seed();
        let mut working = Vec::new();
        let mut deploy = |side: Side| {
            let mut rolls = Vec::new();
            let mut rules = self.rules(side).clone();
            rules.characters = self.characters(side, &mut rolls)?;
            working.extend(rolls.into_iter().map(|roll| (side, roll)));
            match &self.leaders[side as usize] {
                Some(leader) => leader
                    .take_command_under(&rules, &self.field, side, seed_of(side, seed))
                    .map(|(force, it)| (force, Some(it))),
                None => Ok((self.drawn_up(position, side), None)),
            }
        };
        let (blue, blues) = deploy(Side::Blue)?;
        let (red, reds) = deploy(Side::Red)?;
        let mut battle = Battle::new(&self.field, [&blue, &red], seed);
        let mut leaders = [blues, reds];
        give_orders(&mut battle, &mut leaders)?;
        for side in Side::BOTH.into_iter().filter(|side| self.setup().by_courier[*side as usize]) {
            let listed = || scenario.army(side).commands.iter().map(|it| it.commander.rating).collect();
            let ratings: Vec<_> = self.leaders[side as usize].as_ref().map_or_else(listed, |leader| {
                leader.commands(scenario, side).into_iter().map(|(_, commander)| commander.rating).collect()
            });
            battle.use_couriers(side, scenario.army(side).commander.rating, ratings);
        }
        Ok(self.close(position, Reel::new(&battle), &battle, leaders, [blue.commands, red.commands], working))
    }

    /// Fights the next turn, after deploying if this is the first.
    pub(super) fn fight(&self, position: &mut Position) -> Result<Vec<Fought>, Error> {
        let deployment = if position.battle.is_none() { Some(self.muster(position)?) } else { None };
        let under_way = position.battle.take().expect("the armies have been deployed");
        let (mut battle, mut leaders) = self.resume(&under_way).expect("a position is checked as it is read");
        let mut reel = Reel::new(&battle);
        battle.begin_turn();
        give_orders(&mut battle, &mut leaders)?;
        for side in Side::BOTH {
            let drafts = (0..).map(CommandId).zip(&position.drafts[side as usize]);
            for (command, order) in drafts.filter_map(|(command, order)| Some((command, (*order)?))) {
                battle.headquarters(side).order(order, |_, block| block.command == command && block.is_on_the_field());
            }
        }
        let glossary = Glossary::new(&self.field, &under_way.commands);
        let mut working = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| self.setup().unbidden) {
            let mut rolls = Vec::new();
            self.act_unbidden(&mut battle, &glossary, side, &mut reel, &mut rolls)?;
            working.extend(rolls.into_iter().map(|roll| (side, roll)));
        }
        let before = battle.clone();
        let mut dice =
            Seeded::resume(Luck::new(self.seed()).of(COURIERS).seed(), battle.turn().into(), Tally::default());
        let ride = |side: Side, ride: Ride<'_, Packet>| {
            let mut rolls = Vec::new();
            let delivery = self.ride(&before, &glossary, side, &ride, &mut dice, &mut rolls);
            working.extend(rolls.into_iter().map(|roll| (side, roll)));
            delivery
        };
        let mut onlooker: Onlooker<'_> = &mut |event| reel.see(event);
        battle.play_turn_with(ride, &mut onlooker)?;
        position.outcome = battle.outcome();
        let turn = self.close(position, reel, &battle, leaders, under_way.commands, working);
        Ok(deployment.into_iter().chain([turn]).collect())
    }

    fn ride(
        &self,
        battle: &Battle<'_>,
        glossary: &Glossary<'_>,
        side: Side,
        ride: &Ride<'_, Packet>,
        dice: &mut Seeded,
        working: &mut Vec<Working>,
    ) -> Result<Delivery<Packet>, Error> {
        let who = glossary.marked(side, ride.to);
        let what = glossary.order(side, ride.order.order());
        let astray = || {
            let wrong = *bystanders(battle.relay(side)?.staff(), ride.to, ride.order).first()?;
            let units = (0..).map(UnitId).zip(battle.blocks(side)).filter(|(_, block)| block.command == wrong);
            Some((wrong, ride.order.readdressed(units.map(|(unit, _)| unit).collect())))
        };
        let road = Road { by_courier: true, mishaps: self.setup().mishaps };
        road.ride(&mut self.couriers.clerk(dice, false, working), &who, &what, ride, astray)
    }

    /// Puts the battle away until the next turn, and develops what was recorded of this one.
    fn close(
        &self,
        position: &mut Position,
        mut reel: Reel<'_>,
        battle: &Battle<'_>,
        mut leaders: Leaders<'_>,
        commands: [Vec<String>; 2],
        rides: Vec<(Side, Working)>,
    ) -> Fought {
        let glossary = Glossary::new(&self.field, &commands);
        for (side, leader) in Side::BOTH.into_iter().zip(&mut leaders) {
            leader.iter_mut().flat_map(|leader| leader.tidings()).for_each(|text| reel.hear(side, text, true));
        }
        let last = self.fought().next_back();
        let develop = |eye, last: Option<&Packed<Frame>>| {
            Packed::new(&reel.develop(battle, &glossary, eye, last.map(Packed::unpack).as_ref()))
        };
        let whole = develop(None, last.map(|turn| &turn.whole));
        let seen = self.eye().map(|eye| develop(Some(eye), last.and_then(|turn| turn.seen.as_ref())));
        let decided = Side::BOTH.into_iter().zip(&mut leaders).flat_map(|(side, leader)| {
            leader.iter_mut().flat_map(|leader| leader.working()).map(move |working| (side, working))
        });
        let working = Packed::new(&decided.chain(rides).collect());
        let memories = leaders.map(|leader| leader.map(|it| it.memory()));
        position.battle = Some(UnderWay { snapshot: battle.snapshot(), memories, commands });
        position.drafts.iter_mut().for_each(|drafts| drafts.fill(None));
        position.unchosen.clear();
        Fought { whole, seen, working }
    }
}

fn give_orders(battle: &mut Battle<'_>, leaders: &mut Leaders<'_>) -> Result<(), Error> {
    let mut generals = Side::BOTH.into_iter().zip(leaders).filter_map(|(side, leader)| Some((side, leader.as_mut()?)));
    generals.try_for_each(|(side, leader)| leader.lead(&mut battle.headquarters(side)))
}
