//! Modifiers that are put to the player as questions, each with a fact made for it.

use galloper_model::capitalised;
use galloper_readers::PastedModifier;
use toml::{Table, toml};

use crate::document::{section, word};
use crate::names;

/// A modifier that counts for each of something counts at most this many.
const MOST: i64 = 20;

/// A pasted modifier, as a pack writes it.
pub(super) fn pasted(modifier: &PastedModifier, facts: &mut Table) -> Table {
    let (add, why) = (modifier.add, modifier.why.as_str());
    if modifier.is_for_each {
        let (why, label) = (format!("each {why}"), format!("For each {why}: how many?"));
        let per = fact(&why, toml! { type = "number"  from = "question"  label = label  range = [0, MOST] }, facts);
        toml! { add = add  why = why  per = per }
    } else {
        let mut modifier = toml! { add = add  why = why };
        ask_whether(&mut modifier, facts);
        modifier
    }
}

/// Makes a modifier wait on the player's word that its reason holds.
pub(super) fn ask_whether(modifier: &mut Table, facts: &mut Table) {
    let why = word(modifier, "why").to_owned();
    let label = capitalised(why.trim_end_matches('?')) + "?";
    let name = fact(&why, toml! { type = "flag"  from = "question"  label = label }, facts);
    section(modifier, "when").insert(name, true.into());
}

/// The name of a fact that is so declared, which is made if there is none.
fn fact(words: &str, declared: Table, facts: &mut Table) -> String {
    let declared = declared.into();
    let name = names::fresh(words, "asked", |name| facts.get(name).is_some_and(|fact| *fact != declared));
    facts.insert(name.clone(), declared);
    name
}
