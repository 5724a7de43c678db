//! The thinker's marches. He plays each plan out for a few turns against every guess at the enemy, with the same dice,
//! and improves the best a column at a time. Concentrating, screening and refusing battle are not rules of his: he does
//! them when they come out best.

use galloper_field::Luck;
use galloper_model::Side;

use super::drill::Intent;
use super::supposing::Guess;
use super::{Appreciation, Written};
use crate::campaign::board::{Board, MarchOrder, Marcher};
use crate::campaign::encounter::{Encounter, Occasion};
use crate::campaign::engagement::A_VICTORY;

/// He looks so many turns ahead, and sends a column no more than so many marches.
const HORIZON: u16 = 4;
const REACH: u8 = 2;
/// How many times he goes through his columns.
const PASSES: usize = 2;
/// What a point is worth to him, a depot, winning the campaign, and a tenth of a unit.
const POINT: i64 = 100;
const DEPOT: i64 = 50;
const TRIUMPH: i64 = 400;
const STRENGTH: i64 = 24;
/// In per cent: what his own troops are worth beside the enemy's, and what either are once the end is in sight.
const CARE: i64 = 150;
const AT_THE_LAST: i64 = 40;
/// In hundredths of a point.
const A_SAFE_LEAD: i64 = 200;
/// A point that is held along the way counts a little, so that he doesn't put things off.
const POINT_IN_PASSING: i64 = 15;
/// In per cent: what a battle costs its winner and its loser, and what any lesser hardship costs.
const WINNERS_LOSS: i32 = 3;
const LOSERS_LOSS: i32 = 29;
const WEAR: i32 = 15;

/// An order for each column, by its position in the army.
type Plan = Vec<MarchOrder>;

struct Study<'a> {
    appreciation: &'a Appreciation<'a>,
    guesses: Vec<Guess<'a>>,
    /// For each column, how many turns an order takes to reach it.
    delays: Vec<u16>,
    turns_left: u16,
    boldness: i64,
}

pub(super) fn think(appreciation: &Appreciation<'_>, guesses: usize, luck: Luck) -> Vec<Written> {
    let Appreciation { terms, army, common, .. } = *appreciation;
    let study = Study {
        appreciation,
        guesses: appreciation.guesses(guesses, luck),
        delays: (0..army.columns.len()).map(|nth| army.is_distant(terms, nth).into()).collect(),
        turns_left: (terms.turns() + 1).saturating_sub(common.turn),
        boldness: army.headquarters().commander.in_command(common.turn).character.boldness(),
    };
    let own = appreciation.own_board();
    let mut best = study.best_of(None, whole_plans(appreciation, &own));
    for column in own.columns.iter().cycle().take(PASSES * own.columns.len()) {
        let with = |order| {
            let mut plan = best.1.clone();
            plan[column.nth] = order;
            plan
        };
        let variants =
            appreciation.choices(column.at, REACH).into_iter().map(with).filter(|plan| *plan != best.1).collect();
        best = study.best_of(Some(best), variants);
    }
    let plan = best.1;
    let write = |column: &Marcher| {
        appreciation.written(column.nth, plan[column.nth], &appreciation.reason(&own, column, &plan))
    };
    own.columns.iter().map(write).collect()
}

/// To carry on, or to bring the whole army together at one town. No one column's change would find the latter.
fn whole_plans(appreciation: &Appreciation<'_>, own: &Board<'_>) -> Vec<Plan> {
    let columns = &appreciation.army.columns;
    let is_near = |town: &_| own.columns.iter().any(|column| own.network.marches(column.at, *town) <= 1);
    let gathering = |town| {
        columns.iter().map(|it| if it.at == town { MarchOrder::Stand } else { MarchOrder::March(town) }).collect()
    };
    let carrying_on = columns.iter().map(|column| column.latest_order()).collect();
    [carrying_on].into_iter().chain(own.network.towns().filter(is_near).map(gathering)).collect()
}

