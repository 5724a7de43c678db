//! A period of the player's own: its form, and fighting a scenario in it.

use galloper_model::{Arm, Country, Knack, Period, Scenario, Station, Symbol, Warfare};
use toml::Table;

use crate::document::{each_mut, items, word};
use crate::form::{labelled, plainly};
use crate::part::Layout;
use crate::{Kind, Refusal, Shape, Spec, Work, names};

const KNACKS: [(Knack, &str); 18] = [
    (Knack::Shock, "Shock: more dice as it charges"),
    (Knack::Braced, "Braced: stops horse to its front"),
    (Knack::Unwieldy, "Unwieldy: half its dice if flanked"),
    (Knack::Squares, "Forms square"),
    (Knack::AllRound, "Has no flanks"),
    (Knack::Evades, "Evades a charge"),
    (Knack::Impetuous, "Impetuous: always charges and pursues"),
    (Knack::Terrifying, "Terrifying"),
    (Knack::Inspires, "Inspires its friends"),
    (Knack::Limber, "Can't move and fire"),
    (Knack::Indirect, "Fires overhead"),
    (Knack::Sweeps, "Sweeps open ground"),
    (Knack::Armoured, "Armoured"),
    (Knack::Pierces, "Pierces armour"),
    (Knack::Deadly, "Its fire destroys"),
    (Knack::Digs, "Digs in"),
    (Knack::Carries, "Carries troops"),
    (Knack::Flies, "Flies"),
];

/// In a form, what stands for the period that a scenario or a campaign has its own copy of.
pub(crate) const OWN: &str = "own";

/// The choice of a period for a work that names a `shipped` one and may have its `own`, and what is now chosen.
pub(crate) fn choice(shipped: Period, own: Option<&Warfare>) -> (Spec, String) {
    let chosen = own.map_or(shipped.to_string(), |_| OWN.into());
    let own = own.map(|period| (OWN.to_owned(), &period.title));
    let shipped = Period::all().map(|period| (period.to_string(), &period.warfare().title));
    (Spec::new("period", "Period", Shape::choice(own.into_iter().chain(shipped))), chosen)
}

impl Work {
    pub fn period(&self) -> Result<Warfare, Refusal> {
        self.read()
    }

    /// A scenario or a campaign with its own copy of a period, in which each unit finds its type again.
    pub fn with_period(&self, period: &Warfare) -> Result<Self, Refusal> {
        if self.kind() == Kind::Campaign {
            return self.campaign_in(period);
        }
        let mut scenario = self.scenario()?;
        scenario.own_period = Some(period.clone());
        enlist_again(&mut scenario);
        self.revised(&scenario)
    }
}

/// Gives each unit of a scenario whose period has changed its type in the new one.
pub(crate) fn enlist_again(scenario: &mut Scenario) {
    let warfare = scenario.warfare().clone();
    for army in [&mut scenario.blue, &mut scenario.red] {
        let units = army.commands.iter_mut().flat_map(|command| &mut command.units).chain(&mut army.pool);
        units.for_each(|unit| warfare.enlist(unit));
    }
}

pub(crate) fn layout(warfare: &Warfare, document: &Table) -> Layout {
    let station = |key, label| Spec::new(key, label, Shape::optional("as is usual", plainly(Station::ALL)));
    let deployment = vec![
        Spec::new("widest", "The most foot in one line", Shape::Whole),
        Spec::new("gaps", "Gaps, in per cent of a front", Shape::Whole),
        station("skirmishers", "Skirmishers stand"),
        station("horse", "Horse and tanks stand"),
        station("guns", "Guns stand"),
    ];
    let words = vec![
        Spec::new("guns", "Its artillery is", Shape::Line).hint("engines"),
        Spec::new("fire", "Its missile troops", Shape::Line).hint("shoot"),
        Spec::new("courier", "An order goes by", Shape::Line).hint("runner"),
        Spec::new("command", "A command is a", Shape::Line).hint("wing"),
    ];
    let specs = vec![
        Spec::new("title", "Title", Shape::Line).needed(),
        Spec::new("summary", "How its battles go", Shape::Prose),
        Spec::new("gunpowder", "It has gunpowder", Shape::Flag),
        Spec::new("aircraft", "It has aircraft", Shape::Flag),
        Spec::new("deployment", "How a command draws up", Shape::Group(deployment)),
        Spec::new("words", "Its words", Shape::Group(words)),
        Spec::new("troops", "Troop types", Shape::List("troop type", troop_type(warfare)))
            .hint("Moves and ranges are on a scale where foot march 7. The first type of each arm is its usual one.")
            .needed(),
    ];
    let mut layout = Layout::direct("Troop types and deployment", specs, document);
    for (values, kind) in each_mut(&mut layout.values, "troops").zip(&warfare.troops) {
        let ground: Vec<String> = kind.bad_ground().iter().map(Country::to_string).collect();
        values.insert("shuns".into(), ground.into());
    }
    let direct = layout.apply;
    layout.apply = Box::new(move |mut values, document| {
        tie_up(&mut values);
        direct(values, document)
    });
    layout
}

