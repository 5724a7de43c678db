//! The workshop's library, and the names by which a link picks a scenario or a pack, whoever made it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::http::StatusCode;
use galloper_game::Lead;
use galloper_generals::Pack;
use galloper_model::{Period, Scenario, Warfare};
use galloper_scenarios::{Collection, Entry, Request, Situation};
use galloper_tabletop::Rulebook;
use galloper_workshop::{EXAMPLES, Kind, Work, built_in_pack, built_in_scenario};

use super::campaigns::campaign_of;
use super::site::Site;
use super::store::{Shelved, Store, StoreError};
use crate::shell::form::Fields;
use crate::shell::trouble::Trouble;

/// What a generated field is called, until it has a number.
pub(crate) const GENERATED: &str = "random";
/// What the name of anything in the library begins with. The rest is its id.
const MINE: &str = "my-";

/// A work as it now stands in the library.
pub(crate) struct Kept {
    pub id: i64,
    pub revision: usize,
    pub work: Work,
}

/// What is in the library, newest first.
pub(crate) struct Shelf(Vec<Shelved>);

impl Shelf {
    /// Works of one kind and title are numbered from the oldest, so that they can be told apart.
    fn new(mut library: Vec<Shelved>) -> Self {
        let mut counts = BTreeMap::new();
        for shelved in library.iter_mut().rev() {
            let count = counts.entry((shelved.kind.clone(), shelved.title.clone())).or_insert(0);
            *count += 1;
            if *count > 1 {
                shelved.title += &format!(" ({count})");
            }
        }
        Self(library)
    }

    pub(crate) fn of(&self, kind: Kind) -> impl Iterator<Item = &Shelved> {
        self.0.iter().filter(move |shelved| shelved.kind.parse() == Ok(kind))
    }

    /// The name and title of every period: Galloper's, and then the player's own.
    pub(crate) fn periods(&self) -> Vec<(String, String)> {
        let shipped = Period::all().map(|period| (period.to_string(), period.warfare().title.clone()));
        shipped.chain(self.choices(Kind::Period)).collect()
    }

    /// The name and title of each.
    pub(crate) fn choices(&self, kind: Kind) -> Vec<(String, String)> {
        self.of(kind).map(|shelved| (name_of(shelved.id), shelved.title.clone())).collect()
    }
}

/// What begins the name of a field that adds a pack's tables to the general. The rest is the pack's name.
pub(crate) const ADD: &str = "add.";

pub(crate) fn name_of(id: i64) -> String {
    format!("{MINE}{id}")
}

pub(crate) fn id_of(name: &str) -> Option<i64> {
    name.strip_prefix(MINE)?.parse().ok()
}

/// What a game is called that is played on the scenario with this name. A number would tell the player nothing.
pub(crate) fn game_name(name: &str, scenario: &Scenario) -> String {
    let is_telling = id_of(name).or(campaign_of(name)).is_none() && !is_from_the_library(name);
    Some(hyphenated(&scenario.title)).filter(|title| !is_telling && !title.is_empty()).unwrap_or(name.into())
}

/// "the-battle-of-altdorf".
pub(crate) fn hyphenated(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(60).collect();
    title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Whether a scenario's name is that of a battle made from a situation.
pub(crate) fn is_from_the_library(name: &str) -> bool {
    name.split_once(':').is_some_and(|(situation, _)| Situation::named(situation).is_some())
}

/// Each of the example packs, with its name.
pub(crate) fn examples() -> impl Iterator<Item = (&'static str, Pack)> {
    EXAMPLES.iter().filter_map(|(name, text)| Some((*name, Pack::read(text).ok()?)))
}

/// The shipped packs are read once, when one is first asked for.
pub(crate) fn shipped_pack(name: &str) -> Option<&'static Pack> {
    static PACKS: LazyLock<BTreeMap<&str, Pack>> = LazyLock::new(|| {
        Pack::shipped_names().filter_map(|name| Some((name, Pack::read(Pack::shipped(name)?).ok()?))).collect()
    });
    PACKS.get(name)
}

/// Each style of rules that comes with Galloper, with its name. They are read once.
pub(crate) fn styles() -> &'static [(&'static str, Rulebook)] {
    static STYLES: LazyLock<Vec<(&str, Rulebook)>> = LazyLock::new(|| {
        Rulebook::styles().filter_map(|name| Some((name, Rulebook::read(Rulebook::style(name)?).ok()?))).collect()
    });
    &STYLES
}

impl<S: Store> Site<S> {
    pub(crate) async fn shelf(&self) -> Result<Shelf, Trouble> {
        Ok(Shelf::new(self.store.library().await?))
    }

    pub(crate) async fn kept(&self, id: i64) -> Result<Kept, Trouble> {
        let (revision, record) =
            self.store.work(id).await?.ok_or_else(|| Trouble::not_found("thing in your workshop"))?;
        let work = Work::open(&record).map_err(|why| Trouble::refused(format!("That can't be opened: {why}.")))?;
        Ok(Kept { id, revision, work })
    }

    /// Keeps a new work. A double tap makes one, not two.
    pub(crate) async fn shelve(&self, work: &Work) -> Result<i64, StoreError> {
        let record = work.record();
        if let Some(last) = self.store.library().await?.first()
            && self.store.work(last.id).await?.is_some_and(|kept| (kept.0, &kept.1) == (1, &record))
        {
            return Ok(last.id);
        }
        self.store.shelve(None, &work.kind().to_string(), work.title(), &record).await
    }

