//! A campaign's journal, and the steps that add to it.

use galloper_field::Field;
use galloper_generals::{Effort, Leader, Thinker};
use galloper_model::{Scenario, Side};
use galloper_scenarios::campaign::{Belligerent, Campaign};
use galloper_scenarios::{Collection, text_of};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::account::Account;
use super::board::MarchOrder;
use super::record::{Entry, FORMAT, Kind, OnCampaign, Opening, Position};
use super::returns::Returns;
use super::strategy::Strategist;
use super::terms::{Settings, Terms};
use super::war::War;
use crate::film::Film;
use crate::journal::{self, Damage, Log, Packed, Pending};
use crate::prompt::Stop;
use crate::saved::Saved;
use crate::trial::Contest;

#[derive(Clone, Debug)]
pub struct CampaignGame {
    pub(super) terms: Terms,
    pub(super) log: Log<OnCampaign>,
}

/// A step that has been worked out, and may now be stored and then [taken](CampaignGame::take).
#[derive(Debug)]
pub struct CampaignStep(Pending<OnCampaign>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// For the player's column with this position in their army.
    Order(usize, MarchOrder),
    /// Both sides' orders go out, and everyone marches.
    March,
    /// Galloper fights the next battle, with the quick thinker on both sides.
    Settle,
    Undo,
}

impl CampaignGame {
    /// It keeps its own copy of the campaign and of the player's collection.
    pub fn begin(
        campaign: Campaign,
        settings: Settings,
        collection: Option<Collection>,
        seed: u64,
    ) -> Result<Self, Stop> {
        let raised = Side::BOTH.map(|side| campaign.side(side).columns.is_empty());
        let terms = Terms::drawn_up(campaign, settings.clone(), collection.clone(), seed)?;
        let position = staged(&terms, War::new(&terms), seed);
        let campaign = terms.campaign.text();
        let opening = Opening {
            format: FORMAT,
            campaign,
            raised,
            settings,
            collection,
            seed,
            position: journal::to_tree(&position),
        };
        Ok(Self { terms, log: Log::new(opening, position) })
    }

    /// Whether a first record is a campaign's.
    pub(crate) fn begins_with(record: &str) -> bool {
        #[derive(Deserialize)]
        struct Kind {
            campaign: Option<IgnoredAny>,
        }
        serde_json::from_str(record).is_ok_and(|kind: Kind| kind.campaign.is_some())
    }

