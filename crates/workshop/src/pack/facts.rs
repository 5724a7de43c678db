//! The form for a pack's facts: its settings, questions, ticks on the turn board, and what its rows remember.

use galloper_generals::Pack;
use toml::Table;

use super::condition;
use crate::document::items;
use crate::part::Layout;
use crate::{Shape, Spec, names};

pub(super) fn layout(pack: &Pack, document: &Table) -> Layout {
    let values = Table::from_iter([("facts".into(), names::listed(document.get("facts")).into())]);
    let known: Vec<_> = pack.facts.keys().cloned().collect();
    let apply = move |values: Table, document: &mut Table| {
        document.insert("facts".into(), names::keyed(items(values.get("facts")), "label", &known)?.into());
        Ok(())
    };
    Layout { title: "Questions and facts".into(), specs: vec![spec(pack)], values, apply: Box::new(apply) }
}

fn spec(pack: &Pack) -> Spec {
    let kinds = [
        ("flag", "yes or no"),
        ("choice", "one of a list"),
        ("number", "a number"),
        ("text", "any words"),
        ("share", "one number as a percentage of another"),
    ];
    let origins = [
        ("setting", "chosen before the game"),
        ("question", "asked when a table needs it"),
        ("board", "a tick on the turn board"),
        ("event", "a button on the turn board"),
    ];
    let fact = vec![
        Spec::new("label", "As it is put to me", Shape::Prose),
        Spec::new("name", "Short name", Shape::Line).hint("for formulas and conditions"),
        Spec::new("type", "It is", Shape::choice(kinds)).needed(),
        Spec::new("from", "It comes", Shape::optional("set by a row, in secret", origins)),
        Spec::new("values", "The list, one to a line", Shape::Lines).only_if("type", &["choice"]),
        Spec::new("range", "From, to", Shape::Range).hint("1 to 6").only_if("type", &["number", "share"]),
        Spec::new("of", "The part, the whole", Shape::Words).only_if("type", &["share"]),
        Spec::new("default", "Usually", Shape::Short),
        Spec::new("labels", "Longer words for the list, one to a line", Shape::Lines)
            .only_if("type", &["choice"])
            .extra(),
        condition(pack, "when", "Put it to me only if").extra(),
    ];
    let hint = "A fact is anything that a table's modifiers, columns or conditions depend on. \
                Nobody can be asked on the map, so there it has its usual value.";
    Spec::new("facts", "Facts", Shape::List("fact", fact)).hint(hint)
}
