use galloper_game::{Dispatch, Game, Input, Setup, Stop};
use galloper_generals::Pack;
use galloper_model::{Piece, Scenario, Side};

use crate::{Play, begin, detail, gist};

/// Markers at Smoliani.
const WEST_BRIDGE: &str = "11";
const SMOLIANI: &str = "18";

fn order(command: &str, to: &str) -> Input {
    Input::usual().with("command", command).with("to", to)
}

/// The French, with Partouneaux (I) bound for Smoliani, and the chits and dice in the test's hands.
fn french(settings: &[(&str, &str)]) -> Game {
    let mut game = begin(
        "smoliani",
        "options",
        Side::Blue,
        &[&[("my_couriers", "yes"), ("turn_order", "real")], settings].concat(),
        1,
    );
    game.tap("next");
    game.answer("order", &order("I", SMOLIANI));
    game.tap("next");
    game
}

/// Draws whatever is left in the cup.
fn finish_turn(game: &mut Game) -> Vec<Dispatch> {
    let mut told = Vec::new();
    while !game.view().controls.next.unwrap().label.starts_with("Begin") {
        told.extend(game.tap("next"));
    }
    told
}

fn row(game: &Game, nth: usize) -> Dispatch {
    game.view().sheets[0].commands[nth].clone()
}

fn refusal(game: &Game, input: &Input) -> String {
    let Err(Stop::Asks(prompt)) = game.step("order", input) else { panic!("it should be refused") };
    prompt.faults.concat()
}

#[test]
fn a_drawn_command_is_told_in_one_line_what_its_units_may_do() {
    let mut game = french(&[("foot_move", "6")]);
    assert_eq!(
        gist(&game.tap("draw:I")),
        ["I: Any unit that moves must end closer to Smoliani (marker 18), or within half a move (3 in) of it."]
    );
    assert!(game.view().markers.iter().any(|it| matches!(it.piece, Piece::Reach { radius: 35, .. })));
    assert!(gist(&game.tap("draw:II"))[0].starts_with("II: No orders"));
}

#[test]
fn the_sheet_shows_what_is_obeyed_what_is_on_the_road_and_the_exact_chances() {
    let mut game = french(&[]);
    game.tap("draw:blue");
    game.answer("order", &order("I", WEST_BRIDGE));
    let sheet = row(&game, 0);
    assert_eq!(sheet.text, "Obeying: attack Smoliani (marker 18).");
    assert_eq!(detail(&sheet, "On the road"), Some("Attack the west bridge (marker 11)."));
    assert_eq!(
        detail(&sheet, "The last arrives"),
        Some("Within 1, 2 and 3 turns: 1/2 (50%), 3/4 (75%) and 7/8 (88%).")
    );
    game.tap("range:I:far");
    assert!(detail(&row(&game, 0), "The last arrives").unwrap().contains("1/3 (33%), 5/9 (56%) and 19/27"));
}

#[test]
fn mishaps_are_in_the_chances_and_a_misdelivered_order_is_obeyed_by_the_wrong_command() {
    let mut game = french(&[("mishaps", "yes")]);
    assert!(detail(&row(&game, 0), "An order arrives").unwrap().contains("5/12 (42%), 185/288"));
    game.tap("draw:blue");
    game.answer("order", &order("I", WEST_BRIDGE));
    assert!(
        detail(&game.throw("draw:I", &[1, 1, 1])[0], "Courier")
            .unwrap()
            .contains("handed to Berg brigade (II) by mistake")
    );
    assert!(game.tap("draw:II")[0].text.contains("the west bridge"));
}

#[test]
fn a_rating_of_1_at_long_range_is_warned_of() {
    let mut game = begin("smoliani", "options", Side::Blue, &[("my_couriers", "yes"), ("turn_order", "real")], 1);
    game.answer("commanders", &Input::usual().with("blue.1.rating", 1));
    ["next", "next", "range:I:far", "draw:blue"].iter().for_each(|code| drop(game.tap(code)));
    game.answer("order", &order("I", SMOLIANI));
    assert!(game.view().now.last().unwrap().told[0].text.contains("can never get through"));
    assert!(detail(&row(&game, 0), "The last arrives").unwrap().starts_with("Never"));
}