impl Study<'_> {
    /// With its worth. The earlier of two wins a tie.
    fn best_of(&self, so_far: Option<(i64, Plan)>, plans: Vec<Plan>) -> (i64, Plan) {
        let weighed =
            plans.into_iter().map(|plan| (self.guesses.iter().map(|guess| self.try_out(&plan, guess)).sum(), plan));
        so_far.into_iter().chain(weighed).min_by_key(|(worth, _): &(i64, Plan)| -worth).expect("he can always carry on")
    }

    fn try_out(&self, plan: &Plan, guess: &Guess<'_>) -> i64 {
        let Appreciation { side, common, .. } = *self.appreciation;
        let mut board = guess.board.clone();
        // Points are reckoned in hundredths, since a battle counts for as much as he is likely to win it.
        let mut laurels =
            100 * (i64::from(common.laurels[side as usize]) - i64::from(common.laurels[side.other() as usize]));
        let mut worth = 0;
        let lead = |board: &Board<'_>, laurels: i64| {
            let aims = |side: Side| i64::from(board.network.score(side, &board.holders));
            laurels + 100 * (aims(side) - aims(side.other()))
        };
        for turn in 0..HORIZON.min(self.turns_left) {
            for nth in 0..board.columns.len() {
                let column = board.columns[nth];
                board.columns[nth].order = if column.side == side {
                    self.own_order(plan, turn, &board, &column)
                } else {
                    guess.intent.order(&board, &column)
                };
            }
            let luck = guess.luck.of(turn.into());
            board.march(luck);
            for encounter in board.encounters() {
                let edge = reckon(&mut board, &encounter, luck.of(encounter.town.0.into()));
                laurels += i64::from(A_VICTORY) * if encounter.attacker == side { edge } else { -edge };
            }
            for nth in 0..board.columns.len() {
                let is_hungry = !board.is_supplied(&board.columns[nth]);
                let column = &mut board.columns[nth];
                column.strength -=
                    column.strength * WEAR * (i32::from(is_hungry) + i32::from(column.has_hurried)) / 100;
            }
            worth += POINT_IN_PASSING * lead(&board, laurels) / 100;
        }
        let lead = lead(&board, laurels);
        let beyond = match self.turns_left <= HORIZON {
            true => {
                TRIUMPH * lead.clamp(-A_SAFE_LEAD, A_SAFE_LEAD) / A_SAFE_LEAD
                    + self.prospects(&board) * AT_THE_LAST / 100
            }
            false => self.prospects(&board),
        };
        worth + POINT * lead / 100 + beyond
    }

    /// A column obeys the plan once it hears of it. When that is done, it goes on with care.
    fn own_order(&self, plan: &Plan, turn: u16, board: &Board<'_>, column: &Marcher) -> MarchOrder {
        match turn.checked_sub(self.delays[column.nth]) {
            Some(0) => plan[column.nth],
            Some(_) if column.order.goal().is_none() => Intent::Careful.order(board, column),
            _ => column.order,
        }
    }

    /// What the armies and the depots are worth for the turns beyond his horizon. A bold man minds his losses less.
    fn prospects(&self, board: &Board<'_>) -> i64 {
        let side = self.appreciation.side;
        let strength = |side: Side| {
            board.columns.iter().filter(|it| it.side == side).map(|it| i64::from(it.strength)).sum::<i64>()
        };
        let depots = |side: Side| board.depots(side).count() as i64;
        STRENGTH * (strength(side) * (CARE - 12 * self.boldness) / 100 - strength(side.other()))
            + DEPOT * (depots(side) - depots(side.other()))
    }
}

/// What the defender's troops are worth, in per cent. These are rounded from 4,000 battles between two `rush`es.
fn advantage(occasion: Occasion) -> i64 {
    match occasion {
        Occasion::Heights => 130,
        Occasion::Rearguard => 135,
        Occasion::OpenField => 110,
        _ => 100,
    }
}

/// Settles a battle by its odds alone, and gives how much likelier the attacker is to win than to lose, in per cent.
/// Each side loses what it would on average. Only who holds the field is left to the dice.
fn reckon(board: &mut Board<'_>, encounter: &Encounter, mut luck: Luck) -> i64 {
    let attacker = encounter.attacker;
    if let Some(weaker) = board.overwhelmed(encounter) {
        bleed(board, encounter, weaker, WEAR);
        board.fall_back(encounter, weaker);
        return 0;
    }
    let attack = i64::from(board.weight(encounter, attacker)).pow(3);
    let defence = (i64::from(board.weight(encounter, attacker.other())) * advantage(encounter.occasion) / 100).pow(3);
    let chance = (100 * attack / (attack + defence).max(1)) as i32;
    for (side, chance) in [(attacker, chance), (attacker.other(), 100 - chance)] {
        bleed(board, encounter, side, (WINNERS_LOSS * chance + LOSERS_LOSS * (100 - chance)) / 100);
    }
    let winner = if (luck.below(100) as i32) < chance { attacker } else { attacker.other() };
    board.fall_back(encounter, encounter.retiring(Some(winner)));
    i64::from(2 * chance - 100)
}

/// Those who come late lose two thirds as much.
fn bleed(board: &mut Board<'_>, encounter: &Encounter, side: Side, percent: i32) {
    for party in encounter.parties.iter().filter(|party| party.side == side) {
        for column in board.columns.iter_mut().filter(|column| party.is(column)) {
            column.strength -= column.strength * percent / if party.is_present() { 100 } else { 150 };
        }
    }
}
