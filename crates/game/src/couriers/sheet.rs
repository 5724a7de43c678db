//! The order sheet: what each of the player's commands is obeying, what is on the road, and the form for a new order.

use galloper_field::{Chit, Presence, Range};
use galloper_generals::Question;
use galloper_model::{CommandId, Marker, Piece, Point};
use galloper_tables::Chance;
use serde::Serialize;

use super::OwnArmy;
use crate::state::Known;
use crate::terms::Terms;
use crate::words::{capitalised, counted, listed};
use crate::{Detail, Dispatch, Prompt};

pub(super) const HERE: &str = "here";
pub(super) const EDGE: &str = "edge";
pub(super) const SUPPORT: &str = "support:";

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    pub title: String,
    /// How things stand with the army's commander.
    pub leader: String,
    /// An order can be written now.
    pub open: bool,
    /// Each says what the command is obeying.
    pub commands: Vec<Dispatch>,
}

pub(crate) fn sheets(terms: &Terms, known: &Known) -> Vec<Sheet> {
    let sheet = |army: &OwnArmy| {
        let (name, left) =
            (capitalised(&terms.leader(army.side)), counted(army.staff.allowance().into(), "more order"));
        let leader = match army.staff.leader() {
            _ if !terms.has_couriers(army.side) => "Its orders are received at once.".into(),
            None => format!("{name} is lost. Orders still on the road roll as at long range."),
            Some(_) if army.staff.allowance() > 0 => format!("{name} may send {left} now."),
            Some(rating) => {
                format!("{name} may send {} each time his chit is drawn.", counted(rating.get().into(), "order"))
            }
        };
        let title = if terms.settings.umpire_only {
            format!("Order sheet: {}", terms.scenario.army(army.side).name)
        } else {
            "Your order sheet".into()
        };
        Sheet {
            title,
            leader,
            open: is_open(terms, army),
            commands: army.staff.commands().map(|it| row(terms, army, it)).collect(),
        }
    };
    known.armies.iter().map(sheet).collect()
}

fn is_open(terms: &Terms, army: &OwnArmy) -> bool {
    // A reinforcement can be given its order at any time, but there is no call to press for it until it arrives.
    army.staff.commands().any(|it| army.can_write_to(terms, it) && army.staff.post(it).presence() != Presence::Absent)
}

fn row(terms: &Terms, army: &OwnArmy, command: CommandId) -> Dispatch {
    let (post, words) = (army.staff.post(command), |order| army.order_in_words(terms, order));
    let text = match (post.presence(), post.obeying(), post.awaiting()) {
        (Presence::Destroyed, ..) => return army.dispatch(terms, command, "Destroyed.".into()),
        (Presence::Absent, None, _) => "Still to come, with no orders.".into(),
        (Presence::Absent, Some(order), _) => format!("Still to come, to {}.", words(order)),
        (_, _, Some(order)) => format!("From its next draw: {}.", words(order)),
        (_, Some(order), _) => format!("Obeying: {}.", words(order)),
        _ => "No orders.".into(),
    };
    let road: Vec<String> = post.queue().iter().map(|sent| words(&sent.order)).collect();
    let range = army.staff.range(command);
    let chances =
        terms.couriers.arrival(post.rating(), range, terms.settings.mishaps).ok().map(|chances| match range {
            _ if range == Range::Adjacent || post.queue().last().is_some_and(|sent| sent.in_hand) => {
                "At its next draw, for certain.".into()
            }
            _ if chances[2] == Chance::never() => "Never, at this range. Bring the army's commander closer.".into(),
            _ => format!("Within 1, 2 and 3 turns: {}.", listed(chances.iter().map(in_figures))),
        });
    let commander = format!("Rating {}, {}", post.rating().get(), army.characters[command.index()]);
    let details = [
        (!road.is_empty()).then(|| Detail::new("On the road", capitalised(&road.join("; then ")) + ".")),
        chances
            .filter(|_| terms.has_couriers(army.side))
            .map(|chances| Detail::new(if road.is_empty() { "An order arrives" } else { "The last arrives" }, chances)),
        Some(Detail::new("Commander", commander)),
    ];
    army.dispatch(terms, command, text).with(details.into_iter().flatten())
}

