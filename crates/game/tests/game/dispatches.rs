use galloper_game::{Input, Stop};
use galloper_model::Side;

use crate::{Play, begin, detail, gist, opened_with};

#[test]
fn a_spotted_command_is_told_its_step_and_contact_unseals_its_share() {
    let mut game = begin("six-sectors", "sectors", Side::Blue, &[("open_book", "yes")], 1);
    game.tap("next");
    let mut published = Input::usual().with("opposing_strength.left", 5);
    published.dice = vec![1, 5, 4, 1, 1, 3];
    game.answer("next", &published);
    game.tap("next");
    let step = game.tap("spotted:1").swap_remove(2);
    assert!(step.text.starts_with("Move all 6 units at full speed towards Beacon Hill"));
    assert!(detail(&step, "Guns").is_some() && detail(&step, "Order").is_none() && detail(&step, "How many").is_none());

    let order = game.tap("contact:C:in-contact").swap_remove(0);
    assert_eq!(detail(&order, "Order"), Some("Moderate attack"));
    assert!(detail(&order, "How many").unwrap().contains("3 or 4"));
}

#[test]
fn a_detachment_says_how_many_of_how_many_and_names_them() {
    let settings = [("first_to_deploy", "attacker"), ("blinds", "no")];
    let mut game = opened_with("ridge-line", "ridge", Side::Blue, &settings, &[1, 1, 60]);
    game.tap("tick:crest.left");
    let told = game.throw("next", &[5]);
    let detached = told.iter().find(|told| told.text.starts_with("Take")).unwrap();
    assert_eq!(
        detached.text,
        "Take 2 of the 5 units of his centre (B). Move them at full speed towards Cedar Knob, and no further."
    );
    assert_eq!(detail(detached, "Who").unwrap().matches(" and ").count(), 1);
}

#[test]
fn under_options_a_march_is_told_a_landmark_at_a_time_and_its_purpose_on_arrival() {
    let mut game = opened_with("smoliani", "options", Side::Blue, &[("turn_order", "army")], &[1, 3, 1]);
    let marching =
        game.view().troops.into_iter().find(|it| it.orders.text.contains("the lakeside fields")).unwrap().orders;
    let next_stage = game.tap(&format!("arrived:{}", marching.mark)).swap_remove(0);
    assert!(next_stage.text.contains("towards Smoliani") && detail(&next_stage, "Order").is_none());
    assert_eq!(detail(&game.tap(&format!("arrived:{}", marching.mark))[0], "Order"), Some("Advance"));
}

#[test]
fn an_overruled_command_keeps_the_players_order_and_the_debrief_records_it() {
    let mut game = opened_with("smoliani", "options", Side::Blue, &[("turn_order", "army")], &[1, 1, 1]);
    game.answer("overrule:G", &Input::usual().with("verb", "attack").with("target", "place:heights"));
    assert!(
        gist(&game.tap("next"))
            .iter()
            .any(|told| told.starts_with("G: Move all 3 units at full speed towards the heights"))
    );
    game.tap("end");
    assert_eq!(game.debrief().unwrap().overrules.len(), 1);
}

#[test]
fn real_dice_are_asked_for_only_where_nothing_is_sealed() {
    let mut game = begin("ridge-line", "ridge", Side::Blue, &[("real_dice", "yes")], 1);
    let mut input = Input::default();
    assert!(matches!(game.step("next", &input), Err(Stop::Asks(prompt)) if prompt.die.is_some()));
    input.dice = vec![7];
    assert!(game.step("next", &input).unwrap_err().to_string().contains("1 to 6"));
    input.dice = vec![3];
    game.answer("next", &input);
    let shown: Vec<_> = game.view().now[0].working.iter().map(|working| working.title.clone()).collect();
    assert_eq!(shown, ["Who deploys first"]);
}

#[test]
fn a_wrong_answer_is_named_and_what_was_typed_is_kept() {
    let mut game = begin("six-sectors", "sectors", Side::Blue, &[], 1);
    game.tap("next");
    let input = Input::usual().with("opposing_strength.left", "lots").with("plan.notes", "Up the hill");
    let Err(Stop::Asks(prompt)) = game.step("next", &input) else { panic!("it should ask again") };
    assert!(prompt.faults[0].contains("lots"));
    assert!(prompt.questions.iter().any(|question| question.usual == "Up the hill"));
}

#[test]
fn the_game_is_scored_by_its_objectives() {
    let mut game = opened_with("smoliani", "options", Side::Blue, &[], &[1, 1, 1]);
    for code in ["holder:west-bridge:mine", "holder:south-ridge:mine", "end"] {
        game.tap(code);
    }
    let score = game.debrief().unwrap().score;
    assert_eq!((score.mine, score.his, score.winner), (3, 2, Some(Side::Blue)));
}