fn troop_type(warfare: &Warfare) -> Vec<Spec> {
    let symbols = Symbol::ALL.iter().map(|symbol| (symbol, symbol.to_string().replace('-', " ")));
    let arms = Arm::ALL.map(|arm| (arm.to_string(), format!("any {arm}")));
    // An id that is also an arm's name means the whole arm.
    let kinds = warfare.troops.iter().filter(|kind| kind.id.parse::<Arm>().is_err());
    let foes = arms.into_iter().chain(kinds.map(|kind| (kind.id.clone(), kind.name.clone())));
    let edge =
        vec![Spec::new("key", "Against", Shape::optional("", foes)), Spec::new("value", "Dice gained", Shape::Whole)];
    vec![
        Spec::new("name", "One unit is called", Shape::Line).needed(),
        Spec::new("arm", "Nearest arm", Shape::optional("", plainly(Arm::ALL))).needed(),
        Spec::new("symbol", "Symbol", Shape::optional("", symbols)).needed(),
        Spec::new("moves", "Move", Shape::Whole).needed(),
        Spec::new("melee", "Melee dice", Shape::Whole).needed(),
        Spec::new("range", "Range", Shape::Whole),
        Spec::new("fire", "Fire dice", Shape::Whole),
        Spec::new("protection", "Protection, −2 to 4", Shape::Whole),
        Spec::new("stamina", "Hits that rout it", Shape::Whole).hint("5"),
        Spec::new("cost", "Cost, where foot are 10", Shape::Whole).needed(),
        Spec::new("usual", "How many in the usual army", Shape::Whole),
        Spec::new("fights", "How they fight, in a sentence", Shape::Prose).extra(),
        Spec::new("goes", "How they go", Shape::Line).hint("ride").extra(),
        Spec::new("names", "Other names, in army lists", Shape::Words).extra(),
        Spec::new("knacks", "Knacks", Shape::Several(labelled(KNACKS))).extra(),
        Spec::new("likes", "Ground that it likes", Shape::Several(plainly(Country::ALL))).extra(),
        Spec::new("shuns", "Ground that it shuns", Shape::Several(plainly(Country::ALL))).extra(),
        Spec::new("against", "What it is good against", Shape::Pairs("foe", edge)).extra(),
        Spec::new("station", "Where it stands", Shape::optional("with its arm", plainly(Station::ALL))).extra(),
        Spec::hidden("id"),
    ]
}

/// Gives each new type an id, and drops whatever was said of one that has been removed.
fn tie_up(values: &mut Table) {
    let mut ids: Vec<String> = items(values.get("troops")).iter().map(|kind| word(kind, "id").into()).collect();
    for kind in each_mut(values, "troops").filter(|kind| !kind.contains_key("id")) {
        let id = names::fresh(word(kind, "name"), "troops", |id| ids.iter().any(|it| it == id));
        kind.insert("id".into(), id.as_str().into());
        ids.push(id);
    }
    // With no ground ticked it shuns none, whatever its arm usually does.
    for kind in each_mut(values, "troops") {
        kind.entry("shuns").or_insert(toml::Value::Array(Vec::new()));
    }
    for against in each_mut(values, "troops").filter_map(|kind| kind.get_mut("against")?.as_table_mut()) {
        against.retain(|foe, _| foe.parse::<Arm>().is_ok() || ids.iter().any(|id| id == foe));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_knack_can_be_ticked() {
        assert!(KNACKS.iter().map(|(knack, _)| knack).eq(Knack::ALL));
    }
}
