//! What the player may know of a campaign. It is built from their own army and from what both sides know.

use galloper_model::{Scenario, Side, capitalised};
use galloper_scenarios::campaign::Campaign;

use super::army::{Army, COURIER_RANGE, Posting, Regiment};
use super::board::{MarchOrder, SUPPLY_RANGE};
use super::diary::{Chart, Report, mark};
use super::engagement::Engagement;
use super::game::CampaignGame;
use super::network::{Obstacle, TownId};
use super::officer::Officer;
use super::record::Kind;
use super::supply::LEVY;
use super::terms::{Settings, Terms};
use super::war::Common;
use crate::journal::Caption;
use crate::wording::{Detail, Dispatch, Tone, counted, listed};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CampaignView<'a> {
    pub campaign: &'a Campaign,
    pub settings: &'a Settings,
    pub revision: usize,
    /// The one that is being played. In a chain, each battle is a turn.
    pub turn: u16,
    /// "Turn 3 of 12", or "Battle 2".
    pub hour: String,
    /// "Points: 2 to you, and 4 to him."
    pub score: String,
    /// What has happened since the last orders went out, or in a chain's last battle.
    pub news: &'a [String],
    /// Each of the player's columns has the route that it is to take.
    pub chart: Chart,
    pub columns: Vec<ColumnView>,
    /// The latest word of each of his columns.
    pub reports: Vec<Dispatch>,
    pub battle: Option<BattleView>,
    /// Each link of a chain that has been fought, and who won it.
    pub links: &'a [(usize, Option<Side>)],
    /// The one that is to be fought now.
    pub next_link: Option<usize>,
    pub can_undo: bool,
    /// What the player should know first, if an undo would take back more than an order.
    pub undo_warning: Option<&'static str>,
    /// Once it is over: who has won, and why.
    pub verdict: Option<Detail>,
}

/// One of the player's columns, in a map campaign.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ColumnView {
    /// Its position in the army.
    pub nth: usize,
    pub mark: String,
    pub name: String,
    pub at: TownId,
    /// The one that it has, or will have once the courier gets there.
    pub order: MarchOrder,
    /// That order, and how the column stands.
    pub words: String,
    /// Its march begins with two roads that it could go in one turn.
    pub can_hurry: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BattleView {
    pub scenario: Scenario,
    /// Who leads each army, and how good he is.
    pub commanders: Vec<Detail>,
    /// For each unit of blue's roster and red's, the names of those that it stands for. A wagon has none.
    pub stands: [Vec<Vec<String>>; 2],
}

