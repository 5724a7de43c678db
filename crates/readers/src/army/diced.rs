//! An army by dice. The tables are a house rule.

use std::collections::BTreeMap;

use galloper_model::{Arm, Army, Character, Period, Rating, Unit};
use galloper_tables::{Dice, Die, Purpose, Seeded};

use super::{ArmyList, ListedCommand};

/// On how many faces of a d20 such a unit comes up, its name, its arm, and its strength at full muster.
type Troops = (i64, &'static str, Arm, u32);

const HORSE_AND_MUSKET: [Troops; 6] = [
    (10, "Foot", Arm::Infantry, 800),
    (1, "Grenadiers", Arm::Infantry, 600),
    (2, "Light Infantry", Arm::Skirmishers, 400),
    (2, "Dragoons", Arm::Cavalry, 500),
    (2, "Hussars", Arm::Cavalry, 400),
    (3, "Battery", Arm::Artillery, 150),
];
const RIFLE_ERA: [Troops; 4] = [
    (12, "Infantry", Arm::Infantry, 800),
    (2, "Sharpshooters", Arm::Skirmishers, 300),
    (2, "Cavalry", Arm::Cavalry, 400),
    (4, "Battery", Arm::Artillery, 150),
];
const TANKS_AND_INFANTRY: [Troops; 5] = [
    (9, "Rifle Company", Arm::Infantry, 150),
    (1, "Scout Platoon", Arm::Skirmishers, 50),
    (5, "Tank Squadron", Arm::Tanks, 100),
    (3, "Field Battery", Arm::Artillery, 100),
    (2, "Anti-tank Battery", Arm::AntiTank, 50),
];
/// Each of these is read by a d6.
const RATINGS: [i64; 6] = [2, 3, 3, 4, 4, 5];
const CHARACTERS: [Character; 6] =
    [Character::Timid, Character::Cautious, Character::Steady, Character::Steady, Character::Bold, Character::Rash];
const QUALITIES: [i8; 6] = [-1, 0, 0, 0, 0, 1];
/// Commands are of about this many units, until there are too many commands.
const COMMAND_SIZE: usize = 4;

pub(super) fn army(period: Period, units: usize, seed: u64) -> ArmyList {
    let (table, formation): (&[Troops], _) = match period {
        Period::RifleEra => (&RIFLE_ERA, "Brigade"),
        Period::TanksAndInfantry => (&TANKS_AND_INFANTRY, "Battlegroup"),
        _ => (&HORSE_AND_MUSKET, "Brigade"),
    };
    let mut dice = Seeded::new(seed);
    let mut roll = |sides, what| {
        let face = dice.roll(Die::Plain(sides), &Purpose { who: "army", what, ..Purpose::default() });
        face.map_or(0, |face| face as usize - 1)
    };
    let faces: Vec<&Troops> = table.iter().flat_map(|troops| (0..troops.0).map(move |_| troops)).collect();
    let units = units.clamp(1, Army::UNIT_LIMIT);
    // Every third unit is of the line, so that no army is all guns.
    let mut raised: Vec<&Troops> = (0..units).map(|n| faces[if n % 3 == 0 { 0 } else { roll(20, "troops") }]).collect();
    raised.sort_by_key(|troops| troops.2);

    let count = units.div_ceil(COMMAND_SIZE).min(Army::COMMAND_LIMIT);
    let mut commands: Vec<ListedCommand> = (1..=count)
        .map(|number| ListedCommand {
            name: format!("{} {formation}", ordinal(number)),
            rating: Rating::try_from(RATINGS[roll(6, "rating")]).ok(),
            character: Some(CHARACTERS[roll(6, "character")]),
            ..ListedCommand::default()
        })
        .collect();
    // Foot and horse are brigaded with their own kind, and the guns are shared out.
    let line = raised.iter().filter(|troops| troops.2.branch() != Arm::Artillery).count();
    let mut numbers = BTreeMap::new();
    for (place, &(_, name, arm, full)) in raised.into_iter().enumerate() {
        let number = *numbers.entry(name).and_modify(|number| *number += 1).or_insert(1);
        let strength = full * (7 + roll(4, "strength") as u32) / 10;
        let mut unit = Unit::new(format!("{} {name}", ordinal(number)), arm, strength);
        unit.quality = QUALITIES[roll(6, "quality")];
        commands[if place < line { place * count / line } else { (place - line) % count }].units.push(unit);
    }
    ArmyList { name: "Diced army".into(), commands }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