    /// Opens one from its stored records.
    pub fn open<R: AsRef<str>>(records: impl IntoIterator<Item = R>) -> Result<Self, Damage> {
        let mut records = records.into_iter().peekable();
        if !records.peek().is_some_and(|first| Self::begins_with(first.as_ref())) {
            return Err(Damage::NotAGame);
        }
        let log = Log::<OnCampaign>::open(records)?;
        let Opening { campaign, settings, collection, .. } = log.opening();
        let terms = Terms::read(campaign, settings.clone(), collection.clone());
        let game = Self { terms: terms.map_err(|why| Damage::unreadable("its campaign", why))?, log };
        if game.fits(game.log.position()) { Ok(game) } else { Err(Damage::misfit()) }
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> impl Iterator<Item = String> {
        self.log.records()
    }

    /// How many records it has. This only ever rises, even on an undo.
    pub fn revision(&self) -> usize {
        self.log.revision()
    }

    /// Whether it is still as it was begun, and another was begun in the same way. Their dice may differ.
    pub fn is_an_unplayed_twin_of(&self, other: &Self) -> bool {
        let as_chosen = |game: &Self| {
            let Terms { mut campaign, settings, collection, .. } = game.terms.clone();
            for side in Side::BOTH.into_iter().filter(|side| game.log.opening().raised[*side as usize]) {
                *campaign.side_mut(side) = Belligerent::default();
            }
            (campaign, settings, collection)
        };
        self.revision() == 1 && as_chosen(self) == as_chosen(other)
    }

    /// The text of the next battle's scenario, and the seed that its game must be begun with.
    pub fn battle(&self) -> Option<(&str, u64)> {
        self.log.position().battle.as_ref().map(|(scenario, engagement)| (scenario.as_str(), engagement.seed))
    }

    /// Whether a game is that of the next battle.
    pub fn is_its_battle(&self, game: &Saved) -> bool {
        self.battle().is_some_and(|(scenario, seed)| game.is_of(scenario, seed))
    }

    /// Whether it is that of any battle, fought or still to be.
    pub fn has_had(&self, game: &Saved) -> bool {
        let mut accounts = self.log.entries().iter().filter_map(|entry| entry.account.as_ref().map(Packed::get));
        self.is_its_battle(game) || accounts.any(|account| game.is_of(&account.scenario, account.seed))
    }

    /// Works out what follows from an action, and changes nothing.
    pub fn step(&self, action: Action) -> Result<CampaignStep, Stop> {
        let side = self.terms.settings.side;
        let mut war = self.war().clone();
        match (action, self.battle()) {
            _ if war.common.ending.is_some() => Err(refused("the campaign is over")),
            (Action::Undo, _) => self.undo(),
            (Action::Settle, Some((scenario, seed))) => self.settle(scenario, seed),
            (Action::Settle, None) => Err(refused("there is no battle to be fought")),
            (_, Some(_)) => Err(refused("a battle must be fought first")),
            (Action::Order(column, order), None) => {
                war.army_mut(side).columns[column].draft = Some(self.checked(column, order)?);
                Ok(self.step_to(Position { war, battle: None }, Kind::Order, None))
            }
            (Action::March, None) => {
                let general = Leader::built_in(&self.terms.settings.general).as_ref().map(Strategist::of);
                war.march(&self.terms, Side::BOTH.map(|it| general.filter(|_| it != side)), self.seed());
                Ok(self.step_to(staged(&self.terms, war, self.seed()), Kind::March, None))
            }
        }
    }

    /// Works out the step that takes in the next battle. Its `game` gives the chronicle its report.
    pub fn conclude(&self, returns: &Returns, game: Option<&Saved>) -> Result<CampaignStep, Stop> {
        if game.is_some_and(|game| !self.is_its_battle(game)) {
            return Err(refused("that game is not the battle that is to be fought"));
        }
        self.take_in(returns, Account::of(game))
    }

    /// Takes a step, and gives what to add to the stored records.
    ///
    /// # Panics
    ///
    /// If it was worked out at another revision.
    pub fn take(&mut self, step: CampaignStep) -> String {
        let record = step.0.record();
        self.log.take(step.0);
        record
    }

    pub(super) fn war(&self) -> &War {
        &self.log.position().war
    }

    pub(super) fn seed(&self) -> u64 {
        self.log.opening().seed
    }

    /// Each entry that has not been undone, and is no undo itself, with its place among them all. Then those that have.
    pub(super) fn history(&self) -> (Vec<(usize, &Entry)>, Vec<&Entry>) {
        let (mut standing, mut taken_back) = (Vec::new(), Vec::new());
        for (nth, entry) in self.log.entries().iter().enumerate() {
            match entry.kind {
                Kind::Undo => taken_back.extend(standing.pop().map(|(_, entry)| entry)),
                _ => standing.push((nth, entry)),
            }
        }
        (standing, taken_back)
    }

    /// A march to where the column is means to stand there.
    fn checked(&self, column: usize, order: MarchOrder) -> Result<MarchOrder, Stop> {
        let army = self.war().army(self.terms.settings.side);
        match order {
            _ if !army.in_the_field().contains(&column) => Err(refused("there is no such column")),
            MarchOrder::ForcedMarch(_) if !self.terms.settings.forced_marches => {
                Err(refused("this campaign has no forced marches"))
            }
            _ if order.goal().is_some_and(|town| town.index() >= self.terms.campaign.towns.len()) => {
                Err(refused("there is no such town"))
            }
            _ if order.goal() == Some(army.columns[column].at) => Ok(MarchOrder::Stand),
            _ => Ok(order),
        }
    }

    fn settle(&self, scenario: &str, seed: u64) -> Result<CampaignStep, Stop> {
        let field = Field::read(scenario).map_err(|faults| Stop::Refused(faults.to_string()))?;
        let thinker = Leader::Thinker(Thinker::new(Effort::Quick));
        let mut contest = Contest::new(&field, [&thinker; 2], seed)?;
        let film = Film::watching(&mut contest)?;
        let account = Account::on_the_field("Galloper settled it.", &Vec::from_iter(&film.frames), &film.verdict);
        self.take_in(&Returns::of_the_field(contest.battle()), account)
    }

    fn take_in(&self, returns: &Returns, account: Account) -> Result<CampaignStep, Stop> {
        let Position { mut war, battle } = self.log.position().clone();
        let (scenario, engagement) = battle.ok_or_else(|| refused("there is no battle to be fought"))?;
        if returns.fates.each_ref().map(Vec::len) != engagement.stands.each_ref().map(Vec::len) {
            return Err(refused("those are the returns of another battle"));
        }
        let account =
            Account { turn: war.common.turn, scenario, winner: returns.winner, seed: engagement.seed, ..account };
        war.conclude(&self.terms, &engagement, returns, self.seed());
        Ok(self.step_to(staged(&self.terms, war, self.seed()), Kind::Battle, Some(Packed::new(&account))))
    }

    fn undo(&self) -> Result<CampaignStep, Stop> {
        let (before, _) = self.history().0.pop().ok_or_else(|| refused("there is nothing to undo"))?;
        let position = self.log.position_after(before).ok().filter(|position| self.fits(position));
        Ok(self.step_to(position.ok_or_else(|| refused("the step before is damaged"))?, Kind::Undo, None))
    }

    fn step_to(&self, position: Position, kind: Kind, account: Option<Packed<Account>>) -> CampaignStep {
        CampaignStep(self.log.step_to(position, |from, to| Entry {
            kind,
            changes: Packed::new(&journal::difference(from, to)),
            account,
        }))
    }

    /// Whether a position read from a file could be one of this campaign.
    fn fits(&self, Position { war, battle }: &Position) -> bool {
        if !war.fits(&self.terms) {
            return false;
        }
        let is_due =
            war.common.ending.is_none() && (self.terms.campaign.is_a_chain() || !war.common.encounters.is_empty());
        let Some((scenario, engagement)) = battle else { return !is_due };
        let Ok(scenario) = Scenario::read(scenario) else { return false };
        let stands_fit = |side: Side| {
            let stands = &engagement.stands[side as usize];
            stands.len() == scenario.army(side).roster().len()
                && stands.iter().flatten().all(|it| *it < war.army(side).regiments.len())
        };
        is_due
            && Side::BOTH.into_iter().all(stands_fit)
            && (!war.common.encounters.is_empty() || war.common.link(&self.terms.campaign).is_some())
    }
}

/// With the next battle made, so that opening the campaign need run no rules.
fn staged(terms: &Terms, war: War, seed: u64) -> Position {
    let battle = war.next_battle(terms, seed).map(|(scenario, engagement)| (text_of(&scenario), engagement));
    Position { war, battle }
}

fn refused(why: &str) -> Stop {
    Stop::Refused(why.into())
}