#[test]
fn impossible_orders_are_refused_with_the_reason() {
    let mut game = french(&[]);
    assert!(refusal(&game, &order("I", SMOLIANI)).contains("when his chit is drawn"));
    game.tap("draw:blue");
    game.tap("command:V:destroyed");
    assert_eq!(refusal(&game, &order("II", "support:II")), "A command can't support itself.");
    assert_eq!(refusal(&game, &order("V", SMOLIANI)), "Polish division (V) is destroyed.");
    assert_eq!(refusal(&game, &order("II", "support:V")), "Polish division (V) is destroyed.");
    (0..3).for_each(|_| drop(game.answer("order", &order("II", SMOLIANI))));
    assert!(refusal(&game, &order("II", SMOLIANI)).contains("over the limit"));
}

#[test]
fn a_supporter_acts_with_its_head_may_attack_with_it_and_has_no_chit() {
    let mut game = french(&[]);
    game.tap("draw:blue");
    game.answer("order", &order("II", "support:I"));
    assert!(game.throw("draw:II", &[1])[0].text.starts_with("It waits"));
    let cards = game.tap("draw:I");
    assert_eq!(
        cards.iter().map(|card| detail(card, "May attack with").unwrap()).collect::<Vec<_>>(),
        ["Berg brigade (II)", "Partouneaux's division (I)"]
    );
    assert_eq!(cards[0].text, cards[1].text);
    finish_turn(&mut game);
    assert!(game.view().controls.draws.iter().all(|draw| draw.code != "draw:II"));
}

#[test]
fn spent_units_may_make_for_baggage_once_it_is_unpacked() {
    let mut game = french(&[]);
    game.tap("draw:I");
    assert!(game.tap("spent:I:1")[0].text.contains("until some is unpacked"));
    game.answer("unpack:blue", &Input::usual().with("at", SMOLIANI));
    finish_turn(&mut game);
    assert_eq!(
        detail(&game.tap("draw:I")[0], "Spent"),
        Some("10th Light may make for the baggage at Smoliani (marker 18) instead.")
    );
}

#[test]
fn a_reinforcement_has_no_chit_until_it_arrives_and_then_hears_at_once() {
    let mut game = begin("smoliani", "options", Side::Blue, &[("my_couriers", "yes"), ("turn_order", "real")], 1);
    ["next", "command:V:to-come", "next", "draw:I"].iter().for_each(|code| drop(game.tap(code)));
    assert!(game.step("draw:V", &Input::usual()).is_err());
    game.tap("command:V:here");
    game.answer("order", &order("V", SMOLIANI));
    assert!(game.tap("draw:V")[0].text.contains("Smoliani"));
}

#[test]
fn his_reaction_waits_for_his_commander_and_then_for_the_courier() {
    let settings = [("his_couriers", "yes"), ("turn_order", "real"), ("blinds", "no"), ("first_to_deploy", "attacker")];
    let mut game = crate::opened_with("ridge-line", "ridge", Side::Blue, &settings, &[1, 1, 60]);
    finish_turn(&mut game);
    game.tap("tick:crest.left");
    let stays = |told: Vec<Dispatch>| told.last().unwrap().text.starts_with("Keep");
    assert!(stays(game.throw("draw:D", &[3])));
    finish_turn(&mut game);
    assert!(stays(game.throw("draw:D", &[4])));
    finish_turn(&mut game);
    assert!(game.throw("draw:D", &[3])[0].text.contains("towards Cedar Knob"));
}