/// A fraction that is too long to read is left out.
fn in_figures(chance: &Chance) -> String {
    let (exact, percent) = (chance.to_string(), 100.0 * chance.approximately());
    if exact.len() > "999/999".len() { format!("{percent:.1}%") } else { format!("{exact} ({percent:.0}%)") }
}

/// A command, then a marker on the map or a command to support. One that is `for_show` offers only the commands that
/// can be written to. The other takes any, so that an impossible order is refused with its reason.
pub(crate) fn order_form(terms: &Terms, known: &Known, for_show: bool) -> Prompt {
    let open = known.armies.iter().filter(|army| !for_show || is_open(terms, army));
    let commands: Vec<(&OwnArmy, CommandId)> =
        open.flat_map(|army| army.staff.commands().map(move |it| (army, it))).collect();
    let mark = |(army, command): &(&OwnArmy, CommandId)| terms.mark(army.side, *command);
    let name = |(army, command): &(&OwnArmy, CommandId)| terms.own_command(army.side, *command);
    let presence = |(army, command): &(&OwnArmy, CommandId)| army.staff.post(*command).presence();
    let standing = || commands.iter().filter(|it| !for_show || presence(it) != Presence::Destroyed);
    let offered = || standing().filter(|(army, command)| !for_show || army.can_write_to(terms, *command));
    let idle = |it: &&(&OwnArmy, CommandId)| {
        let post = it.0.staff.post(it.1);
        presence(it) != Presence::Absent && post.obeying().is_none() && post.queue().is_empty()
    };
    let who = Question::choice("command", "Which command?", offered().map(|it| (mark(it), name(it))));
    let verbs = [
        ("usual", "As suits the place"),
        ("advance", "Advance"),
        ("attack", "Attack"),
        ("hold", "Hold"),
        ("retire", "Retire"),
    ];
    let markers = terms
        .objective_markers()
        .into_iter()
        .map(|it| (it.number.to_string(), format!("{} {}", it.number, capitalised(&it.name))));
    let others = [(HERE, "Hold where it stands"), (EDGE, "Retire to its table edge")]
        .map(|(to, label)| (to.into(), label.into()));
    let support = standing().map(|it| (format!("{SUPPORT}{}", mark(it)), format!("Support {}", mark(it))));
    let questions = [
        offered().find(idle).map_or(who.clone(), |first| who.usually(mark(first))),
        Question::choice("verb", "To do what?", verbs),
        Question::choice("to", "Where?", markers.chain(others).chain(support)).usually(HERE),
    ];
    let mut prompt = Prompt::new("Write an order", "Send it").asking(questions);
    let allowance = known.armies.iter().map(|army| army.staff.allowance()).max().filter(|left| *left > 0);
    prompt.advice =
        allowance.map(|left| format!("{} may still be sent.", counted(left.into(), "order"))).unwrap_or_default();
    prompt.on_the_map = Some("to".into());
    prompt
}

/// The objective markers, any baggage, and command range around the objective of each command just drawn.
pub(crate) fn markers(terms: &Terms, known: &Known) -> Vec<Marker> {
    let chair = terms.settings.side;
    let at = |side, piece, at: Point| Marker { side, piece, at, heading: None };
    let objectives = terms.objective_markers();
    let mut markers = Vec::new();
    for army in &known.armies {
        for command in army.staff.commands().filter(|command| known.drawn.contains(&Chit::Command(army.side, *command)))
        {
            let objective = army.staff.order(command).and_then(|order| terms.marker_for(army.side, order.target));
            let (mark, radius) =
                (terms.mark(army.side, command), terms.scenario.foot_move * terms.couriers.command_range() / 100);
            markers.extend(objective.map(|objective| at(army.side, Piece::Reach { mark, radius }, objective.at)));
        }
        let unpacked = objectives.iter().filter(|marker| army.baggage.contains(&marker.number));
        markers.extend(unpacked.map(|marker| at(army.side, Piece::Baggage, marker.at)));
    }
    markers.extend(
        terms
            .his_baggage()
            .filter(|_| !known.commands.is_empty())
            .map(|baggage| at(terms.his(), Piece::Baggage, baggage)),
    );
    if !known.armies.is_empty() || terms.has_couriers(terms.his()) {
        markers.extend(objectives.iter().map(|marker| at(chair, Piece::Objective(marker.number), marker.at)));
    }
    markers
}
