//! What players call the arms, the grades of troops and the characters of commanders.

use galloper_model::{Arm, Character, PoolRole};

use crate::text::{among, keyword};

/// Where a name has words for several arms, the first here wins: horse artillery is artillery.
const ARMS: [(Arm, &str); 6] = [
    (Arm::AntiTank, "anti tank, antitank, at gun, atg, pak, tank destroyer, tank hunter, panzerjager, bazooka"),
    (
        Arm::Artillery,
        "artillery, art, arty, artillerie, artilleria, gun, cannon, battery, batteries, batterie, bty, howitzer, \
         mortar, rocket, ordnance, rha",
    ),
    (
        Arm::Skirmishers,
        "skirmisher, skirmish, skirm, sk, jager, jaeger, voltigeur, tirailleur, sharpshooter, cacadore, sniper",
    ),
    (Arm::Tanks, "tank, armour, armor, armoured car, armored car, panzer, afv"),
    (
        Arm::Cavalry,
        "cavalry, cav, cavalerie, kavallerie, caballeria, horse, horsemen, cheval, hussar, dragoon, lancer, uhlan, \
         cuirassier, cossack, knight, chevauleger",
    ),
    (Arm::Infantry, "infantry, inf, infanterie, infanteria, foot, pied"),
];
/// Words that tell the arm only if none of those above is there: horse grenadiers are cavalry.
const HINTS: [(Arm, &str); 2] = [
    (Arm::Cavalry, "mounted"),
    (
        Arm::Infantry,
        "line, ligne, grenadier, panzergrenadier, fusilier, musketeer, musket, militia, landwehr, highlander, pike, \
         pikemen, spearmen, rifle, riflemen, marine, engineer, sapper, paratrooper, machinegun, mg, hmg",
    ),
];
/// These mean an arm only when they are all that is written.
const SHORT: [(Arm, &str); 5] = [
    (Arm::Infantry, "i, li, hi"),
    (Arm::Cavalry, "c, lc, hc"),
    (Arm::Artillery, "a"),
    (Arm::AntiTank, "at, a t"),
    (Arm::Skirmishers, "lights"),
];

/// The arm that a cell names, such as "Inf.", "Heavy cavalry" or "Foot battery".
pub(super) fn arm(cell: &str) -> Option<Arm> {
    let name = keyword(cell).replace("machine gun", "machinegun").replace("panzer grenadier", "panzergrenadier");
    let singular: String = name.split(' ').map(|word| format!(" {}", word.strip_suffix('s').unwrap_or(word))).collect();
    let (padded, singular) = (format!(" {name} "), singular + " ");
    let mentions = |words: &str| {
        words
            .split(',')
            .map(|word| format!(" {} ", word.trim()))
            .any(|it| padded.contains(&it) || singular.contains(&it))
    };
    let short = SHORT.iter().find(|(_, words)| among(words, &name));
    short.or_else(|| ARMS.iter().chain(&HINTS).find(|(_, words)| mentions(words))).map(|(arm, _)| *arm)
}

/// The arm, if the cell says nothing else.
pub(super) fn bare_arm(cell: &str) -> Option<Arm> {
    let name = keyword(cell);
    let singular = name.strip_suffix('s').unwrap_or(&name);
    ARMS.iter().find(|(_, words)| among(words, &name) || among(words, singular)).map(|(arm, _)| *arm)
}

pub(super) fn quality(cell: &str) -> Option<i8> {
    const GRADES: [(i8, &str); 5] = [
        (2, "elite, guard, guards, crack"),
        (1, "veteran, veterans, vet, experienced, seasoned, good, superior"),
        (0, "regular, regulars, reg, trained, average, line, ordinary, normal, standard"),
        (-1, "militia, green, raw, conscript, conscripts, recruit, recruits, poor, inferior, inexperienced"),
        (-2, "levy, levies, rabble, untrained"),
    ];
    let name = keyword(cell);
    let shift = super::figures::whole(cell).and_then(|shift| i8::try_from(shift).ok());
    shift.filter(|shift| (-2..=2).contains(shift)).or(GRADES.iter().find(|it| among(it.1, &name)).map(|it| it.0))
}

pub(super) fn character(cell: &str) -> Option<Character> {
    const CHARACTERS: [(Character, &str); 5] = [
        (Character::Rash, "rash, reckless, impetuous"),
        (Character::Bold, "bold, aggressive, daring, dashing"),
        (Character::Steady, "steady, average, normal, balanced, reliable"),
        (Character::Cautious, "cautious, careful, prudent, defensive"),
        (Character::Timid, "timid, hesitant, cowardly, dithering"),
    ];
    let name = keyword(cell);
    CHARACTERS.iter().find(|(_, words)| among(words, &name)).map(|(character, _)| *character)
}

pub(super) const ROLES: [(PoolRole, &str); 2] =
    [(PoolRole::Headquarters, "headquarters"), (PoolRole::Support, "support")];