    pub(crate) async fn replace(&self, kept: &Kept, work: &Work) -> Result<(), StoreError> {
        let replacing = Some((kept.id, kept.revision));
        self.store.shelve(replacing, &work.kind().to_string(), work.title(), &work.record()).await.map(drop)
    }

    /// The text of a scenario that is fit to play, and what it says.
    pub(crate) async fn scenario(&self, name: &str) -> Result<(String, Scenario), Trouble> {
        if is_from_the_library(name) {
            let entry = Entry::of(&self.request(name).await?)
                .map_err(|lack| Trouble::refused(format!("That battle can't be made: {lack}.")))?;
            return Ok((entry.text, entry.scenario));
        }
        let text = match self.fit_to_play(name, Kind::Scenario).await? {
            Some(work) => Some(work.text().into()),
            None => self.next_battle(name).await?.map(|(text, _)| text).or_else(|| built_in_scenario(name)),
        };
        text.and_then(|text| Scenario::read(&text).ok().map(|scenario| (text, scenario)))
            .ok_or_else(|| Trouble::not_found("scenario"))
    }

    /// What a name asks of the library of situations, for the player's collection. Its period may be one of their own.
    pub(crate) async fn request(&self, name: &str) -> Result<Request, Trouble> {
        let period = name.split(':').nth(1).unwrap_or_default();
        let own_period = self.own_period(period).await?;
        let plain =
            if own_period.is_some() { name.replacen(period, &Period::default().to_string(), 1) } else { name.into() };
        let mut request: Request = plain.parse().map_err(|_| Trouble::not_found("scenario"))?;
        request.own_period = own_period;
        request.collection = Some(self.collection().await?);
        Ok(request)
    }

    /// The newest in the workshop, or else an empty one.
    pub(crate) async fn collection(&self) -> Result<Collection, Trouble> {
        let kept = self.kept_collection().await?;
        Ok(kept.and_then(|kept| kept.work.collection().ok()).unwrap_or_default())
    }

    /// Keeps a collection in place of that one.
    pub(crate) async fn keep_collection(&self, mut collection: Collection) -> Result<(), Trouble> {
        if collection.title.is_empty() {
            collection.title = "My collection".into();
        }
        let work = Work::of_collection(&collection).map_err(Trouble::refused)?;
        match self.kept_collection().await? {
            Some(kept) if kept.work.text() == work.text() => Ok(()),
            Some(kept) => Ok(self.replace(&kept, &work).await?),
            None => Ok(self.shelve(&work).await.map(drop)?),
        }
    }

    async fn kept_collection(&self) -> Result<Option<Kept>, Trouble> {
        let newest = self.shelf().await?.of(Kind::Collection).next().map(|shelved| shelved.id);
        let Some(id) = newest else { return Ok(None) };
        self.kept(id).await.map(Some)
    }

    /// The text of one of the player's rulesets, or of a style.
    pub(crate) async fn rules(&self, name: &str) -> Result<String, Trouble> {
        let own = self.own(name, &[Kind::Ruleset]).await?;
        own.as_ref()
            .map(Work::text)
            .or(Rulebook::style(name))
            .map(String::from)
            .ok_or_else(|| Trouble::not_found("ruleset"))
    }

    /// The text of any pack.
    pub(crate) async fn pack(&self, name: &str) -> Result<String, Trouble> {
        let own = self.own(name, &[Kind::General, Kind::Tables, Kind::Couriers]).await?;
        let text = own.as_ref().map(Work::text).or(built_in_pack(name));
        text.map(String::from).ok_or_else(|| Trouble::not_found("pack"))
    }

    /// The text of each pack that a form has ticked, to be [added](ADD) to its general.
    pub(crate) async fn ticked_tables(&self, fields: &Fields) -> Result<Vec<String>, Trouble> {
        let mut packs = Vec::new();
        for name in
            fields.iter().filter(|(_, ticked)| !ticked.is_empty()).filter_map(|(name, _)| name.strip_prefix(ADD))
        {
            packs.push(self.pack(name).await?);
        }
        Ok(packs)
    }

    /// The period of the player's own that has a name, if it is the name of one.
    pub(crate) async fn own_period(&self, name: &str) -> Result<Option<Warfare>, Trouble> {
        self.own(name, &[Kind::Period]).await?.map(|work| work.period().map_err(Trouble::refused)).transpose()
    }

    pub(crate) async fn read_pack(&self, name: &str) -> Result<Pack, Trouble> {
        Pack::read(&self.pack(name).await?).map_err(|faults| Trouble::refused(format!("It has faults: {faults}")))
    }

    /// Whoever can lead a side on the map.
    pub(crate) async fn lead(&self, name: &str) -> Result<Lead, Trouble> {
        let own = self.own(name, &[Kind::General]).await?.map(|work| Lead::Pack(work.text().into()));
        own.or(Lead::named(name)).ok_or_else(|| Trouble::not_found("general"))
    }

    /// The player's own scenario or campaign, if this is the name of one. It is refused while it lacks anything.
    pub(super) async fn fit_to_play(&self, name: &str, kind: Kind) -> Result<Option<Work>, Trouble> {
        let work = self.own(name, &[kind]).await?;
        match work.iter().flat_map(Work::lacks).next() {
            Some(lack) => Err(Trouble(StatusCode::CONFLICT, format!("It can't be played yet: {lack}."))),
            None => Ok(work),
        }
    }

    async fn own(&self, name: &str, kinds: &[Kind]) -> Result<Option<Work>, Trouble> {
        let Some(id) = id_of(name) else { return Ok(None) };
        Ok(Some(self.kept(id).await?.work).filter(|work| kinds.contains(&work.kind())))
    }
}