impl CampaignGame {
    pub fn view(&self) -> CampaignView<'_> {
        let Terms { campaign, settings, .. } = &self.terms;
        let (common, army) = self.known();
        let side = settings.side;
        let points = common.points(&self.terms);
        let on_the_map = if campaign.is_a_chain() { Vec::new() } else { army.in_the_field() };
        let battle = self.log.position().battle.as_ref();
        let last_step = self.history().0.last().filter(|_| common.ending.is_none()).map(|(_, entry)| entry.kind);
        CampaignView {
            campaign,
            settings,
            revision: self.revision(),
            turn: common.turn,
            hour: capitalised(&self.hour()),
            score: format!("Points: {} to you, and {} to him.", points[side as usize], points[side.other() as usize]),
            news: &army.today().news,
            chart: self.chart(battle.is_none() && common.ending.is_none()),
            columns: on_the_map.into_iter().map(|nth| self.column(nth)).collect(),
            reports: army.today().reports.iter().enumerate().map(|(nth, report)| self.report(nth, report)).collect(),
            battle: battle.and_then(|(scenario, engagement)| self.battle_view(scenario, engagement)),
            links: &common.links,
            next_link: battle.and(common.link(campaign)),
            can_undo: last_step.is_some(),
            undo_warning: last_step.and_then(|kind| match kind {
                Kind::March => Some("Take back the last march. It has shown you something of his, so the chronicle will say so. The same orders will meet the same dice."),
                Kind::Battle => Some("Take back the result of the last battle. The chronicle will say so."),
                Kind::Order | Kind::Undo => None,
            }),
            verdict: common.ending.as_ref().map(|ending| Detail::new(&self.headline(ending.winner), &ending.reason)),
        }
    }

    pub fn caption(&self) -> Caption {
        let campaign = &self.terms.campaign;
        let progress = match &self.known().0.ending {
            Some(ending) => ending.winner.map_or("drawn".into(), |side| format!("won by {}", campaign.army(side))),
            None => self.hour(),
        };
        Caption {
            title: campaign.title.clone(),
            progress: format!("A campaign with {}, {progress}", campaign.army(self.terms.settings.side)),
        }
    }

    /// Each of the player's columns, with its commander and the record of each unit. Then those that are lost.
    pub fn roll(&self) -> Vec<Dispatch> {
        self.roll_of(self.terms.settings.side)
    }

    /// What he has learnt of the player.
    pub fn reputation(&self) -> Vec<String> {
        self.known().0.reputations[self.terms.settings.side as usize].in_words()
    }

    /// Both sides' aims, and the rules that are in force.
    pub fn terms_in_words(&self) -> Vec<Detail> {
        let Terms { campaign, settings, .. } = &self.terms;
        let aims =
            |side: Side| listed(campaign.side(side).aims.iter().map(|aim| format!("{} ({})", aim.town, aim.points)));
        let rules = [
            (true, "Your aims", format!("{}.", aims(settings.side))),
            (true, "His aims", format!("{}.", aims(settings.side.other()))),
            (true, "Winning", format!("After turn {}, each side scores the aims that it holds, and a point for each battle that it has won.", self.terms.turns())),
            (true, "Standing", "A column that stands fights whoever comes. If it is left in peace it rests, and two mauled units are fit again.".into()),
            (true, "Screening", "A screen sees two roads away. It falls back if the enemy comes, and may be caught doing so.".into()),
            (true, "Help", "A column that is one road from a battle marches to the guns, and comes late. A screen doesn't.".into()),
            (settings.forced_marches, "Forced marches", "A column may go two roads in a turn, but not by a pass, and it is never caught as it leaves. A third of its units are mauled.".into()),
            (settings.supply, "Supply", format!("A column needs a depot within {SUPPLY_RANGE} roads, with no enemy between. In each turn without one, a third of its units are mauled.")),
            (settings.reinforcements, "Reinforcements", format!("Every {LEVY} turns, each depot sends a new unit to its nearest column.")),
            (settings.couriers, "Couriers", format!("You are with your first column. An order to one that is more than {COURIER_RANGE} roads from there arrives a turn late.")),
            (settings.rumours, "Rumours", "A rumour is always a turn old, and one in three is wrong.".into()),
        ];
        let in_force = rules.into_iter().filter(|(applies, ..)| *applies && !campaign.is_a_chain());
        in_force.map(|(_, label, text)| Detail::new(label, text)).collect()
    }

    /// All that a view is made from, but for the battle that is to be fought.
    pub(super) fn known(&self) -> (&Common, &Army) {
        (&self.war().common, self.war().army(self.terms.settings.side))
    }

    pub(super) fn headline(&self, winner: Option<Side>) -> String {
        winner.map_or("The campaign is drawn".into(), |side| format!("Victory to {}", self.terms.campaign.army(side)))
    }

    fn hour(&self) -> String {
        let turn = self.known().0.turn;
        if self.terms.campaign.is_a_chain() {
            format!("battle {turn}")
        } else {
            format!("turn {turn} of {}", self.terms.turns())
        }
    }

    fn chart(&self, takes_orders: bool) -> Chart {
        let army = self.known().1;
        let mut chart = army.today().as_believed(self.terms.settings.side);
        if takes_orders {
            for (counter, nth) in chart.counters.iter_mut().zip(army.in_the_field()) {
                let column = &army.columns[nth];
                let goal = column.draft.unwrap_or(column.latest_order()).goal();
                counter.route = goal.map(|goal| self.terms.network.route(column.at, goal)).unwrap_or_default();
            }
        }
        chart
    }

    fn column(&self, nth: usize) -> ColumnView {
        let terms = &self.terms;
        let army = self.known().1;
        let column = &army.columns[nth];
        let order = column.draft.unwrap_or(column.latest_order());
        let units = army.units_of(nth);
        let mauled = units.iter().filter(|it| army.regiments[**it].is_mauled).count();
        let mut words = format!("{}. {}", capitalised(&terms.order(order, column.at)), counted(units.len(), "unit"));
        words += &if mauled > 0 { format!(", {mauled} mauled.") } else { ".".into() };
        if column.is_hungry {
            words += " It is out of supply.";
        }
        if army.is_distant(terms, nth) && order != column.latest_order() {
            words += &format!(
                " The courier will take a turn, so for now it will {}.",
                terms.order(column.latest_order(), column.at)
            );
        } else if army.is_distant(terms, nth) {
            words += " A new order would take a turn to reach it.";
        }
        let is_easy = |leg: &&[TownId]| terms.network.obstacle(leg[0], leg[1]) != Some(Obstacle::Pass);
        let is_far = |goal| terms.network.route(column.at, goal).windows(2).take(2).filter(is_easy).count() == 2;
        ColumnView {
            nth,
            mark: mark(nth, true),
            name: capitalised(terms.column(terms.settings.side, nth)),
            at: column.at,
            order,
            words,
            can_hurry: terms.settings.forced_marches && order.goal().is_some_and(is_far),
        }
    }

    fn report(&self, nth: usize, report: &Report) -> Dispatch {
        let town = self.terms.town(report.town);
        let age = self.known().1.today().turn.saturating_sub(report.turn);
        let units = counted(report.units, "unit");
        let text = match (report.is_a_rumour, age) {
            _ if report.units == 0 => "Destroyed.".into(),
            (false, 0) if !report.has_gone => format!("About {units}, at {town}."),
            _ if report.has_gone => format!("About {units}. Not at {town}, where it was last heard of."),
            (true, _) => {
                format!("About {units}. Rumoured to have been at {town}, {} ago.", counted(age.into(), "turn"))
            }
            (false, _) => format!("About {units}, seen at {town} {} ago.", counted(age.into(), "turn")),
        };
        Dispatch::new(Tone::News, self.terms.column(self.terms.settings.side.other(), nth), text)
            .marked(&mark(nth, false))
    }

    /// A battle shows the player those of his troops and commanders who are in it.
    fn battle_view(&self, scenario: &str, engagement: &Engagement) -> Option<BattleView> {
        let war = self.war();
        let stands = Side::BOTH.map(|side| {
            let names =
                |stand: &Vec<usize>| stand.iter().map(|nth| war.army(side).regiments[*nth].unit.name.clone()).collect();
            engagement.stands[side as usize].iter().map(names).collect()
        });
        let commanders = Side::BOTH.map(|side| {
            let army = war.army(side);
            let present = army.columns_with(&engagement.stands[side as usize].concat()).into_iter();
            let officers: Vec<String> = present.map(|nth| self.officer(&army.columns[nth].commander)).collect();
            Detail::new(&self.terms.campaign.army(side), officers.join("\n"))
        });
        Some(BattleView { scenario: Scenario::read(scenario).ok()?, commanders: commanders.into(), stands })
    }

    /// "General Aubert: rating 4, steady by nature."
    fn officer(&self, officer: &Officer) -> String {
        let mut words = format!(
            "{}: rating {}, {} by nature.",
            officer.title(&self.terms.campaign),
            officer.rating.get(),
            officer.character
        );
        words.extend(officer.traits.iter().map(|mark| format!(" {}.", capitalised(mark.in_words()))));
        words.extend(officer.is_wounded(self.known().0.turn).then_some(" He is wounded, and his deputy commands."));
        words
    }

    pub(super) fn roll_of(&self, side: Side) -> Vec<Dispatch> {
        let army = self.war().army(side);
        let column = |nth: usize| {
            let units = army.units_of(nth).into_iter().map(|unit| self.record_of(&army.regiments[unit]));
            Dispatch::new(Tone::Yours, self.terms.column(side, nth), self.officer(&army.columns[nth].commander))
                .with(units)
        };
        let lost = army.regiments.iter().filter(|regiment| regiment.is_lost()).map(|regiment| self.record_of(regiment));
        let lost = Some(Dispatch::new(Tone::News, "Lost", "").with(lost)).filter(|lost| !lost.details.is_empty());
        army.in_the_field().into_iter().map(column).chain(lost).collect()
    }

    fn record_of(&self, regiment: &Regiment) -> Detail {
        let mut words = self.terms.campaign.warfare().type_of(&regiment.unit).name.clone();
        match &regiment.posting {
            Posting::Lost(how) => words += &format!(", lost {how}"),
            Posting::Column(_) if regiment.is_mauled => words += ", mauled",
            Posting::Column(_) => words.extend(regiment.as_it_fights().grade().map(|grade| format!(", {grade}"))),
        }
        words += ".";
        words.extend((regiment.battles > 0).then(|| format!(" {}.", counted(regiment.battles.into(), "battle"))));
        words.extend((!regiment.honours.is_empty()).then(|| format!(" Honours: {}.", listed(&regiment.honours))));
        Detail::new(&regiment.unit.name, words)
    }
}
