//! The couriers' part of the turn board. Range keeps its value, so it never shows whether an order is waiting.

use galloper_field::{Chit, Presence, Range};
use galloper_model::{CommandId, Side};

use super::{Muster, OwnArmy};
use crate::controls::Action;
use crate::state::Known;
use crate::terms::Terms;
use crate::words::{capitalised, letter};
use crate::{Button, Marked, Panel, Row, Stage};

const NEAR: &str = "Near is within a mounted move of the army's commander";
const RANGES: [(Range, &str, &str); 3] = [
    (Range::Adjacent, "adjacent", "next to"),
    (Range::Near, "near", "within a mounted move of"),
    (Range::Far, "far", "more than a mounted move from"),
];

fn button(code: String, label: &str, meaning: &str, report: Muster) -> Button {
    Button::new(code, label, meaning, Action::Muster(report))
}

pub(crate) fn panels(terms: &Terms, known: &Known) -> Vec<Panel> {
    let own = |army: &OwnArmy| {
        let title = if terms.settings.umpire_only {
            capitalised(&terms.scenario.army(army.side).name)
        } else {
            "Your commands".into()
        };
        let commands = army.staff.commands().map(|command| own_command(terms, known, army, command));
        let leader = (terms.has_couriers(army.side) && known.stage == Stage::Battle)
            .then(|| leader(terms, army.side, army.staff.leader().is_none()));
        let title = if terms.has_couriers(army.side) { format!("{title}. {NEAR}") } else { title };
        Panel {
            title,
            rows: commands.chain(leader).chain(terms.settings.baggage.then(|| baggage(terms, army))).collect(),
        }
    };
    let his = terms.his();
    let ranges = known.in_view().map(|it| {
        Row::new(letter(it), known.name(it), vec![ranges(terms, (his, it), known.name(it), known.glimpse.range(it))])
    });
    let rows = ranges.chain([leader(terms, his, known.glimpse.leader_is_lost)]).collect();
    let his = (terms.has_couriers(his) && !terms.player_leads(his) && known.stage >= Stage::Deployed)
        .then(|| Panel { title: format!("His ranges. {NEAR}"), rows });
    known.armies.iter().map(own).chain(his).collect()
}

fn own_command(terms: &Terms, known: &Known, army: &OwnArmy, command: CommandId) -> Row {
    let (side, post, mark) = (army.side, army.staff.post(command), terms.mark(army.side, command));
    let (name, now) = (&terms.scenario.army(side).commands[command.index()].name, post.presence());
    let here = if now == Presence::Absent { Presence::Arriving } else { Presence::Present };
    let on_the_table = matches!(now, Presence::Arriving | Presence::Present);
    let presences = [
        Some((if on_the_table { now } else { here }, "here", "On the table")),
        (known.stage == Stage::Plan || now == Presence::Absent).then_some((
            Presence::Absent,
            "to-come",
            "Still to come",
        )),
        (known.stage == Stage::Battle).then_some((Presence::Destroyed, "destroyed", "Destroyed")),
    ];
    let presences = presences.into_iter().flatten().map(|(presence, key, label)| {
        let meaning = format!("{name} is {}", label.to_lowercase());
        button(format!("command:{mark}:{key}"), label, &meaning, Muster::Presence(side, command, presence))
            .pressed(presence == now)
    });
    let ranges = (on_the_table && terms.has_couriers(side)).then(|| ranges(terms, (side, command), name, post.range()));
    Row::new(mark.clone(), name, ranges.into_iter().chain([presences.collect()]).collect())
}

fn ranges(terms: &Terms, (side, command): (Side, CommandId), name: &str, now: Range) -> Vec<Button> {
    let choice = |(range, key, words): (Range, &str, &str)| {
        let (code, meaning) =
            (format!("range:{}:{key}", terms.mark(side, command)), format!("{name} is {words} {}", terms.leader(side)));
        button(code, key, &meaning, Muster::Range(side, command, range)).pressed(range == now)
    };
    RANGES.map(choice).into()
}

fn leader(terms: &Terms, side: Side, lost: bool) -> Row {
    let (name, key) = (terms.leader(side), if lost { "back" } else { "lost" });
    let toggle =
        button(format!("leader:{side}:{key}"), "Lost", &format!("{name} is {key}"), Muster::LeaderLost(side, !lost));
    Row::new(String::new(), &name, vec![vec![toggle.pressed(lost)]])
}

fn baggage(terms: &Terms, army: &OwnArmy) -> Row {
    let (side, markers) = (army.side, terms.objective_markers());
    let pack = markers.iter().filter(|marker| army.baggage.contains(&marker.number)).map(|marker| {
        let (number, meaning) = (marker.number, format!("The baggage at {} is packed up", marker.name));
        vec![button(
            format!("pack:{side}:{number}"),
            &format!("Pack up at {number}"),
            &meaning,
            Muster::Pack(side, number),
        )]
    });
    let unpack = button(format!("unpack:{side}"), "Unpack", "Baggage is unpacked", Muster::Unpack(side));
    Row::new(String::new(), "Baggage", pack.chain([vec![unpack]]).collect())
}

/// For each command that has just been drawn, a tick box for each of its units.
pub(crate) fn spent_buttons(terms: &Terms, known: &Known) -> Vec<Marked> {
    let mut marked = Vec::new();
    for army in known.armies.iter().filter(|_| terms.settings.baggage) {
        let listed = terms.scenario.army(army.side);
        for ((command, units), listed) in army.staff.commands().zip(listed.units_by_command()).zip(&listed.commands) {
            let mark = terms.mark(army.side, command);
            let buttons = units.into_iter().zip(&listed.units).zip(1..).map(|((id, unit), nth)| {
                let spent = army.spent.contains(&id);
                let key = if spent { "rallied" } else { "spent" };
                let (code, meaning) = (format!("{key}:{mark}:{nth}"), format!("{} is {key}", unit.name));
                button(code, &unit.name, &meaning, Muster::Spent(army.side, id, !spent)).pressed(spent)
            });
            if known.drawn.contains(&Chit::Command(army.side, command)) {
                marked.push(Marked {
                    mark: mark.clone(),
                    heading: "Which units are spent?",
                    buttons: buttons.collect(),
                });
            }
        }
    }
    marked
}
