//! The forms for the orders that the Options general chooses among, and for the conditions that they wait on.

use galloper_model::{Arm, Scenario, Sector, Side, Verb};
use toml::{Table, Value};

use super::ties::{commands, landmarks};
use crate::document::{items, word};
use crate::form::{labelled, plainly};
use crate::part::Layout;
use crate::{Shape, Spec, names};

/// The verbs that name places.
const GOING: &[&str] = &["attack", "advance", "skirmish", "probe", "hold", "delay", "retire", "reserve"];

pub(super) fn options(scenario: &Scenario, document: &Table, side: Side, nth: usize) -> Option<Layout> {
    let commits = [
        ("full", "all of it"),
        ("partial", "half, and the rest stay"),
        ("supported", "half, with the rest in support"),
    ];
    let conditions = labelled(scenario.conditions.iter().map(|(name, condition)| (name, &condition.text)));
    let option = vec![
        Spec::new("verb", "Order", Shape::choice(plainly(Verb::ALL))).needed(),
        Spec::new("first", "At", Shape::optional("where it stands", landmarks(scenario))).only_if("verb", GOING),
        Spec::new("second", "And", Shape::optional("nowhere else", landmarks(scenario))).only_if("verb", GOING),
        Spec::new("friend", "Whom", Shape::optional("", commands(scenario, &[side]))).only_if("verb", &["support"]),
        Spec::new("commit", "With", Shape::choice(commits)),
        Spec::new("when", "Only once", Shape::Several(conditions)).extra(),
        Spec::new("only", "Only this arm", Shape::optional("any", plainly(Arm::ALL))).extra(),
        Spec::new("text", "Anything more to tell me", Shape::Prose).extra(),
    ];
    let hint = "The Options general dices among these. Give one to three opening orders, and any number that wait on \
                conditions. With none, Galloper suggests its own.";
    let specs = vec![Spec::new("options", "Options", Shape::List("option", option)).hint(hint)];
    let mut options = items(document.get(&side.to_string())?.get("commands")?.get(nth)?.get("options"));
    for option in &mut options {
        let keys = if word(option, "verb") == "support" { &["friend"][..] } else { &["first", "second"] };
        let targets = option.get("to").and_then(Value::as_array).cloned().unwrap_or_default();
        option.extend(keys.iter().map(ToString::to_string).zip(targets));
    }
    let apply = move |values: Table, document: &mut Table| {
        let mut options = items(values.get("options"));
        for option in &mut options {
            let to: Vec<_> = ["first", "second", "friend"].iter().filter_map(|key| option.remove(*key)).collect();
            option.insert("to".into(), to.into());
        }
        let command = document[&side.to_string()]["commands"][nth].as_table_mut().ok_or("there is no such command")?;
        command.insert("options".into(), options.into());
        Ok(())
    };
    let title = format!("Options for {}", scenario.army(side).commands.get(nth)?.name);
    Some(Layout {
        title,
        specs,
        values: Table::from_iter([("options".into(), options.into())]),
        apply: Box::new(apply),
    })
}

pub(super) fn conditions(scenario: &Scenario, document: &Table) -> Layout {
    let prizes = || Shape::Several(labelled(scenario.prizes().map(|(id, it)| (&it.place, &scenario.place(id).name))));
    let troops = || Shape::Several(commands(scenario, &Side::BOTH));
    let condition = vec![
        Spec::new("text", "In words", Shape::Prose).needed(),
        Spec::new("lost", "It holds if his enemy has", prizes()).extra(),
        Spec::new("won", "Or he has", prizes()).extra(),
        Spec::new("hurt", "Or one of these is worn", troops()).extra(),
        Spec::new("engaged", "Or is in contact", troops()).extra(),
        Spec::new("flanked", "On the map, also if one of these is outflanked", troops()).extra(),
        Spec::new("contested", "Or his enemy is near", prizes()).extra(),
        Spec::new("horse_on", "Or enemy horse threaten his", Shape::optional("", plainly(Sector::ALL))).extra(),
        Spec::hidden("name"),
    ];
    let hint = "At the table you tick each one on the turn board, unless it can be read from what you report there.";
    let specs = vec![Spec::new("conditions", "Conditions", Shape::List("condition", condition)).hint(hint)];
    let values = Table::from_iter([("conditions".into(), names::listed(document.get("conditions")).into())]);
    let known: Vec<_> = scenario.conditions.keys().cloned().collect();
    let apply = move |values: Table, document: &mut Table| {
        document.insert("conditions".into(), names::keyed(items(values.get("conditions")), "text", &known)?.into());
        Ok(())
    };
    Layout { title: "Conditions for options".into(), specs, values, apply: Box::new(apply) }
}
