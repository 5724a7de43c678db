//! What the player is told. An instruction says who, how many, where to, how fast, and what to do on meeting the enemy.

use galloper_model::{Arm, Directive, Guidance, Order, Reach, Share, UnitId, Verb};
use serde::{Deserialize, Serialize};

use crate::terms::Terms;
use crate::words::{capitalised, listed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dispatch {
    pub tone: Tone,
    /// The mark on the map of the troops that it is about, if it is about any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub mark: String,
    pub title: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tone {
    /// Something to put on the table, or take off it.
    Place,
    /// An instruction that the player has not had before.
    New,
    /// The same as last time.
    Routine,
    /// Something that has happened, or the general's answer.
    News,
    /// What one of the player's own commands may do.
    Yours,
    /// Something that the player has written or reported.
    Own,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detail {
    pub label: String,
    pub text: String,
}

impl Dispatch {
    pub(crate) fn new(tone: Tone, title: &str, text: impl Into<String>) -> Self {
        Self { tone, mark: String::new(), title: capitalised(title), text: text.into(), details: Vec::new() }
    }

    pub(crate) fn marked(self, mark: &str) -> Self {
        Self { mark: mark.into(), ..self }
    }

    pub(crate) fn with(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.details.extend(details);
        self
    }
}

impl Detail {
    pub(crate) fn new(label: &str, text: impl Into<String>) -> Self {
        Self { label: capitalised(label), text: text.into() }
    }
}

const ON_MEETING: &str = "On meeting you";

impl Terms {
    /// The units to take out of the box.
    pub(crate) fn muster_roll(&self, units: &[UnitId]) -> Vec<Detail> {
        let arm = |(arm, names): (Arm, Vec<&str>)| Detail::new(&format!("{arm} × {}", names.len()), listed(names));
        self.roll_call(units).into_iter().map(arm).collect()
    }

    /// What troops do while their order is sealed: no more than anyone could see.
    pub(crate) fn sealed_details(&self, units: &[UnitId], moving: bool, guidance: Option<&Guidance>) -> Vec<Detail> {
        let near = self.moves(2);
        let meeting = if moving {
            format!("Halt within {near} of your troops, and tap “In contact” to learn what they do.")
        } else {
            format!("Fire at any good target. When you come within {near}, tap “In contact” to learn more.")
        };
        [Detail::new(ON_MEETING, meeting)].into_iter().chain(self.in_plain_sight(units, moving, guidance)).collect()
    }

    /// All that an order asks. Whether the troops give ground or pursue is told only when the general is asked.
    pub(crate) fn open_details(
        &self,
        units: &[UnitId],
        moving: bool,
        order: Order,
        guidance: Option<&Guidance>,
    ) -> Vec<Detail> {
        let plain = Guidance::default();
        let words = guidance.unwrap_or(&plain);
        let arms: Vec<Arm> = self.roll_call(units).iter().map(|(arm, _)| arm.branch()).collect();
        let for_arm = |arm: Arm, text: &str| {
            (arms.contains(&arm) && !text.is_empty()).then(|| Detail::new(&arm.to_string(), text))
        };
        let details = [
            Some(Detail::new("Order", or(&words.name, &capitalised(&order.verb.to_string())))),
            Some(Detail::new(ON_MEETING, or(&words.meeting, usual_meeting(order.verb, moving)))),
            commitment(units.len(), order, words),
            for_arm(Arm::Infantry, &words.infantry),
            for_arm(Arm::Cavalry, &words.cavalry),
        ];
        // Troops that are retiring neither halt to fire nor screen the front.
        let is_retiring = order.verb == Verb::Retire && moving && words.artillery.is_empty();
        details
            .into_iter()
            .flatten()
            .chain(self.in_plain_sight(units, moving, guidance).into_iter().filter(|_| !is_retiring))
            .collect()
    }

    /// What any guns and skirmishers do.
    fn in_plain_sight(&self, units: &[UnitId], moving: bool, guidance: Option<&Guidance>) -> Vec<Detail> {
        let arms: Vec<Arm> = self.roll_call(units).into_iter().map(|(arm, _)| arm).collect();
        let usual = if moving {
            "Keep up until there is a good target in range, then halt and fire."
        } else {
            "Fire at any good target in range."
        };
        let guns = or(guidance.map_or("", |guidance| &guidance.artillery), usual);
        let screening = arms.contains(&Arm::Skirmishers) && arms.len() > 1;
        let details = [
            arms.iter().any(|arm| arm.branch() == Arm::Artillery).then(|| Detail::new("Guns", guns)),
            screening.then(|| {
                Detail::new("Skirmishers", "Screen the front of the others, and fall back through them if charged.")
            }),
        ];
        details.into_iter().flatten().collect()
    }

    /// An order that is obeyed at once, by whichever units the player finds to be within its reach.
    pub(crate) fn reflex(&self, directive: &Directive, units: &[UnitId]) -> Dispatch {
        let mounted = self.roll_call(units).iter().all(|(arm, _)| arm.branch() == Arm::Cavalry);
        let who = if mounted { "cavalry or tanks" } else { "units" };
        let reach = if directive.order.reach == Some(Reach::Charge) { "charging distance" } else { "small-arms range" };
        let deed =
            or(directive.guidance.as_ref().map_or("", |it| &it.meeting), &format!("{} at once", directive.order.verb));
        Dispatch::new(
            Tone::New,
            "At once",
            format!("Any of his {who} within {reach} {deed}. Then they go back to their orders."),
        )
    }
}

fn or(given: &str, usual: &str) -> String {
    if given.is_empty() { usual } else { given }.into()
}

/// "3 or 4 of the 6 units attack. The rest follow in support."
fn commitment(units: usize, order: Order, words: &Guidance) -> Option<Detail> {
    let (least, most) = order.share.of(units).into_inner();
    if order.share == Share::ALL || least == units {
        return None;
    }
    let count = match most - least {
        0 => least.to_string(),
        1 => format!("{least} or {most}"),
        _ => format!("{least} to {most}"),
    };
    let usual_rest = if order.verb.is_forward() { "follow a move behind, in support" } else { "wait behind them" };
    let (deed, rest) = (or(&words.committed, &order.verb.to_string()), or(&words.rest, usual_rest));
    Some(Detail::new("How many", format!("Of the {units} units, have {count} {deed}. The rest {rest}.")))
}

fn usual_meeting(verb: Verb, moving: bool) -> &'static str {
    match (verb, moving) {
        (Verb::Attack, true) => "Attack any of your troops that stand in the way, or on the objective.",
        (Verb::Attack, false) => "Attack the nearest of your troops that are within reach.",
        (Verb::Advance, _) => "Halt a move short of your troops, and open fire.",
        (Verb::Skirmish, _) => "Fight by fire alone, and fall back before any charge.",
        (Verb::Probe, _) => "Feel for a weak point, and fall back before any charge.",
        (Verb::Hold, true) => "Fight only those who bar the way or stand on that ground, then hold it.",
        (Verb::Hold, false) => "Hold this ground against any attack.",
        (Verb::Delay, _) => "Fire on your advance, and fall back a move sooner than be charged.",
        (Verb::Retire, true) => "Keep facing you, and fight only if caught.",
        (Verb::Retire, false) => "Face about, and fight only if attacked.",
        (Verb::Reserve, _) => "Keep out of the fighting, unless attacked.",
        (Verb::Support, _) => "Keep a move behind those whom they support, and join any fight that those are in.",
    }
}
