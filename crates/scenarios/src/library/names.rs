//! The names of one battle's armies and places, and its texts with those filled in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use galloper_model::{Period, PlaceKind, Side, capitalised, ordinal};
use serde::Deserialize;

use super::lots::Lots;

static GAZETTEER: LazyLock<Gazetteer> = LazyLock::new(|| {
    galloper_source::read(include_str!("../../names.toml"), |_, _| {}).expect("the names have no faults")
});

/// By the kind of place.
type Patterns = BTreeMap<String, Vec<String>>;

/// `names.toml` says what each of these is.
#[derive(Deserialize)]
struct Gazetteer {
    usual: Patterns,
    periods: BTreeMap<String, Theatre>,
}

#[derive(Deserialize)]
pub(crate) struct Theatre {
    armies: Vec<[[String; 2]; 2]>,
    pub places: Vec<String>,
    pub rivers: Vec<String>,
    /// All of it, and one unit.
    convoy: [String; 2],
    people: Vec<String>,
    pub commanders: Vec<String>,
    /// From the lowest.
    pub ranks: [String; 3],
    patterns: Patterns,
}

impl Theatre {
    pub(crate) fn of(period: Period) -> &'static Self {
        &GAZETTEER.periods[&period.to_string()]
    }
}

pub(super) struct Names {
    theatre: &'static Theatre,
    lots: Lots,
    /// Blue's and red's.
    armies: [&'static [String; 2]; 2],
    unused: Vec<&'static String>,
    /// The town and the river of a campaign's map that the battle is fought by.
    town: Option<String>,
    river: Option<String>,
    /// What each word in braces stands for.
    words: BTreeMap<String, String>,
}

impl Names {
    pub(super) fn new(period: Period, mut lots: Lots) -> Self {
        let theatre = Theatre::of(period);
        let mut armies = lots.one_of(&theatre.armies).each_ref();
        armies.rotate_left(lots.between(0, 1) as usize);
        let words = [
            ("blue", &armies[0][0]),
            ("red", &armies[1][0]),
            ("convoy", &theatre.convoy[0]),
            ("person", lots.one_of(&theatre.people)),
        ];
        let words = words.into_iter().map(|(key, word)| (key.into(), word.clone())).collect();
        Self {
            theatre,
            armies,
            unused: lots.shuffled(theatre.places.iter().collect()),
            lots,
            town: None,
            river: None,
            words,
        }
    }

    pub(super) fn call_the_army(&mut self, side: Side, name: &str) {
        self.words.insert(side.to_string(), name.into());
    }

    /// The places are to be named after a town, as far as its name will go round.
    pub(super) fn set_at(&mut self, town: &str, river: Option<&str>) {
        self.unused.retain(|place| *place != town);
        self.town = Some(town.into());
        self.river = river.map(String::from);
    }

    /// A name for a place, which texts may then call by its id. With none left, it has none.
    pub(super) fn christen(&mut self, id: &str, kind: PlaceKind) -> String {
        let key = kind.to_string();
        let name = match self.theatre.patterns.get(&key).or(GAZETTEER.usual.get(&key)) {
            Some(patterns) => self
                .after_the_town(patterns)
                .or_else(|| self.unused.pop().map(|place| self.lots.one_of(patterns).replace("{}", place))),
            None if kind == PlaceKind::River => {
                self.river.clone().or_else(|| Some(self.lots.one_of(&self.theatre.rivers).clone()))
            }
            None => None,
        };
        self.words.insert(id.into(), name.clone().unwrap_or_default());
        name.unwrap_or_default()
    }

    fn after_the_town(&self, patterns: &[String]) -> Option<String> {
        let town = self.town.as_ref()?;
        patterns.iter().map(|pattern| pattern.replace("{}", town)).find(|name| self.words.values().all(|it| it != name))
    }

    pub(super) fn army(&self, side: Side) -> &str {
        &self.words[&side.to_string()]
    }

    /// "2nd Roman spearmen".
    pub(super) fn unit(&self, side: Side, kind: &str, number: usize) -> String {
        format!("{} {} {}", ordinal(number), self.armies[side as usize][1], kind.to_lowercase())
    }

    /// "2nd grain cart".
    pub(super) fn wagon(&self, number: usize) -> String {
        format!("{} {}", ordinal(number), self.theatre.convoy[1].to_lowercase())
    }

    pub(super) fn fill(&self, text: &str) -> String {
        self.words.iter().fold(text.into(), |text: String, (key, word)| {
            text.replace(&format!("{{{key}}}"), word).replace(&format!("{{{}}}", capitalised(key)), &capitalised(word))
        })
    }
}
