//! The form for a scenario's missions, its arrivals and its nightfall.

use galloper_model::{Arrival, Errand, Scenario, Side};
use toml::{Table, Value};

use super::ties::{commands, sites};
use crate::document::{document_of, each_mut, items, section, word};
use crate::part::Layout;
use crate::{Refusal, Shape, Spec};

const ERRANDS: [(Errand, &str); 9] = [
    (Errand::Hold, "hold a place"),
    (Errand::Take, "take a place, even for a moment"),
    (Errand::Raid, "burn or wreck a place"),
    (Errand::Leave, "get troops or a convoy off the table"),
    (Errand::Destroy, "destroy or capture enemy troops"),
    (Errand::Delay, "keep the enemy out of a place"),
    (Errand::Guard, "keep a place from being raided"),
    (Errand::Bar, "stop the enemy getting away"),
    (Errand::Preserve, "keep losses down"),
];
const WITH_A_PLACE: &[&str] = &["hold", "take", "raid", "leave", "destroy", "delay", "guard", "bar"];
const WITH_TROOPS: &[&str] = &["leave", "destroy", "bar", "preserve"];

/// What a command may do other than arrive later, which is the usual thing.
const STARTS: [(&str, &str); 5] = [
    ("arrives-in-column", "arrives later, in column"),
    ("in-place", "starts where it is put"),
    ("ambush", "lies in ambush"),
    ("column", "starts in column of march"),
    ("unready", "can't move until alarmed"),
];
const ARRIVING: &[&str] = &["", "arrives-in-column"];
/// The keys of a command that an arrival stands for.
const OF_AN_ARRIVAL: [&str; 4] = ["arrives", "starts", "from", "route"];

pub(super) fn layout(scenario: &Scenario, document: &Table) -> Layout {
    let clock = vec![
        Spec::new("begins", "The first turn begins at", Shape::Short).hint("6:30"),
        Spec::new("minutes", "Minutes to a turn", Shape::Whole),
    ];
    let tasks = |key, label, side| {
        let hint = "With no tasks, it scores by holding the objectives.";
        Spec::new(key, label, Shape::List("task", task(scenario, side))).hint(hint)
    };
    let specs = vec![
        tasks("blue", "Blue's mission", Side::Blue),
        tasks("red", "Red's mission", Side::Red),
        Spec::new("arrivals", "Arrivals and restraints", Shape::List("arrival", arrival(scenario)))
            .hint("Any command that isn't listed here is deployed by its general."),
        Spec::new("turns", "Turns", Shape::Whole).needed(),
        Spec::new("dusk", "Night may fall from turn", Shape::Whole),
        Spec::new("clock", "Clock times, for a refight", Shape::Group(clock))
            .hint("Any turn above may then be a time, such as 14:30.")
            .extra(),
    ];
    let mut values: Table =
        document.clone().into_iter().filter(|(key, _)| ["turns", "dusk", "clock"].contains(&key.as_str())).collect();
    let mut arrivals = Vec::new();
    for side in Side::BOTH {
        let army = document_of(scenario.army(side)).unwrap_or_default();
        values.insert(side.to_string(), tasks_of(&army).into());
        arrivals.extend(items(army.get("commands")).iter().filter_map(|command| arrival_of(side, command)));
    }
    values.insert("arrivals".into(), arrivals.into());
    Layout { title: "Missions and arrivals".into(), specs, values, apply: Box::new(apply) }
}

