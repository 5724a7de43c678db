//! The parts of a work that each have a form.

use std::fmt;
use std::str::FromStr;

use galloper_model::Side;
use toml::Table;

use crate::form::{gather, spread};
use crate::{Fields, Form, Kind, Refusal, Spec, Work, army, campaign, pack, period, ruleset, scenario};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The title and the like. An army, a period or a ruleset has no other part.
    About,
    Table(String),
    Facts,
    Guidance,
    Places,
    Army(Side),
    /// Of the command with this position in its army.
    Options(Side, usize),
    Conditions,
    /// With the arrivals, and nightfall.
    Missions,
    /// The battles of a chain.
    Links,
}

/// Puts what was typed into the whole document.
pub(crate) type Apply = Box<dyn FnOnce(Table, &mut Table) -> Result<(), Refusal>>;

/// A part, laid out in the shape of its form.
pub(crate) struct Layout {
    pub title: String,
    pub specs: Vec<Spec>,
    pub values: Table,
    pub apply: Apply,
}

impl Layout {
    /// For keys that are in the form just as they are at the top of the document.
    pub(crate) fn direct(title: &str, specs: Vec<Spec>, document: &Table) -> Self {
        let keys: Vec<_> = specs.iter().map(|spec| spec.key).collect();
        let apply = move |values, document: &mut Table| {
            document.retain(|key, _| !keys.contains(&key));
            document.extend(values);
            Ok(())
        };
        Self { title: title.into(), specs, values: document.clone(), apply: Box::new(apply) }
    }
}

impl Work {
    /// The form for a part, if it has one, holding what was `typed` or else the work's own values.
    pub fn form(&self, part: &Part, typed: Option<&Fields>) -> Option<Form> {
        let Layout { title, specs, values, .. } = self.layout(part, typed)?;
        Some(Form { title, fields: typed.cloned().unwrap_or_else(|| spread(&specs, &values)), specs })
    }

    /// With a part as its form was filled in.
    pub fn filled(&self, part: &Part, typed: &Fields) -> Result<Self, Refusal> {
        let layout = self.layout(part, Some(typed)).ok_or("it has no such part")?;
        let mut document = self.read()?;
        (layout.apply)(gather(&layout.specs, typed)?, &mut document)?;
        self.revised(&document)
    }

    fn layout(&self, part: &Part, typed: Option<&Fields>) -> Option<Layout> {
        let document = self.read().ok()?;
        match self.kind() {
            Kind::Collection => None,
            Kind::Ruleset => (*part == Part::About).then(|| ruleset::layout(&document)),
            Kind::Army => (*part == Part::About).then(|| army::layout(&document)),
            Kind::Period => Some(period::layout(&self.period().ok()?, &document)).filter(|_| *part == Part::About),
            Kind::Campaign => campaign::layout(&self.campaign().ok()?, &document, part),
            Kind::Scenario => scenario::layout(&self.scenario().ok()?, &document, part),
            Kind::General | Kind::Tables | Kind::Couriers => pack::layout(&self.pack().ok()?, &document, part, typed),
        }
    }
}

/// As it stands in a link.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::About => write!(f, "about"),
            Self::Table(name) => write!(f, "table:{name}"),
            Self::Facts => write!(f, "facts"),
            Self::Guidance => write!(f, "guidance"),
            Self::Places => write!(f, "places"),
            Self::Army(side) => write!(f, "{side}"),
            Self::Options(side, nth) => write!(f, "{side}:{nth}"),
            Self::Conditions => write!(f, "conditions"),
            Self::Missions => write!(f, "missions"),
            Self::Links => write!(f, "links"),
        }
    }
}

impl FromStr for Part {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let plain =
            [Self::About, Self::Facts, Self::Guidance, Self::Places, Self::Conditions, Self::Missions, Self::Links];
        match text.split_once(':') {
            Some(("table", name)) => Ok(Self::Table(name.into())),
            Some((side, nth)) => Ok(Self::Options(side.parse().map_err(drop)?, nth.parse().map_err(drop)?)),
            None => plain.into_iter().chain(Side::BOTH.map(Self::Army)).find(|it| it.to_string() == text).ok_or(()),
        }
    }
}
