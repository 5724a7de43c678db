//! The rules of a campaign, each on a small map.

use galloper_game::campaign::{Action, CampaignGame, Fate, MarchOrder, Returns, Settings, TownId, trial};
use galloper_game::{Saved, Stored};
use galloper_generals::Leader;
use galloper_model::{Arm, PlaceKind, Scenario, Side};
use galloper_scenarios::campaign::Campaign;

use crate::altered;

const TOWNS: [&str; 7] = ["Ash", "Birch", "Cedar", "Dale", "Elm", "Fir", "Gorse"];

/// Seven towns along a road, with a depot at each end and a river between Cedar and Dale. Each column is a town and so
/// many battalions. Red's aim is Ash, and blue's is Gorse.
fn road(blue: &[(&str, usize)], red: &[(&str, usize)]) -> String {
    let town = |(nth, name): (usize, &&str)| {
        let depot = ["", ", depot = true, held_by = 'blue'", ", depot = true, held_by = 'red'"];
        format!(
            "{{ name = '{name}', at = [{}, 400]{} }},",
            60 + 180 * nth,
            depot[usize::from(nth == 0) + 2 * usize::from(nth == 6)]
        )
    };
    let towns: String = TOWNS.iter().enumerate().map(town).collect();
    let roads: String =
        TOWNS.windows(2).map(|ends| format!("{{ from = '{}', to = '{}' }},", ends[0], ends[1])).collect();
    let army = |side: &str, aim: &str, columns: &[(&str, usize)]| {
        let column = |(nth, (at, units)): (usize, &(&str, usize))| {
            let units: String =
                (1..=*units).map(|it| format!("{{ name = '{side} {nth}{it}', arm = 'infantry' }},")).collect();
            format!("[[{side}.columns]]\nname = '{side} column {nth}'\nat = '{at}'\nunits = [{units}]\n")
        };
        format!(
            "[{side}]\naims = [{{ town = '{aim}' }}]\n{}",
            columns.iter().enumerate().map(column).collect::<String>()
        )
    };
    format!(
        "title = 'The road'\nturns = 8\ntowns = [{towns}]\nroads = [{roads}]
        rivers = [{{ name = 'the Wend', path = [[510, 0], [510, 800]] }}]\n{}{}",
        army("blue", "Gorse", blue),
        army("red", "Ash", red),
    )
}

/// Blue's, against a general who marches straight on Ash.
fn begin(text: &str, seed: u64, change: impl FnOnce(&mut Settings)) -> CampaignGame {
    let mut settings = Settings::default();
    settings.general = "rush".into();
    change(&mut settings);
    CampaignGame::begin(Campaign::read(text).unwrap(), settings, None, seed).unwrap()
}

fn town(name: &str) -> TownId {
    TownId(TOWNS.iter().position(|it| *it == name).unwrap() as u8)
}

/// Gives some orders and marches, and gives the news.
fn turn(game: &mut CampaignGame, orders: &[(usize, MarchOrder)]) -> String {
    for action in orders.iter().map(|(column, order)| Action::Order(*column, *order)).chain([Action::March]) {
        game.take(game.step(action).unwrap());
    }
    game.view().news.join(" ")
}

/// Every unit of a side meets one fate.
fn decide(game: &mut CampaignGame, winner: Side, fates: [Fate; 2]) -> String {
    let mut returns = Returns::blank(&battle(game));
    returns.winner = Some(winner);
    returns.fates.iter_mut().zip(fates).for_each(|(units, fate)| units.fill(fate));
    game.take(game.conclude(&returns, None).unwrap());
    game.view().news.join(" ")
}

fn battle(game: &CampaignGame) -> Scenario {
    game.view().battle.expect("there is a battle").scenario
}

fn count(game: &CampaignGame, words: &str) -> usize {
    game.roll().iter().flat_map(|column| &column.details).filter(|unit| unit.text.contains(words)).count()
}

#[test]
fn a_battle_has_the_ground_of_its_town_and_a_column_a_march_away_comes_late() {
    let mut game = begin(&road(&[("Cedar", 5), ("Birch", 3)], &[("Dale", 7)]), 1, |_| {});
    turn(&mut game, &[]);
    let scenario = battle(&game);
    assert_eq!(scenario.title, "The battle of Cedar");
    assert!(scenario.places.iter().any(|place| place.kind == PlaceKind::River && place.name == "the Wend"));
    let late = scenario.blue.commands.iter().find(|command| command.name.contains("blue column 1")).unwrap();
    assert!(late.arrives.is_some() && late.units.len() == 3);
    assert_eq!([scenario.blue.roster().len(), scenario.red.roster().len()], [8, 7]);
    assert!(game.step(Action::March).is_err());
}

