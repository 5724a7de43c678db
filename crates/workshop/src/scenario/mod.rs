//! Changing a scenario by form, and bringing an army from the library into it.

mod about;
mod missions;
mod options;
mod station;
mod ties;

use galloper_model::{Command, Commander, Scenario, Sector, Side};
use galloper_readers::ArmyList;
use toml::Table;

use crate::document::{document_of, items, read_as, word};
use crate::form::plainly;
use crate::part::Layout;
use crate::period::enlist_again;
use crate::{Kind, Part, Refusal, Shape, Spec, Work, army, names};
pub(crate) use station::station;
pub(crate) use ties::{cut_loose_ends, free_id};

impl Work {
    /// With one side's commands replaced by those of an army list, formed up along its table edge.
    ///
    /// The old army's spare units, aircraft and briefing go with it. In a campaign, each command is a column.
    pub fn with_army(&self, side: Side, list: &ArmyList) -> Result<Self, Refusal> {
        if self.kind() == Kind::Campaign {
            return self.campaign_with(side, list);
        }
        let mut scenario = self.scenario()?;
        let army = scenario.army_mut(side);
        army.commands.clear();
        army.pool.clear();
        army.briefing.clear();
        army.aircraft = false;
        cut_loose_ends(&mut scenario);
        enlist(&mut scenario, side, list);
        self.revised(&scenario)
    }

    /// The objectives, tasks and options of a scenario that go in its `next` state only because what they name has gone.
    pub fn losses(&self, next: &Self) -> Vec<String> {
        match (self.scenario(), next.scenario()) {
            (Ok(before), Ok(after)) => ties::losses(&before, &after),
            _ => Vec::new(),
        }
    }
}

/// Gives a side the commands of an army list, formed up along its table edge.
pub(crate) fn enlist(scenario: &mut Scenario, side: Side, list: &ArmyList) {
    for (nth, listed) in list.commands.iter().enumerate() {
        let name = match &listed.commander {
            Some(commander) if !listed.name.contains(commander) => format!("{} ({commander})", listed.name),
            _ => listed.name.clone(),
        };
        let from_the_left =
            (0..).zip(&list.commands).filter(|(other, it)| (wing(&it.name), *other) < (wing(&listed.name), nth));
        let at = station(scenario, side, from_the_left.count(), list.commands.len());
        let mut command = Command::new(free_id(scenario, &listed.name), name, at, listed.units.clone());
        command.units.iter_mut().for_each(|unit| scenario.warfare().enlist(unit));
        command.commander =
            Commander { rating: listed.rating.unwrap_or_default(), character: listed.character.unwrap_or_default() };
        scenario.army_mut(side).commands.push(command);
    }
    if !list.name.is_empty() {
        scenario.army_mut(side).name.clone_from(&list.name);
    }
}

/// Where a command's name says that it stands.
fn wing(name: &str) -> Sector {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).find_map(|word| word.parse().ok()).unwrap_or(Sector::Centre)
}

pub(crate) fn layout(scenario: &Scenario, document: &Table, part: &Part) -> Option<Layout> {
    let Layout { title, specs, values, apply } = match part {
        Part::About => about::layout(scenario, document),
        Part::Places => places(scenario, document),
        Part::Army(side) => army(scenario, document, *side)?,
        Part::Options(side, nth) => options::options(scenario, document, *side, *nth)?,
        Part::Missions => missions::layout(scenario, document),
        Part::Conditions => options::conditions(scenario, document),
        _ => return None,
    };
    let period = scenario.warfare().clone();
    let apply = move |values, document: &mut Table| {
        apply(values, document)?;
        for list in ["places", "objectives"] {
            document.entry(list).or_insert(Vec::<Table>::new().into());
        }
        // A fault of type is left for the full check, which can say where it is.
        if let Some(mut scenario) = read_as::<Scenario>(document) {
            cut_loose_ends(&mut scenario);
            if *scenario.warfare() != period {
                enlist_again(&mut scenario);
            }
            scenario.fill_in();
            *document = document_of(&scenario)?;
        }
        Ok(())
    };
    Some(Layout { title, specs, values, apply: Box::new(apply) })
}

