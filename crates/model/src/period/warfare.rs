//! How one period's armies are made up, deployed and spoken of. This is a period's file.

use galloper_source::{Faults, Findings, Path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Period, Station, TroopType, check, train};
use crate::{Arm, Unit};

/// A period's file.
///
/// ```
/// use galloper_model::{Arm, Period};
///
/// let ancients = Period::Ancients.warfare();
/// assert_eq!(ancients.called("Spartan Hoplites").unwrap().id, "spears");
/// assert_eq!(ancients.usual(Arm::Cavalry).id, "cavalry");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Warfare {
    pub title: String,
    /// One sentence on how its battles go.
    #[serde(default)]
    pub summary: String,
    /// Its weapons make smoke, and its guns can shell a place from afar.
    #[serde(default)]
    pub gunpowder: bool,
    /// An army may call on aircraft from off the field.
    #[serde(default)]
    pub aircraft: bool,
    #[serde(default)]
    pub deployment: Deployment,
    #[serde(default)]
    pub words: Words,
    /// The first of each arm is the type of any unit that gives only its arm.
    pub troops: Vec<TroopType>,
}

/// How a command draws up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Deployment {
    /// More foot than this stand in two lines.
    pub widest: u8,
    /// The gap between neighbours in a line, as a percentage of a unit's front.
    pub gaps: u8,
    pub skirmishers: Station,
    /// Cavalry and tanks.
    pub horse: Station,
    /// Artillery and anti-tank weapons.
    pub guns: Station,
}

/// Each is as it reads in the middle of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Words {
    /// What its artillery is called: "guns", "engines".
    pub guns: String,
    /// What its troops do with their weapons of range: "fire", "shoot".
    pub fire: String,
    /// Who carries an order: "galloper", "runner".
    pub courier: String,
    /// What a command of a diced army is called: "brigade", "battle".
    pub command: String,
}

impl Default for Deployment {
    fn default() -> Self {
        Self { widest: 6, gaps: 0, skirmishers: Station::Ahead, horse: Station::Wings, guns: Station::Line }
    }
}

impl Default for Words {
    fn default() -> Self {
        Self { guns: "guns".into(), fire: "fire".into(), courier: "courier".into(), command: "brigade".into() }
    }
}

impl Warfare {
    /// Reads and checks the text of a period's file.
    pub fn read(text: &str) -> Result<Self, Faults> {
        galloper_source::read(text, |warfare, findings| check(&Default::default(), warfare, findings))
    }

    /// Checks one that is part of another file, where it is `at`.
    pub fn check(&self, at: &Path, findings: &mut Findings) {
        check(at, self, findings);
    }

    /// The type with an id, in any letter case.
    pub fn kind(&self, id: &str) -> Option<&TroopType> {
        self.every_type().find(|kind| kind.id.eq_ignore_ascii_case(id))
    }

    /// Its own types, and then the convoy and the person of note that every period has.
    pub fn every_type(&self) -> impl Iterator<Item = &TroopType> + Clone {
        self.troops.iter().chain(train())
    }

    /// The type of a unit that gives only its arm. For an arm that it lacks, it borrows from a period that has it.
    pub fn usual(&self, arm: Arm) -> &TroopType {
        let lenders = [Period::HorseAndMusket, Period::TanksAndInfantry].into_iter();
        let mut kinds = self.every_type().chain(lenders.flat_map(|period| &period.warfare().troops));
        kinds.find(|kind| kind.arm == arm).expect("those two periods have every arm")
    }

    pub fn type_of(&self, unit: &Unit) -> &TroopType {
        unit.kind.as_deref().and_then(|id| self.kind(id)).unwrap_or_else(|| self.usual(unit.arm))
    }

    /// The type that a unit's name suggests. The longest of any type's names that is in it wins, so "horse archers"
    /// are not archers. Letter case, punctuation and plurals don't matter.
    pub fn called(&self, name: &str) -> Option<&TroopType> {
        best_named(self.troops.iter(), name).or_else(|| best_named(train().iter(), name))
    }

    /// The type that a listed unit's name suggests, among those of its own branch if any will do. Infantry is what
    /// unknown troops are taken for, so they may turn out to be anything.
    pub fn recognise(&self, unit: &Unit) -> Option<&TroopType> {
        let alike = self.troops.iter().filter(|kind| kind.arm.branch() == unit.arm.branch());
        best_named(alike, &unit.name).or_else(|| self.called(&unit.name).filter(|_| unit.arm == Arm::Infantry))
    }

    /// Gives a unit the type that it has in this period: the one that it names, or else the one that its name suggests.
    pub fn enlist(&self, unit: &mut Unit) {
        let kind = unit.kind.as_deref().and_then(|id| self.kind(id)).or_else(|| self.recognise(unit));
        unit.arm = kind.map_or(unit.arm, |kind| kind.arm);
        unit.kind = kind.map(|kind| kind.id.clone());
    }

    /// Where a type stands in its command.
    pub fn station(&self, kind: &TroopType) -> Station {
        kind.station.unwrap_or(match (kind.arm, kind.arm.branch()) {
            (Arm::Skirmishers, _) => self.deployment.skirmishers,
            (_, Arm::Cavalry) => self.deployment.horse,
            (_, Arm::Artillery) => self.deployment.guns,
            _ => Station::Line,
        })
    }

    /// The types of an army of so many units, as near to the usual mix as they can be. A longer list begins as a shorter one.
    pub fn mix(&self, units: usize) -> Vec<&TroopType> {
        let mut counts = vec![0_u32; self.troops.len()];
        let next = |_| {
            // Each unit goes to the type that is furthest short of its share, by Sainte-Laguë's rule.
            let claim = |nth: &usize| 1_000_000 * u32::from(self.troops[*nth].usual) / (2 * counts[*nth] + 1);
            let nth = (0..self.troops.len()).rev().max_by_key(claim)?;
            counts[nth] += 1;
            Some(&self.troops[nth])
        };
        (0..units).filter_map(next).collect()
    }
}

fn best_named<'a>(kinds: impl DoubleEndedIterator<Item = &'a TroopType>, name: &str) -> Option<&'a TroopType> {
    let words = plain_words(name);
    let named = kinds
        .flat_map(|kind| [&kind.id, &kind.name].into_iter().chain(&kind.names).map(move |it| (plain_words(it), kind)));
    let fitting = named.filter(|(name, _)| !name.is_empty() && words.windows(name.len()).any(|part| part == name));
    fitting.rev().max_by_key(|(name, _)| (name.len(), name.concat().len())).map(|(_, kind)| kind)
}

/// In small letters, and in the singular.
fn plain_words(name: &str) -> Vec<String> {
    let singular = |word: &str| match word.strip_suffix("men") {
        Some(stem) => format!("{stem}man"),
        None => word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).into(),
    };
    name.to_lowercase().split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(singular).collect()
}
