//! What a new work may start from.

use galloper_field::generated;
use galloper_generals::Pack;
use galloper_model::{Period, Scenario, Side};
use galloper_readers::ArmyList;
use galloper_tabletop::Rulebook;

use crate::{Kind, Work};

/// Packs with no method of their own, each of which shows one way with tables. Each is a name and its text.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("temperament", include_str!("../packs/temperament.toml")),
    ("slow-reserve", include_str!("../packs/slow-reserve.toml")),
    ("rain", include_str!("../packs/rain.toml")),
    ("moods", include_str!("../packs/moods.toml")),
    ("rival-plans", include_str!("../packs/rival-plans.toml")),
    ("oracle", include_str!("../packs/oracle.toml")),
];

const GENERAL: &str =
    "title = 'My general'\nsuits = 'He stands where the scenario puts him, and attacks straight ahead.'";
const TABLES: &str = "title = 'My tables'\nadd_on = true";
const ARMY: &str =
    "name = 'My army'\ncommands = [{ name = '1st Brigade', units = [{ name = '1st Battalion', arm = 'infantry' }] }]";
const EMPTY_COUNTRY: &str = include_str!("empty-country.toml");
const EMPTY_FIELD: &str = include_str!("empty-field.toml");
/// How many units each side of an empty field has, until the player brings their own.
const STAND_INS: usize = 12;

impl Work {
    /// A new `general`, `tables`, `army`, `field` or `country`, a `generated` field, or a copy of a `pack:NAME`,
    /// `period:NAME`, `style:NAME` or `scenario:NAME`.
    pub fn start(from: &str, seed: u64) -> Option<Self> {
        let new = |kind, text: &str| Self::checked(kind, text.into()).ok();
        match from.split_once(':').unwrap_or((from, "")) {
            ("general", _) => new(Kind::General, GENERAL),
            ("tables", _) => new(Kind::Tables, TABLES),
            ("army", _) => new(Kind::Army, ARMY),
            ("generated", _) => new(Kind::Scenario, &generated(seed)),
            ("field", _) => {
                let enlist = |work: Self, side| {
                    let army = ArmyList::diced(Period::default(), STAND_INS, side as u64);
                    work.with_army(side, &ArmyList { name: String::new(), ..army }).ok()
                };
                new(Kind::Scenario, Side::BOTH.into_iter().try_fold(new(Kind::Scenario, EMPTY_FIELD)?, enlist)?.text())
            }
            ("country", _) => new(Kind::Campaign, EMPTY_COUNTRY),
            ("pack", name) => new(Kind::General, built_in_pack(name)?)?.copy().ok(),
            ("period", name) => new(Kind::Period, name.parse::<Period>().ok()?.text())?.copy().ok(),
            ("style", name) => new(Kind::Ruleset, Rulebook::style(name)?)?.called("My rules").ok(),
            ("scenario", name) => new(Kind::Scenario, &built_in_scenario(name)?)?.copy().ok(),
            _ => None,
        }
    }
}

/// The text of a shipped pack, or of an example.
pub fn built_in_pack(name: &str) -> Option<&'static str> {
    Pack::shipped(name).or(EXAMPLES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text))
}

/// The text of a shipped scenario, or of the field `random:N`.
pub fn built_in_scenario(name: &str) -> Option<String> {
    let number = name.strip_prefix("random:").and_then(|number| number.parse().ok());
    number.map(generated).or(Scenario::shipped(name).map(String::from))
}
