//! The sequence of play. On a map, both sides write orders, couriers ride, the columns march, and each battle is fought.
//! The turn then closes with supply, reinforcements and reports. In a chain, a turn is one battle.

use galloper_model::Side;

use super::army::{Army, Column};
use super::board::MarchOrder;
use super::diary::{March, Page};
use super::engagement::Engagement;
use super::returns::Returns;
use super::strategy::{Appreciation, Strategist};
use super::terms::{Purpose, Terms};
use super::war::War;

impl War {
    /// Blue's general and red's write their orders, unless the player has. Then everyone marches.
    pub(super) fn march(&mut self, terms: &Terms, generals: [Option<Strategist>; 2], seed: u64) {
        let turn = self.common.turn;
        for (side, general) in Side::BOTH.into_iter().zip(generals) {
            let appreciation = Appreciation { terms, side, army: self.army(side), common: &self.common };
            let orders = general.map(|it| it.orders(&appreciation, Purpose::Strategy.dice(seed, turn).of(side as u64)));
            let army = self.army_mut(side);
            army.turn_the_page(turn);
            for order in orders.into_iter().flatten() {
                army.columns[order.column].draft = Some(order.order);
                army.today_mut().orders.push(order.in_words);
            }
            army.send_the_orders(terms, side);
        }
        let mut board = self.board(terms);
        board.march(Purpose::Marches.dice(seed, turn));
        for column in board.columns.iter().filter(|column| column.marched > 0) {
            let army = self.army_mut(column.side);
            let how = if column.order == MarchOrder::Screen { "gave way before the enemy, to" } else { "marched to" };
            army.hear(&format!("{} {how} {}.", terms.column(column.side, column.nth), terms.town(column.at)));
            if column.has_hurried {
                army.pay_for_a_forced_march(terms, *column);
            }
        }
        self.follow(&board);
        self.common.encounters = board.encounters();
        self.go_on(terms, seed);
    }

    /// Takes in the battle that was next, and goes on to whatever follows it.
    pub(super) fn conclude(&mut self, terms: &Terms, engagement: &Engagement, returns: &Returns, seed: u64) {
        if let Some(link) = self.common.link(&terms.campaign) {
            let turn = self.common.turn;
            self.armies.iter_mut().for_each(|army| army.turn_the_page(turn));
            self.count_the_cost(terms, engagement, returns, seed);
            self.common.links.push((link, returns.winner));
            return self.close_the_link(terms);
        }
        self.count_the_cost(terms, engagement, returns, seed);
        let encounter = self.common.encounters.remove(0);
        self.retreat(terms, &encounter, encounter.retiring(returns.winner));
        self.go_on(terms, seed);
    }

    /// As far as the next battle or, with none to fight, the next turn.
    fn go_on(&mut self, terms: &Terms, seed: u64) {
        self.scout(terms, seed);
        while let Some(encounter) = self.common.encounters.first().cloned() {
            let Some(weaker) = self.board(terms).overwhelmed(&encounter) else {
                return self.armies.iter_mut().for_each(|army| army.today_mut().battles.push(encounter.town));
            };
            let [weak, strong] = [weaker, weaker.other()].map(|side| terms.campaign.army(side));
            self.proclaim(&format!("At {}, {strong} brushed {weak} aside with no battle.", terms.town(encounter.town)));
            for party in encounter.parties.iter().filter(|party| party.side == weaker && party.is_present()) {
                let army = self.army_mut(weaker);
                let cost = army.wear(party.nth, 1, &format!("at {}", terms.town(encounter.town)));
                army.hear(&cost);
            }
            self.common.encounters.remove(0);
            self.retreat(terms, &encounter, weaker);
        }
        self.close_the_turn(terms, seed);
    }

    fn close_the_turn(&mut self, terms: &Terms, seed: u64) {
        let board = self.board(terms);
        self.tell_what_fell(terms);
        self.feed(terms, &board);
        self.reinforce(terms, &board);
        self.follow(&board);
        self.scout(terms, seed);
        if terms.settings.rumours {
            self.spread_rumours(terms, seed);
        }
        self.judge(terms, self.common.turn >= terms.turns());
        self.common.turn += u16::from(self.common.ending.is_none());
    }

    fn tell_what_fell(&mut self, terms: &Terms) {
        let yesterday = self.armies[0].diary.iter().rev().nth(1).map(|page| page.holders.clone()).unwrap_or_default();
        for (town, before) in terms.network.towns().zip(yesterday) {
            if let Some(holder) = self.common.holders[town.index()].filter(|holder| Some(*holder) != before) {
                self.proclaim(&format!("{} now hold {}.", terms.campaign.army(holder), terms.town(town)));
            }
        }
    }

    fn close_the_link(&mut self, terms: &Terms) {
        let is_the_last = self.common.link(&terms.campaign).is_none();
        for side in Side::BOTH.into_iter().filter(|_| !is_the_last) {
            self.army_mut(side).make_up_its_numbers(terms, side);
        }
        self.judge(terms, is_the_last);
        self.common.turn += u16::from(self.common.ending.is_none());
    }
}

impl Army {
    /// What was last heard of the enemy is carried over.
    fn turn_the_page(&mut self, turn: u16) {
        let Page { marches, reports, holders, .. } = self.today().clone();
        let standing = |(march, column): (March, &Column)| March { track: vec![column.at], ..march };
        let marches = marches.into_iter().zip(&self.columns).map(standing).collect();
        self.diary.push(Page { turn, marches, reports, holders, ..Page::default() });
    }

    /// Last turn's couriers arrive, and this turn's set out. One that has not far to go overtakes the other.
    fn send_the_orders(&mut self, terms: &Terms, side: Side) {
        for nth in self.in_the_field() {
            let is_distant = self.is_distant(terms, nth);
            let column = &mut self.columns[nth];
            column.order = column.on_the_road.take().unwrap_or(column.order);
            match column.draft.take().filter(|draft| *draft != column.order) {
                Some(draft) if is_distant => {
                    column.on_the_road = Some(draft);
                    self.hear(&format!("A courier is on his way to {}.", terms.column(side, nth)));
                }
                Some(draft) => column.order = draft,
                None => {}
            }
        }
    }
}
