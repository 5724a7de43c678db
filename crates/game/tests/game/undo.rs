use galloper_game::{Game, Input, Stop};
use galloper_model::Side;

use crate::{Play, begin};

fn in_turn_1(seed: u64) -> Game {
    let mut game = begin("crossroads", "battlegroup", Side::Blue, &[], seed);
    (0..3).for_each(|_| drop(game.tap("next")));
    game
}

#[test]
fn undoing_and_doing_things_in_another_order_gives_the_same_dice() {
    for seed in 0..20 {
        let mut game = in_turn_1(seed);
        let first = ["sees:1", "sees:2", "sees:3", "ask:doubt"].map(|code| game.tap(code));
        (0..4).for_each(|_| drop(game.tap(Game::UNDO)));
        let mut again = ["ask:doubt", "sees:3", "sees:2", "sees:1"].map(|code| game.tap(code));
        again.reverse();
        assert_eq!(first.map(|told| told[0].clone()), again.map(|told| told[0].clone()));
    }
}

#[test]
fn an_undo_raises_the_revision_and_says_what_to_put_back() {
    let mut game = in_turn_1(1);
    game.tap(Game::UNDO);
    assert_eq!((game.revision(), game.view().turn), (5, 0));
    assert_eq!(game.view().undone.unwrap().put_back, ["Move blinds 1, 2 and 3 back."]);
}

#[test]
fn only_an_undo_past_a_reveal_warns_and_shows_in_the_debrief() {
    let mut game = in_turn_1(1);
    game.tap("holder:hill-84:his");
    game.answer(Game::UNDO, &Input::default());
    game.tap("spotted:2");
    assert!(matches!(game.step(Game::UNDO, &Input::default()), Err(Stop::Asks(_))));
    game.tap(Game::UNDO);
    game.tap("end");
    let undos: Vec<_> = game.debrief().unwrap().undos.iter().map(|undo| undo.meaning.to_owned()).collect();
    assert_eq!(undos, ["Blind 2 is spotted"]);
}

#[test]
fn opening_the_debrief_is_final() {
    let mut game = in_turn_1(1);
    assert!(game.debrief().is_none());
    game.tap("end");
    for code in [Game::UNDO, "next", "spotted:1"] {
        assert!(matches!(game.step(code, &Input::usual()), Err(Stop::Refused(_))));
    }
}
