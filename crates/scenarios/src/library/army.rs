//! Dealing an army's units among its situation's commands, and putting those on the ground.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use galloper_model::{Arm, Army, Command, Point, Side, Unit, Warfare};

use super::ground::Ground;
use super::levy::Recruit;
use super::names::Names;
use super::situation::{Body, Role, Troops};

/// A body of more units than this is made into two commands, or three.
const LARGEST_COMMAND: usize = 7;
const PARTS: [&[&str]; 2] = [&["left", "right"], &["left", "centre", "right"]];

pub(super) struct Muster<'a> {
    pub side: Side,
    pub role: &'a Role,
    pub warfare: &'a Warfare,
    pub ground: &'a Ground,
    pub names: &'a Names,
    /// The ids of the commands that some task names, which must stay whole.
    pub named: &'a [&'a str],
}

impl Muster<'_> {
    /// With so many wagons or people to escort.
    pub(super) fn army(&self, recruits: &[Recruit<'_>], escorted: usize) -> Army {
        let mut numbers = BTreeMap::<&str, usize>::new();
        let mut commands = Vec::new();
        for (body, dealt) in self.role.commands.iter().zip(self.deal(recruits)) {
            let fighting = dealt.iter().map(|Recruit { kind, quality, veteran }| {
                let number = numbers.entry(&kind.id).or_default();
                *number += 1;
                let name =
                    veteran.map_or_else(|| self.names.unit(self.side, &kind.name, *number), |it| it.name.clone());
                let mut unit = Unit::of_type(name, kind);
                unit.quality = *quality;
                unit.strength = veteran.map_or(unit.strength, |it| it.strength);
                unit
            });
            let units: Vec<Unit> = fighting.chain(self.train(body, escorted)).collect();
            commands.extend(self.commands(body, units));
        }
        let mut army = Army::new(self.names.army(self.side), self.role.stance, commands);
        army.briefing = self.names.fill(&self.role.briefing);
        army.missions.clone_from(&self.role.missions);
        army.missions.iter_mut().for_each(|mission| mission.name = self.names.fill(&mission.name));
        army
    }

    fn train(&self, body: &Body, escorted: usize) -> Vec<Unit> {
        let unit =
            |id: &str, name: String| Unit::of_type(name, self.warfare.kind(id).expect("every period has the train"));
        match body.troops {
            Some(Troops::Convoy) => (1..=escorted).map(|number| unit("convoy", self.names.wagon(number))).collect(),
            Some(Troops::Person) => vec![unit("person", self.names.fill("{person}"))],
            _ => Vec::new(),
        }
    }

    /// Each body has its share, and none has two before all have one. Those that want a sort of troops choose first,
    /// and the others take turns with what is left.
    fn deal<'r>(&self, recruits: &[Recruit<'r>]) -> Vec<Vec<Recruit<'r>>> {
        let bodies = &self.role.commands;
        let mut sizes = vec![0; bodies.len()];
        for _ in recruits {
            let fighting = (0..bodies.len()).filter(|nth| bodies[*nth].share > 0);
            let neediest = fighting.rev().max_by_key(|nth| {
                (sizes[*nth] == 0, 1000 * bodies[*nth].share / (2 * sizes[*nth] + 1) * usize::from(sizes[*nth] > 0))
            });
            sizes[neediest.expect("an army has a command that fights")] += 1;
        }
        let mut left = recruits.to_vec();
        let mut dealt = vec![Vec::new(); bodies.len()];
        for (nth, body) in bodies.iter().enumerate() {
            match body.troops {
                Some(Troops::Fast) => left.sort_by_key(|it| Reverse(it.kind.moves)),
                Some(Troops::Foot) => left.sort_by_key(|it| it.kind.arm != Arm::Infantry),
                _ => continue,
            }
            dealt[nth].extend(left.drain(..sizes[nth]));
        }
        left.sort_by_key(|it| (it.kind.arm, &it.kind.id));
        for recruit in left {
            let emptiest = (0..bodies.len())
                .filter(|nth| dealt[*nth].len() < sizes[*nth])
                .min_by_key(|nth| 1000 * dealt[*nth].len() / sizes[*nth]);
            dealt[emptiest.expect("there is a place for every unit")].push(recruit);
        }
        dealt
    }

    fn commands(&self, body: &Body, units: Vec<Unit>) -> Vec<Command> {
        let at = self.ground.site(&body.at);
        let name = self.names.fill(&body.name);
        let command = |id, name, at, units| {
            let mut command = Command::new(id, name, at, units);
            command.reserve = body.reserve;
            command.arrives.clone_from(&body.arrives);
            command.starts = body.starts;
            command.from.clone_from(&body.from);
            command.route.clone_from(&body.route);
            command
        };
        let stays_whole = !body.route.is_empty() || self.named.contains(&body.id.as_str());
        let parts = match units.len().div_ceil(LARGEST_COMMAND) {
            0 => return Vec::new(),
            parts if parts == 1 || stays_whole => return vec![command(body.id.clone(), name, at, units)],
            parts => PARTS[parts.min(3) - 2],
        };
        let part = |(nth, word): (usize, &&str)| {
            let units = units.iter().skip(nth).step_by(parts.len()).cloned().collect();
            command(
                format!("{}-{word}", body.id),
                format!("the {word} of {name}"),
                self.abreast(at, nth, parts.len()),
                units,
            )
        };
        parts.iter().enumerate().map(part).collect()
    }

    /// Where one of so many commands stands, counted from its army's left, unless that would be in the water.
    fn abreast(&self, middle: Point, nth: usize, parts: usize) -> Point {
        let width = self.ground.size[0];
        let rightwards = if self.side == Side::Blue { 1 } else { -1 };
        let across = middle.x + rightwards * (2 * nth as i32 + 1 - parts as i32) * width / 16;
        let at = Point::new(across.clamp(0, width), middle.y);
        if self.ground.is_by_water(at, width / 25) { middle } else { at }
    }
}