fn task(scenario: &Scenario, side: Side) -> Vec<Spec> {
    let troops = |side| {
        let commands = commands(scenario, &[side]).into_iter().map(|(id, name)| (format!("command:{id}"), name));
        let units = scenario
            .army(side)
            .commands
            .iter()
            .flat_map(|it| &it.units)
            .map(|unit| (format!("unit:{}", unit.name), format!("only {}", unit.name)));
        Shape::optional("any that fight", commands.chain(units))
    };
    vec![
        Spec::new("to", "It must", Shape::optional("", ERRANDS)).needed(),
        Spec::new("place", "Place or edge", Shape::optional("", sites(scenario))).only_if("to", WITH_A_PLACE),
        Spec::new("own", "Which of its troops", troops(side)).only_if("to", &["leave", "preserve"]),
        Spec::new("enemy", "Which of the enemy's", troops(side.other())).only_if("to", &["destroy", "bar"]),
        Spec::new("units", "How many units settle it", Shape::Whole).only_if("to", WITH_TROOPS),
        Spec::new("share", "Or what per cent", Shape::Whole).only_if("to", WITH_TROOPS),
        Spec::new("by", "Deadline, if before nightfall", Shape::Short),
        Spec::new("points", "Points", Shape::Whole).hint("2"),
        Spec::new("follows", "Only after the task above", Shape::Flag),
        Spec::new("mission", "Only in the secret mission called", Shape::Line)
            .hint("Name two or more, and one is drawn")
            .extra(),
    ]
}

fn arrival(scenario: &Scenario) -> Vec<Spec> {
    let whose = Side::BOTH.into_iter().flat_map(|side| {
        commands(scenario, &[side])
            .into_iter()
            .map(move |(id, name)| (format!("{side}:{id}"), format!("{side}: {name}")))
    });
    let taken = sites(scenario).into_iter().filter(|(id, _)| !Scenario::EDGES.contains(&id.as_str()));
    let events = [(Arrival::ALARM.into(), "the alarm".into())]
        .into_iter()
        .chain(taken.map(|(id, name)| (id, format!("{name} changing hands"))));
    let places = || Shape::List("place", vec![Spec::new("place", "Place", Shape::optional("", sites(scenario)))]);
    vec![
        Spec::new("command", "Command", Shape::optional("", whose)).needed(),
        Spec::new("how", "How it comes in", Shape::optional("arrives later", STARTS)),
        Spec::new("turn", "From turn", Shape::Short).only_if("how", ARRIVING),
        Spec::new(
            "roll",
            "On a die roll of",
            Shape::optional("no roll", (2..=6).map(|need| (need, format!("{need} or more")))),
        )
        .only_if("how", ARRIVING),
        Spec::new("upon", "Counting turns from", Shape::optional("the start", events)).only_if("how", ARRIVING),
        Spec::new("site", "Where", Shape::optional("where it stands on the map", sites(scenario))),
        Spec::new("others", "Or else, by secret lot", places()).extra(),
        Spec::new("route", "Its route, until it meets the enemy", places()).extra(),
    ]
}

/// An army's missions as one list of tasks, each with its mission's name.
fn tasks_of(army: &Table) -> Vec<Table> {
    let missions = items(army.get("missions"));
    let mut tasks = Vec::new();
    for (nth, mission) in missions.iter().enumerate() {
        let is_unclear = missions.len() > 1
            && (word(mission, "name").is_empty()
                || missions[..nth].iter().any(|it| word(it, "name") == word(mission, "name")));
        let name = if is_unclear { format!("Mission {}", nth + 1) } else { word(mission, "name").into() };
        for mut task in items(mission.get("tasks")) {
            let troops = ["unit", "command"]
                .into_iter()
                .find(|key| task.contains_key(*key))
                .map(|key| format!("{key}:{}", word(&task, key)));
            task.extend(["own", "enemy"].into_iter().filter_map(|key| Some((key.into(), troops.clone()?.into()))));
            task.insert("mission".into(), name.as_str().into());
            tasks.push(task);
        }
    }
    tasks
}

