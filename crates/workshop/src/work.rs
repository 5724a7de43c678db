//! One thing of the player's own making, with its earlier states for undo.

use galloper_field::Field;
use galloper_generals::{Method, Pack};
use galloper_model::{Scenario, Warfare};
use galloper_readers::ArmyList;
use galloper_scenarios::Collection;
use galloper_scenarios::campaign::Campaign;
use galloper_source::{FILE_LIMIT, Faults, decode, respelt};
use galloper_tabletop::{Rulebook, Ruleset};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use toml::Table;

use crate::{Refusal, army, comments};

/// The version of the stored record.
const FORMAT: u32 = 1;
/// So many changes can be undone, as long as they come to no more than one file's limit.
const UNDOS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    General,
    /// A pack that is added to a general, or rolled by hand.
    Tables,
    Couriers,
    Army,
    Scenario,
    Period,
    /// The player's table, terrain and troops.
    Collection,
    /// The player's combat rules.
    Ruleset,
    Campaign,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    format: u32,
    kind: Kind,
    title: String,
    text: String,
    /// Oldest first.
    earlier: Vec<String>,
}

impl Work {
    /// Reads the bytes of a pack, scenario, campaign, period, ruleset or army file.
    pub fn import(file: &[u8]) -> Result<Self, Refusal> {
        if file.len() > FILE_LIMIT {
            return Err("the file is past the limit of 5 MB".into());
        }
        let text = decode(file)?;
        if !text.contains('=') {
            return Err("it is not a pack, army or scenario of Galloper's. For a list of your own, use “Paste a table” or “Paste a list”".into());
        }
        let document: Table = galloper_source::read(&text, |_, _| {})?;
        let has = |wanted: &str| document.keys().any(|key| key.eq_ignore_ascii_case(wanted));
        let (kind, text) = match () {
            () if Campaign::is_one(document.keys()) => (Kind::Campaign, respelt::<Campaign>(&text)?),
            () if has("blue") || has("places") => (Kind::Scenario, respelt::<Scenario>(&text)?),
            () if has("commands") => (Kind::Army, respelt::<ArmyList>(&text)?),
            () if has("collection") || has("terrain") => (Kind::Collection, respelt::<Collection>(&text)?),
            () if Ruleset::is_one(document.keys()) => (Kind::Ruleset, respelt::<Ruleset>(&text)?),
            () if has("troops") => (Kind::Period, respelt::<Warfare>(&text)?),
            () => (Kind::General, respelt::<Pack>(&text)?),
        };
        Ok(Self::checked(kind, text)?)
    }