#[test]
fn a_column_that_is_caught_retreating_fights_a_rearguard_with_half_its_units() {
    let retreat = |seed| {
        let mut game = begin(&road(&[("Dale", 8)], &[("Elm", 8)]), seed, |_| {});
        turn(&mut game, &[(0, MarchOrder::March(town("Ash")))]);
        game.view().battle.map(|battle| battle.scenario)
    };
    let caught: Vec<Scenario> = (0..30).filter_map(retreat).collect();
    assert!((4..=18).contains(&caught.len()), "{} of 30 were caught", caught.len());
    assert_eq!(caught[0].title, "The rearguard at Dale");
    assert_eq!(caught[0].blue.roster().iter().filter(|unit| unit.arm != Arm::Train).count(), 4);
}

#[test]
fn big_armies_are_scaled_down_together_and_a_stand_passes_its_fate_to_its_units() {
    let mut game = begin(&road(&[("Dale", 24)], &[("Elm", 16)]), 1, |it| it.units = 6);
    turn(&mut game, &[]);
    assert_eq!([battle(&game).blue.roster().len(), battle(&game).red.roster().len()], [6, 4]);
    decide(&mut game, Side::Blue, [Fate::Fit, Fate::Mauled]);
    assert_eq!(count(&game, "Honours: Dale"), 24);
}

#[test]
fn a_late_column_keeps_a_stand_of_its_own_and_a_stand_has_all_the_men_of_its_units() {
    let text = road(&[("Dale", 14), ("Cedar", 1)], &[("Elm", 17)]).replace("arm =", "strength = 500, arm =");
    let mut game = begin(&text, 1, |it| it.units = 4);
    turn(&mut game, &[]);
    let battle = game.view().battle.unwrap();
    assert!(battle.stands[0].contains(&vec!["blue 11".into()]));
    assert!(battle.scenario.briefing.contains("have a column at Cedar, which is marching to the guns"));
    assert_eq!(battle.scenario.blue.roster().iter().map(|unit| unit.strength).sum::<u32>(), 15 * 500);
}

#[test]
fn a_stand_is_of_one_arm_wherever_there_are_enough_of_each() {
    let mixed = road(&[("Dale", 12)], &[("Elm", 12)]);
    let text = ["02", "06", "09"].iter().fold(mixed, |text, nth| {
        altered(&text, &format!("'blue {nth}', arm = 'infantry'"), &format!("'horse {nth}', arm = 'cavalry'"))
    });
    let mut game = begin(&text, 1, |it| it.units = 4);
    turn(&mut game, &[]);
    assert!(
        game.view().battle.unwrap().stands[0].contains(&["horse 02", "horse 06", "horse 09"].map(String::from).into())
    );
}

#[test]
fn a_double_tap_makes_a_twin_but_an_edited_campaign_does_not() {
    let chain =
        |seed| CampaignGame::begin(Campaign::named("the-siege").unwrap(), Settings::default(), None, seed).unwrap();
    assert!(chain(1).is_an_unplayed_twin_of(&chain(2)));
    let map = |units| begin(&road(&[("Ash", units)], &[("Gorse", 3)]), 1, |_| {});
    assert!(map(3).is_an_unplayed_twin_of(&map(3)) && !map(3).is_an_unplayed_twin_of(&map(4)));
}

#[test]
fn more_stragglers_come_back_to_the_side_that_held_the_field() {
    let lost = |winner| {
        let mut game = begin(&road(&[("Dale", 60)], &[("Elm", 60)]), 1, |_| {});
        turn(&mut game, &[]);
        decide(&mut game, winner, [Fate::Lost, Fate::Fit]);
        count(&game, "lost at Dale")
    };
    let (held, left) = (lost(Side::Blue), lost(Side::Red));
    assert!(0 < held && held + 8 < left && left < 60, "{held} and {left}");
}

#[test]
fn an_order_to_a_distant_column_takes_a_turn_unless_couriers_are_off() {
    for (couriers, at) in [(true, ["Dale", "Cedar"]), (false, ["Cedar", "Birch"])] {
        let mut game = begin(&road(&[("Ash", 3), ("Dale", 3)], &[("Gorse", 3)]), 1, |it| it.couriers = couriers);
        turn(&mut game, &[(1, MarchOrder::March(town("Ash")))]);
        assert_eq!(game.view().columns[1].at, town(at[0]));
        turn(&mut game, &[]);
        assert_eq!(game.view().columns[1].at, town(at[1]));
    }
}