/// The reverse. A task that names no mission is part of every one.
fn missions_of(mut tasks: Vec<Table>) -> Vec<Table> {
    let mut names: Vec<String> = Vec::new();
    for task in &mut tasks {
        let troops = ["own", "enemy"].into_iter().filter_map(|key| task.remove(key)).next();
        task.extend(
            troops.iter().filter_map(|it| it.as_str()?.split_once(':')).map(|(key, name)| (key.into(), name.into())),
        );
        names.extend(Some(word(task, "mission").to_owned()).filter(|name| !name.is_empty() && !names.contains(name)));
    }
    if names.is_empty() && !tasks.is_empty() {
        names.push(String::new());
    }
    let mission = |name: String| {
        let mut own: Vec<Table> =
            tasks.iter().filter(|task| ["", &name].contains(&word(task, "mission"))).cloned().collect();
        own.iter_mut().for_each(|task| drop(task.remove("mission")));
        Table::from_iter([("name".into(), name.into()), ("tasks".into(), own.into())])
    };
    names.into_iter().map(mission).collect()
}

/// How a command comes into the battle, as the form has it, unless that is left to its general.
fn arrival_of(side: Side, command: &Table) -> Option<Table> {
    OF_AN_ARRIVAL.iter().find(|key| command.contains_key(**key))?;
    let mut arrival = command.get("arrives").and_then(Value::as_table).cloned().unwrap_or_default();
    let how = match (command.contains_key("arrives"), word(command, "starts")) {
        (true, "column") => "arrives-in-column",
        (true, _) => "",
        (false, "") => "in-place",
        (false, start) => start,
    };
    let ids = |key: &str| command.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
    let listed = |ids: &[Value]| -> Value {
        ids.iter().map(|id| Table::from_iter([("place".into(), id.clone())])).collect::<Vec<_>>().into()
    };
    if let Some((site, others)) = ids("from").split_first() {
        arrival.extend([("site".into(), site.clone()), ("others".into(), listed(others))]);
    }
    arrival.extend([
        ("command".into(), format!("{side}:{}", word(command, "id")).into()),
        ("how".into(), how.into()),
        ("route".into(), listed(&ids("route"))),
    ]);
    Some(arrival)
}

/// The reverse: the keys of the command.
fn keys_of(mut arrival: Table) -> Table {
    let ids =
        |key: &str| items(arrival.get(key)).into_iter().filter_map(|mut item| item.remove("place")).collect::<Vec<_>>();
    let from: Vec<Value> = arrival.get("site").cloned().into_iter().chain(ids("others")).collect();
    let mut keys = Table::from_iter([("from".into(), from.into()), ("route".into(), ids("route").into())]);
    let how = word(&arrival, "how").to_owned();
    if ARRIVING.contains(&how.as_str()) {
        let roll = word(&arrival, "roll").parse::<i64>().ok();
        arrival.retain(|key, _| ["turn", "upon"].contains(&key));
        arrival.extend(roll.map(|need| ("roll".into(), need.into())));
        keys.insert("arrives".into(), arrival.into());
    }
    let start = how.trim_start_matches("arrives-in-");
    keys.extend((!start.is_empty()).then(|| ("starts".into(), start.into())));
    keys
}

fn apply(mut values: Table, document: &mut Table) -> Result<(), Refusal> {
    let arrivals = items(values.remove("arrivals").as_ref());
    for side in Side::BOTH {
        let army = section(document, &side.to_string());
        army.insert("missions".into(), missions_of(items(values.remove(&side.to_string()).as_ref())).into());
        for command in each_mut(army, "commands") {
            let key = format!("{side}:{}", word(command, "id"));
            let mut own = arrivals.iter().filter(|arrival| word(arrival, "command") == key).cloned();
            command.retain(|key, _| !OF_AN_ARRIVAL.contains(&key));
            command.extend(own.next().map(keys_of).unwrap_or_default());
            if own.next().is_some() {
                return Err(format!(
                    "{} is listed twice among the arrivals. To bring troops on at two times, make them two commands",
                    word(command, "name")
                )
                .into());
            }
        }
    }
    document.retain(|key, _| !["dusk", "clock"].contains(&key));
    document.extend(values);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_errand_can_be_chosen() {
        assert!(ERRANDS.iter().map(|(errand, _)| errand).eq(Errand::ALL));
    }
}