    /// Opens a stored record. Its text is not checked again, so whatever was kept can still be exported.
    pub fn open(record: &str) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        if serde_json::from_str(record).is_ok_and(|Version { format }| format > FORMAT) {
            return Err("it was saved by a newer Galloper. Update this one to open it".into());
        }
        serde_json::from_str(record).map_err(|_| "it is damaged, and has been left as it is".into())
    }

    pub fn record(&self) -> String {
        serde_json::to_string(self).expect("a work is only strings")
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As it was before the last change, if there has been one.
    pub fn undone(&self) -> Option<Self> {
        let (text, earlier) = self.earlier.split_last()?;
        Some(Self { earlier: earlier.into(), ..Self::checked(self.kind, text.clone()).ok()? })
    }

    /// What the last change to a scenario took with it, as [`Self::losses`] tells it.
    pub fn last_losses(&self) -> Vec<String> {
        let before = self.earlier.last().filter(|_| self.kind == Kind::Scenario);
        let before = before.map(|text| Self { text: text.clone(), earlier: Vec::new(), title: String::new(), ..*self });
        before.map(|before| before.losses(self)).unwrap_or_default()
    }

    pub fn can_be_undone(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// A copy that says so in its title.
    pub fn copy(&self) -> Result<Self, Refusal> {
        self.called(&format!("{} (my copy)", self.title))
    }

    /// A copy under another title, with nothing to undo.
    pub fn called(&self, title: &str) -> Result<Self, Refusal> {
        let mut document: Table = self.read()?;
        let key = if self.kind == Kind::Army { "name" } else { "title" };
        document.insert(key.into(), title.trim().into());
        self.rewritten(&document)
    }

    pub fn pack(&self) -> Result<Pack, Refusal> {
        self.read()
    }

    pub fn collection(&self) -> Result<Collection, Refusal> {
        self.read()
    }

    pub fn of_collection(collection: &Collection) -> Result<Self, Refusal> {
        Self::of(Kind::Collection, collection)
    }

    pub fn army(&self) -> Result<ArmyList, Refusal> {
        self.read()
    }

    /// It may not yet be fit to play: see [`lacks`](Self::lacks).
    pub fn scenario(&self) -> Result<Scenario, Refusal> {
        let mut scenario: Scenario = self.read()?;
        scenario.fill_in();
        Ok(scenario)
    }

    /// What a scenario or a campaign needs before it can be played: an objective, say, or a bridge.
    pub fn lacks(&self) -> Vec<String> {
        let faults = match self.kind {
            Kind::Campaign => Campaign::read(&self.text).err(),
            _ => Field::read(&self.text).err(),
        };
        faults.iter().flat_map(Faults::iter).map(|fault| fault.message.clone()).collect()
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        Ok(galloper_source::read(&self.text, |_, _| {})?)
    }

    /// Any kind of pack may be given for `kind`: the pack itself says which it is.
    pub(crate) fn of(kind: Kind, document: &impl Serialize) -> Result<Self, Refusal> {
        let text = toml::to_string(document).map_err(|error| Refusal::from(error.to_string()))?;
        Self::checked(kind, text.clone()).map_err(|faults| Refusal::in_words(&text, &faults))
    }

    /// A work of another document, with this one's comments.
    fn rewritten(&self, document: &impl Serialize) -> Result<Self, Refusal> {
        let work = Self::of(self.kind, document)?;
        let text = comments::kept(&self.text, &work.text).filter(|text| text.len() <= FILE_LIMIT);
        Ok(Self { text: text.unwrap_or(work.text), ..work })
    }

    /// The next state of this work.
    pub(crate) fn revised(&self, document: &impl Serialize) -> Result<Self, Refusal> {
        let mut next = self.rewritten(document)?;
        next.earlier = self.earlier.clone();
        next.earlier.extend((next.text != self.text).then(|| self.text.clone()));
        let size = |earlier: &[String]| earlier.iter().map(String::len).sum::<usize>();
        while next.earlier.len() > UNDOS || size(&next.earlier) > FILE_LIMIT {
            next.earlier.remove(0);
        }
        Ok(next)
    }

    pub(crate) fn checked(kind: Kind, text: String) -> Result<Self, Faults> {
        let (kind, title) = match kind {
            Kind::Scenario => (kind, Scenario::read_unfinished(&text)?.title),
            Kind::Campaign => (kind, Campaign::read_unfinished(&text)?.title),
            Kind::Period => (kind, Warfare::read(&text)?.title),
            Kind::Ruleset => (kind, Rulebook::read(&text)?.rules().title.clone()),
            Kind::Collection => (kind, Collection::read(&text)?.title),
            Kind::Army => (kind, galloper_source::read(&text, army::check)?.name),
            Kind::General | Kind::Tables | Kind::Couriers => match Pack::read(&text)? {
                pack if pack.method == Some(Method::Couriers) => (Kind::Couriers, pack.title),
                pack if pack.add_on => (Kind::Tables, pack.title),
                pack => (Kind::General, pack.title),
            },
        };
        let title = if title.trim().is_empty() { "Untitled".into() } else { title };
        Ok(Self { format: FORMAT, kind, title, text, earlier: Vec::new() })
    }
}