#[test]
fn a_forced_march_goes_two_roads_and_mauls_a_third() {
    let text = road(&[("Ash", 6)], &[("Gorse", 3)]);
    let order = MarchOrder::ForcedMarch(town("Dale"));
    let mut game = begin(&text, 1, |_| {});
    turn(&mut game, &[(0, order)]);
    assert_eq!((game.view().columns[0].at, count(&game, "mauled")), (town("Cedar"), 2));
    turn(&mut game, &[(0, MarchOrder::Stand)]);
    assert_eq!(count(&game, "mauled"), 0);
    assert!(begin(&text, 1, |it| it.forced_marches = false).step(Action::Order(0, order)).is_err());
}

#[test]
fn supply_and_reinforcements_can_each_be_turned_off() {
    let standing =
        altered(&road(&[("Elm", 6)], &[("Gorse", 3)]), "aims = [{ town = 'Ash' }]", "aims = [{ town = 'Gorse' }]");
    for (is_on, hungry, recruits) in [(true, 4, 1), (false, 0, 0)] {
        let mut game = begin(&standing, 1, |it| (it.supply, it.reinforcements) = (is_on, is_on));
        let news: String = (0..4).map(|_| turn(&mut game, &[])).collect();
        assert_eq!([news.matches("out of supply").count(), news.matches("has joined").count()], [hungry, recruits]);
    }
}

#[test]
fn a_commander_gains_a_trait_and_is_promoted_and_the_enemy_remembers_the_player() {
    let mut game = begin(&road(&[("Dale", 6)], &[("Elm", 9)]), 2, |_| {});
    let mut news = String::new();
    for _ in 0..3 {
        turn(&mut game, &[]);
        news += &decide(&mut game, Side::Blue, [Fate::Fit; 2]);
    }
    assert!(news.contains("is now steadfast") && news.contains("is promoted"), "{news}");
    let opinions = game.reputation().join(" ");
    assert!(opinions.contains("wait to be attacked") && opinions.contains("won without the numbers"), "{opinions}");
}

#[test]
fn an_undo_meets_the_same_dice_and_the_chronicle_tells_of_it() {
    let mut game = CampaignGame::begin(Campaign::named("the-valley").unwrap(), Settings::default(), None, 3).unwrap();
    turn(&mut game, &[]);
    let first = format!("{:?}", game.view().chart);
    game.take(game.step(Action::Undo).unwrap());
    turn(&mut game, &[]);
    assert_eq!(format!("{:?}", game.view().chart), first);
    assert_eq!(game.chronicle().notes, ["You took back 1 turn."]);
}

#[test]
fn a_chain_branches_on_the_result() {
    for (winner, next) in [(Side::Blue, "Out of the gates"), (Side::Red, "The garrison starves")] {
        let mut game =
            CampaignGame::begin(Campaign::named("the-siege").unwrap(), Settings::default(), None, 3).unwrap();
        decide(&mut game, winner, [Fate::Fit; 2]);
        let view = game.view();
        assert_eq!(view.campaign.links[view.next_link.unwrap()].title, next);
    }
}

#[test]
fn the_thinker_refuses_a_hopeless_battle_and_seeks_an_easy_one() {
    let fights = |own: usize, his: usize| {
        let text = altered(&road(&[("Dale", own)], &[("Elm", his)]), "turns = 8", "turns = 12");
        let mut game = begin(&text, 1, |it| it.general = "thinker:quick".into());
        (1..=12).find(|_| {
            turn(&mut game, &[]);
            game.battle().is_some()
        })
    };
    assert_eq!(fights(10, 5), None);
    assert!(fights(5, 12).is_some());
}

#[test]
fn the_thinker_beats_rush_from_both_sides_and_a_trial_repeats_itself() {
    let (campaign, thinker) = (Campaign::named("the-ilmen-line").unwrap(), Leader::built_in("thinker:quick").unwrap());
    let fight = |generals, range| trial(&campaign, generals, &Leader::Rush, 1, range).unwrap();
    let as_blue = fight([&thinker, &Leader::Rush], 0..6);
    assert!(as_blue.wins[0] + fight([&Leader::Rush, &thinker], 0..6).wins[1] >= 9);
    assert_eq!(fight([&thinker, &Leader::Rush], 0..2) + fight([&thinker, &Leader::Rush], 2..6), as_blue);
}

#[test]
fn every_released_format_opens_with_its_battle_and_plays_on() {
    for file in [include_str!("../saved-campaigns/2-chain.json"), include_str!("../saved-campaigns/2-map.json")] {
        let imported = Stored::import(file.as_bytes()).unwrap();
        let Stored::Campaign(game) = imported.stored else { panic!("it is a battle") };
        assert!(game.is_its_battle(&imported.under_way.unwrap()));
        assert!(game.chronicle().chapters.iter().any(|chapter| !chapter.battles.is_empty()));
        for action in [Action::Settle, Action::Undo] {
            game.step(action).unwrap();
        }
        assert!(Saved::import(file.as_bytes()).is_err());
    }
}
