//! Putting a name to what the thinker has chosen, for the chronicle.

use super::Appreciation;
use crate::campaign::army::A_UNIT;
use crate::campaign::board::{Board, MarchOrder, Marcher};
use crate::campaign::network::TownId;

impl Appreciation<'_> {
    /// As it follows an order: ", to threaten the depot". `plan` has an order for each of his columns.
    pub(super) fn reason(&self, own: &Board<'_>, column: &Marcher, plan: &[MarchOrder]) -> String {
        let network = own.network;
        let goal = |column: &Marcher| plan[column.nth].goal().unwrap_or(column.at);
        let to = goal(column);
        let is_his = own.holders[to.index()] == Some(self.side);
        let friend = own.columns.iter().find(|other| other.nth != column.nth && goal(other) == to);
        let is_outmatched = self.enemy_within(column.at, 1) > own.strength(self.side, column.at);
        let reason = match plan[column.nth] {
            MarchOrder::Screen => "to watch the roads, and not be brought to battle".into(),
            MarchOrder::Stand if self.enemy_within(to, 1) > 0 => "and let the enemy come to it".into(),
            MarchOrder::Stand if is_his => "to cover it".into(),
            MarchOrder::Stand => "until more was known".into(),
            _ if self.enemy_within(to, 0) > 0 => "to attack the enemy who had been reported there".into(),
            _ if is_outmatched && self.enemy_within(to, 1) < self.enemy_within(column.at, 1) => {
                "to get clear of a stronger enemy".into()
            }
            _ if network.at(to).is_a_depot && !is_his => "to seize the depot".into(),
            _ if network.at(to).can_be_held() => if is_his { "to cover it" } else { "to take it" }.into(),
            _ => friend
                .map_or("to be better placed".into(), |it| format!("to join {}", self.terms.column(self.side, it.nth))),
        };
        format!(", {reason}")
    }

    /// The strength that is reported to be within so many marches of a town.
    fn enemy_within(&self, town: TownId, marches: u8) -> i32 {
        let reports = self.army.today().reports.iter();
        let near =
            reports.filter(|report| !report.has_gone && self.terms.network.marches(town, report.town) <= marches);
        near.map(|report| report.units as i32 * A_UNIT).sum()
    }
}