#[test]
fn his_supporter_is_shown_when_it_first_acts_and_its_chit_then_leaves_the_cup() {
    let settings = [("his_couriers", "yes"), ("turn_order", "real"), ("command_points", "no")];
    let mut game = crate::opened_with("smoliani", "options", Side::Blue, &settings, &[1, 3, 1]);
    finish_turn(&mut game);
    game.tap("holder:south-ridge:his");
    game.throw("draw:E", &[6]);
    finish_turn(&mut game);
    game.tap("range:E:adjacent");
    let told = gist(&[game.tap("draw:E"), game.tap("draw:D")].concat());
    assert!(told[0].starts_with("E: It supports Sazanov's division (D)"), "{told:#?}");
    assert!(told.iter().any(|told| told.starts_with("E: Move all 4 units")), "{told:#?}");
    finish_turn(&mut game);
    assert!(game.view().controls.draws.iter().all(|draw| draw.code != "draw:E"));
}

#[test]
fn an_enemys_character_is_sealed_until_the_debrief() {
    let mut game = begin("smoliani", "options", Side::Blue, &[("his_commanders", "dice")], 1);
    let shown = |game: &Game| format!("{:?}", game.journal().collect::<Vec<_>>()).contains("character");
    (0..9).for_each(|_| drop(game.tap("next")));
    assert!(!shown(&game));
    game.tap("end");
    assert!(shown(&game));
}

#[test]
fn a_commander_may_act_unbidden() {
    let mut game = french(&[("unbidden", "yes")]);
    game.tap("next");
    finish_turn(&mut game);
    assert!(game.throw("draw:blue", &[6, 5])[0].text.starts_with("Its commander acts without orders. He will attack"));
}

#[test]
fn both_sides_may_be_the_players_with_a_copy_of_the_couriers_pack() {
    let slow =
        Pack::shipped(Pack::COURIERS).unwrap().replace("modifiers = [{", "modifiers = [{ add = 2, why = 'mud' }, {");
    let setup = Setup::umpire_only(Scenario::shipped("smoliani").unwrap()).unwrap().with_couriers(&slow).unwrap();
    let mut game = setup.begin(Side::Blue, &Input::usual(), 1).unwrap();
    game.tap("next");
    game.answer("order", &order("D", SMOLIANI));
    assert_eq!(refusal(&game, &order("D", "support:I")), "A command can't support the other side.");
    game.tap("next");
    assert!(game.tap("draw:D")[0].text.contains("Smoliani"));
    assert!(detail(&row(&game, 0), "An order arrives").unwrap().contains("1/6"));
    game.tap("end");
    assert_eq!(game.debrief().unwrap().score.verdict, "Victory to the Russians");
}

#[test]
fn a_side_at_a_time_is_a_fixed_order_of_drawing() {
    let mut game = french(&[("turn_order", "army"), ("his_couriers", "yes")]);
    let marks = |told: Vec<Dispatch>| {
        told.into_iter().map(|told| told.mark).filter(|mark| mark.starts_with(['I', 'V'])).count()
    };
    assert_eq!(marks(game.tap("next")), 0);
    assert!(game.view().order_form.is_some());
    assert_eq!(marks(game.tap("next")), 5);
    assert_eq!(game.view().controls.next.unwrap().label, "Begin turn 2");
}

#[test]
fn a_supporter_that_is_turned_to_a_command_that_has_acted_still_acts_this_turn() {
    let setup = Setup::umpire_only(Scenario::shipped("smoliani").unwrap()).unwrap();
    let mut game = setup.begin(Side::Blue, &Input::usual().with("my_couriers", "no"), 1).unwrap();
    game.tap("next");
    game.answer("order", &order("V", "support:I"));
    ["next", "draw:II"].iter().for_each(|code| drop(game.tap(code)));
    game.answer("order", &order("V", "support:II"));
    assert_eq!(finish_turn(&mut game).iter().filter(|told| told.mark == "V").count(), 1);
}

#[test]
fn what_he_is_seen_to_do_on_the_spot_waits_for_no_courier() {
    let settings = [("his_couriers", "yes"), ("blinds", "no"), ("first_to_deploy", "attacker")];
    let mut game = crate::opened_with("ridge-line", "ridge", Side::Blue, &settings, &[1, 1, 80]);
    let told = gist(&game.tap("tick:repulsed.centre"));
    assert!(told[0].contains("goes over to the attack") && told[1].contains("Attack with"), "{told:#?}");
}
