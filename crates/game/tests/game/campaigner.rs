//! A seeded player who does anything that a campaign allows, and checks the books after every step.

use std::collections::{BTreeMap, BTreeSet};

use galloper_field::{Field, Luck};
use galloper_game::campaign::{Action, CampaignGame, CampaignStep, Fate, MarchOrder, Returns, Settings, TownId};
use galloper_game::{Dispatch, Input, Setup};
use galloper_generals::Pack;
use galloper_model::{Period, Side};
use galloper_scenarios::campaign::Campaign;
use galloper_scenarios::{Collection, situations};

const MOST_STEPS: usize = 1000;
const SMALL_COLLECTION: &str = "title = 'A shoebox'\ntable = { size = [36, 24], measure = 'in' }
    [terrain]\nhill = 1\nwood = 1";

struct Campaigner {
    game: CampaignGame,
    records: Vec<String>,
    luck: Luck,
}

impl Campaigner {
    fn begin(campaign: Campaign, seed: u64) -> Self {
        let mut luck = Luck::new(seed);
        let mut settings = Settings::default();
        settings.side = Side::BOTH[luck.below(2)];
        settings.general = ["thinker:easy", "rush", "random"][luck.below(3)].into();
        settings.units = [3, 4, 7, 12, 36][luck.below(5)];
        [settings.supply, settings.forced_marches, settings.reinforcements, settings.couriers, settings.rumours] =
            [(); 5].map(|()| luck.below(4) > 0);
        let collection = (luck.below(2) == 0).then(|| small_collection(&campaign));
        let game = CampaignGame::begin(campaign, settings, collection, seed).unwrap();
        Self { records: game.records().collect(), game, luck }
    }

    fn finish(mut self) {
        let first: BTreeSet<String> = units(&self.game.roll()).into_keys().collect();
        for _ in 0..MOST_STEPS {
            if self.game.view().verdict.is_some() {
                return self.look_back();
            }
            let before = units(&self.game.roll());
            let (step, is_an_undo) = self.step();
            self.records.push(self.game.take(step));
            let after = units(&self.game.roll());
            assert!(first.iter().all(|name| after.contains_key(name)), "a unit has vanished");
            for (name, place) in before.iter().filter(|_| !is_an_undo) {
                assert!([place, "Lost"].contains(&after[name].as_str()), "{name} has left {place}");
            }
        }
        panic!("it never ended");
    }

    fn step(&mut self) -> (CampaignStep, bool) {
        let Self { game, luck, .. } = self;
        let view = game.view();
        if view.can_undo && luck.below(12) == 0 {
            return (game.step(Action::Undo).unwrap(), true);
        }
        let Some(battle) = &view.battle else {
            let town = TownId(luck.below(view.campaign.towns.len()) as u8);
            let orders =
                [MarchOrder::Stand, MarchOrder::Screen, MarchOrder::March(town), MarchOrder::ForcedMarch(town)];
            let order = orders[luck.below(if view.settings.forced_marches { 4 } else { 3 })];
            let column = view.columns[luck.below(view.columns.len())].nth;
            let action = if luck.below(3) == 0 { Action::March } else { Action::Order(column, order) };
            return (game.step(action).unwrap(), false);
        };
        let (text, seed) = game.battle().unwrap();
        Field::read(text).unwrap_or_else(|faults| panic!("{faults}\n{text}"));
        Setup::new(text, Pack::shipped("sectors").unwrap()).unwrap().begin(Side::Blue, &Input::usual(), seed).unwrap();
        for (stands, side) in battle.stands.iter().zip(Side::BOTH) {
            let names = stands.concat();
            assert_eq!(names.len(), BTreeSet::from_iter(&names).len(), "a unit is on the table twice");
            assert!((1..=view.settings.units).contains(&stands.iter().filter(|it| !it.is_empty()).count()), "{side}");
        }
        let mut returns = Returns::blank(&battle.scenario);
        returns.winner = [None, Some(Side::Blue), Some(Side::Red)][luck.below(3)];
        let worst = 1 + luck.below(3);
        returns.fates.iter_mut().flatten().for_each(|fate| *fate = Fate::ALL[luck.below(worst)]);
        (game.conclude(&returns, None).unwrap(), false)
    }

    fn look_back(&self) {
        let reopened = CampaignGame::open(&self.records).unwrap();
        assert_eq!(format!("{:?}", reopened.chronicle()), format!("{:?}", self.game.chronicle()));
        let view = self.game.view();
        let his = units(&self.game.chronicle().his_roll);
        let listed = view.campaign.side(view.settings.side.other()).columns.iter().flat_map(|it| &it.units);
        assert!(his.len() >= listed.count());
        assert!(self.game.step(Action::March).is_err());
    }
}

/// Three of the period's first type of troops and one of its second, for each side.
fn small_collection(campaign: &Campaign) -> Collection {
    let mut collection = Collection::read(SMALL_COLLECTION).unwrap();
    let armies = collection.periods.entry(Collection::heading(campaign.warfare(), campaign.period)).or_default();
    for side in Side::BOTH {
        armies.of_mut(side).extend(campaign.warfare().troops.iter().map(|kind| kind.id.clone()).zip([3, 1]));
    }
    collection
}

/// Where each unit of a roll is, by its name. None is in two places.
fn units(roll: &[Dispatch]) -> BTreeMap<String, String> {
    let mut places = BTreeMap::new();
    for (column, unit) in roll.iter().flat_map(|column| column.details.iter().map(move |unit| (column, unit))) {
        assert_eq!(places.insert(unit.label.clone(), column.title.clone()), None, "{} is in two places", unit.label);
    }
    places
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GALLOPER_GAMES").map_or(4, |count| count.parse().unwrap())
}

#[test]
fn finishes_every_shipped_campaign() {
    for (nth, (_, campaign)) in (0..).zip(Campaign::shipped()) {
        seeds().for_each(|seed| Campaigner::begin(campaign.clone(), 10 * seed + nth).finish());
    }
}

#[test]
fn finishes_a_generated_map_and_chain_in_every_period() {
    for (nth, period) in (0..).zip(Period::all()) {
        for seed in seeds().step_by(4).map(|seed| 100 * seed + nth) {
            let mut chain = Campaign::generated_chain(seed);
            chain.period = period;
            Campaigner::begin(chain, seed).finish();
            Campaigner::begin(Campaign::generated_map(period, None, seed), seed).finish();
        }
    }
}

#[test]
fn finishes_a_chain_of_any_situation() {
    for (nth, situation) in (0..).zip(situations()) {
        for seed in seeds().step_by(4).map(|seed| 100 * seed + nth) {
            let mut chain = Campaign::generated_chain(seed);
            chain.links.iter_mut().for_each(|link| link.situation = situation.id.into());
            Campaigner::begin(chain, seed).finish();
        }
    }
}