fn places(scenario: &Scenario, document: &Table) -> Layout {
    let kinds =
        "hill wood village farm earthwork field marsh lake river road hedge wall bridge ford crossroads spot edge"
            .split(' ');
    let mut place = vec![
        Spec::new("name", "Name", Shape::Line).hint("none: it is scenery"),
        Spec::new("kind", "Kind", Shape::choice(plainly(kinds))).needed(),
        Spec::new("rumoured", "It is unknown until it is found", Shape::Flag).only_if("kind", &["ford"]),
    ];
    place.extend(["id", "at", "size", "outline", "path"].map(Spec::hidden));
    let objective = vec![
        Spec::new("place", "Place", Shape::optional("", ties::landmarks(scenario))).needed(),
        Spec::new("worth", "Worth", Shape::choice([("major", "major: two points"), ("minor", "minor: one point")])),
        Spec::new(
            "held_by",
            "Held at the start by",
            Shape::optional("nobody", Side::BOTH.map(|it| (it, &scenario.army(it).name))),
        ),
    ];
    let specs = vec![
        Spec::new("objectives", "Objectives", Shape::List("objective", objective)),
        Spec::new("places", "Places", Shape::List("place", place))
            .hint("Name each as it reads in a sentence: “the mill”."),
    ];
    let mut layout = Layout::direct("Places and objectives", specs, document);
    let (direct, mut scenario) = (layout.apply, scenario.clone());
    layout.apply = Box::new(move |mut values, document| {
        let mut places = items(values.get("places"));
        for place in &mut places {
            place.entry("at").or_insert(scenario.size.map(|length| length / 2).to_vec().into());
            if !word(place, "name").is_empty() && word(place, "id").is_empty() {
                let id = free_id(&scenario, word(place, "name"));
                place.insert("id".into(), id.into());
                scenario.places.extend(read_as(place));
            }
        }
        values.insert("places".into(), places.into());
        direct(values, document)
    });
    layout
}

fn army(scenario: &Scenario, document: &Table, side: Side) -> Option<Layout> {
    let commander = |label| Spec::new("commander", label, Shape::Group(army::commander()));
    let mut command = vec![
        Spec::new("name", "Command", Shape::Line).needed(),
        Spec::new("reserve", "Starts in reserve", Shape::Flag),
        commander(""),
        army::units("units", "Units", Some(scenario.warfare())).needed(),
    ];
    command.extend(["id", "at", "options", "arrives", "starts", "from", "route"].map(Spec::hidden));
    let specs = vec![
        Spec::new("name", "Name", Shape::Line).hint("the Russians").needed(),
        Spec::new("stance", "Stance", Shape::choice(plainly(["offensive", "defensive"]))).needed(),
        Spec::new("aircraft", "It has aircraft", Shape::Flag),
        Spec::new("briefing", "What I am told on taking this side", Shape::Prose),
        commander("The army's own commander"),
        Spec::new("favours", "The thinker expects its main effort", Shape::optional("anywhere", plainly(Sector::ALL)))
            .extra(),
        Spec::new("commands", "Commands", Shape::List("command", command)).needed(),
        army::units("pool", "Spare units, for reinforcements", Some(scenario.warfare())).extra(),
        Spec::hidden("missions"),
    ];
    let (values, scenario) = (document.get(&side.to_string())?.as_table()?.clone(), scenario.clone());
    let apply = move |mut values: Table, document: &mut Table| {
        let mut commands = items(values.get("commands"));
        let (count, mut ids) = (commands.len(), Vec::new());
        for (nth, command) in commands.iter_mut().enumerate().filter(|(_, command)| !command.contains_key("id")) {
            let is_taken = |id: &str| ties::is_taken(&scenario, id) || ids.iter().any(|it| it == id);
            let (id, at) =
                (names::fresh(word(command, "name"), "command", is_taken), station(&scenario, side, nth, count));
            command.extend([("id".into(), id.as_str().into()), ("at".into(), vec![at.x, at.y].into())]);
            ids.push(id);
        }
        values.insert("commands".into(), commands.into());
        document.insert(side.to_string(), values.into());
        Ok(())
    };
    Some(Layout { title: format!("The {side} army"), specs, values, apply: Box::new(apply) })
}
