//! The form for what a row does.

use galloper_generals::{Effect, Pack};
use galloper_model::{Arm, Verb};

use super::{any_fact, tables};
use crate::form::plainly;
use crate::{Shape, Spec};

pub(super) fn spec(pack: &Pack) -> Spec {
    let table = || Shape::optional("", tables(pack));
    let setting = vec![
        Spec::new("key", "Fact", any_fact(pack, "")).needed(),
        Spec::new("value", "Becomes", Shape::Line).needed(),
    ];
    let timer = vec![
        Spec::new("table", "Roll on", table()).needed(),
        Spec::new("turns", "Turns from now", Shape::Short).hint("d3").needed(),
        Spec::new("times", "For turns running", Shape::Short).hint("1"),
    ];
    let effects = [
        Spec::new("tell", "Tell me", Shape::Prose),
        Spec::new("seal", "Seal for the debrief", Shape::Prose),
        Spec::new("set", "Change facts", Shape::Pairs("fact", setting)),
        Spec::new("order", "Give an order", Shape::Group(order(pack))),
        Spec::new("roll", "Roll another table", table()),
        Spec::new("timer", "Start a timer", Shape::Group(timer)),
    ];
    Spec::new("effects", "Effects", Shape::Mixed(effects.map(Spec::needed).into()))
}

fn order(pack: &Pack) -> Vec<Spec> {
    let paces = ["full", "half", "dash", "cautious", "leapfrog"];
    let reaches = [("small-arms", "small-arms range"), ("charge", "charge reach")];
    vec![
        Spec::new("who", "Who", Shape::choice(Effect::WHO.iter().copied())).needed(),
        Spec::new("verb", "Order", Shape::choice(plainly(Verb::ALL))).needed(),
        Spec::new("to", "Where", Shape::choice(Effect::WHITHER.iter().copied())),
        Spec::new("sealed", "Tell me only its next step, until contact", Shape::Flag),
        Spec::new("arm", "Only this arm", Shape::optional("any", plainly(Arm::ALL))).extra(),
        Spec::new("free", "Only commands not in contact", Shape::Flag).extra(),
        Spec::new("take", "Percentage that goes", Shape::Whole).extra(),
        Spec::new("share", "Percentage committed", Shape::Range).hint("50 to 75").extra(),
        Spec::new("pace", "Pace", Shape::optional("as usual", plainly(paces))).extra(),
        Spec::new("gives_ground", "Gives ground", Shape::Whether).extra(),
        Spec::new("pursues", "Pursues", Shape::Whether).extra(),
        Spec::new("reach", "Goes for an enemy within", Shape::optional("as usual", reaches)).extra(),
        Spec::new("guidance", "Wording", Shape::optional("the usual", plainly(pack.wordings()))).extra(),
    ]
}
