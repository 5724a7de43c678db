//! House rules for where a general's own system is silent, so that he never freezes.

use galloper_model::{CommandId, Order, PlaceId, Role, State, Target, Troop, Verb};
use galloper_tables::Facts;

use crate::council::{Council, Outcome};
use crate::mind::Focus;
use crate::orders::is_uncommitted;
use crate::situation::Prize;
use crate::{Decision, Moment};

pub(crate) fn decide(moment: &Moment, council: &mut Council<'_>) -> Outcome {
    let situation = council.situation();
    match moment {
        Moment::Orders => council.mind.holders.clone_from(&situation.reports.holders),
        Moment::Sighted(sector) => {
            if council.roll_one("open-fire", &Focus::sectors([*sector]), &Facts::default())?.id == "fire" {
                council.decide(Decision::OpenFire);
            }
        }
        Moment::Review if !situation.rules.as_published && !council.mind.withdrawing => review(council)?,
        _ => {}
    }
    Ok(())
}

fn review(council: &mut Council<'_>) -> Outcome {
    if is_at_breaking_point(council)? {
        council.mind.withdrawing = true;
        return council.consult("breaking-point", &Focus::army(), &Facts::default()).map(drop);
    }
    let situation = council.situation();
    let before = std::mem::replace(&mut council.mind.holders, situation.reports.holders.clone());
    let his = Some(situation.side);
    let changed = situation.prizes().zip(before).filter(|(prize, before)| (prize.holder == his) != (*before == his));
    let (won, lost): (Vec<Prize>, Vec<Prize>) = changed.map(|(prize, _)| prize).partition(|prize| prize.holder == his);
    for command in council.force.command_ids() {
        retire_the_broken(command, council);
        hold_or_go_on(command, &won, council)?;
        renew_a_stalled_attack(command, council)?;
    }
    for prize in lost {
        commit("retake", prize.place, council)?;
    }
    let next = won.first().and_then(|won| situation.wanted().min_by_key(|prize| prize.at.distance(won.at)));
    next.map_or(Ok(()), |next| commit("exploit", next.place, council))
}

fn is_at_breaking_point(council: &Council<'_>) -> Outcome<bool> {
    let army = council.force.troops.iter().filter(|troop| troop.role != Role::Reinforcement);
    let out_of_it = army.clone().filter(|troop| !troop.is_effective()).count();
    Ok(out_of_it > 0 && 100 * out_of_it as i64 >= council.number("breaking_point")? * army.count() as i64)
}

fn retire_the_broken(command: CommandId, council: &mut Council<'_>) {
    let retiring = |troop: &Troop| troop.order.target == Target::Baseline;
    let units = |wanted: &dyn Fn(&Troop) -> bool| -> Vec<_> {
        council.force.of(command).filter(|troop| wanted(troop)).map(|troop| troop.unit).collect()
    };
    let broken = units(&|troop| troop.state == State::Broken && !retiring(troop));
    let routed = council.guidance("broken");
    let rallied = units(&|troop| {
        troop.is_effective() && retiring(troop) && council.force.guidance(&troop.order) == routed.as_ref()
    });
    for (units, order, guidance) in [
        (broken, Order::new(Verb::Retire, Target::Baseline), routed),
        (rallied, Order::new(Verb::Reserve, Target::Here), council.guidance("rallied")),
    ] {
        if !units.is_empty() {
            let mut directive = council.directive(command, units, order);
            directive.guidance = guidance;
            council.decide(Decision::Order(directive));
        }
    }
}

/// An attack is over when its objective has just been won, or when it has arrived with nothing there to take.
fn hold_or_go_on(command: CommandId, won: &[Prize], council: &mut Council<'_>) -> Outcome {
    let situation = council.situation();
    let Some(&troop) = council.force.main_body(command).filter(|troop| troop.order.verb == Verb::Attack) else {
        return Ok(());
    };
    let goals: Vec<PlaceId> = troop.order.target.places().collect();
    let goal = council.force.destination(situation.scenario, situation.side, &troop);
    let taken = won.iter().any(|prize| goals.contains(&prize.place));
    let idle = troop.at == goal && !situation.in_contact(command) && !matches!(troop.order.target, Target::Line(_));
    if !(taken || idle) || situation.wanted().any(|prize| goals.contains(&prize.place)) {
        return Ok(());
    }
    council.mind.stalled.retain(|(stalled, _)| *stalled != command);
    let next =
        situation.wanted().min_by_key(|prize| prize.at.distance(goal)).filter(|_| !has_options(command, council));
    let focus = Focus::on(command).at(next.map(|prize| prize.place));
    council.consult("objective-taken", &focus, &Facts::default().with("more_to_take", next.is_some())).map(drop)
}

fn renew_a_stalled_attack(command: CommandId, council: &mut Council<'_>) -> Outcome {
    let situation = council.situation();
    let attacking = council.force.main_body(command).is_some_and(|troop| troop.order.verb == Verb::Attack);
    let since = council.mind.stalled.iter().find(|(stalled, _)| *stalled == command).map(|(_, since)| *since);
    council.mind.stalled.retain(|(stalled, _)| *stalled != command);
    if attacking && situation.in_contact(command) {
        let mut since = since.unwrap_or(situation.turn);
        if i64::from(situation.turn.saturating_sub(since)) >= council.number("stalled_after")? {
            council.consult("stalled", &Focus::on(command), &Facts::default())?;
            since = situation.turn;
        }
        council.mind.stalled.push((command, since));
        council.mind.stalled.sort();
    }
    Ok(())
}

/// Sends the nearest uncommitted command to a place, if the table allows.
fn commit(table: &str, place: PlaceId, council: &mut Council<'_>) -> Outcome {
    let situation = council.situation();
    let idle = council.force.troops.iter().filter(|troop| {
        is_uncommitted(troop)
            && troop.is_effective()
            && !situation.in_contact(troop.command)
            && !has_options(troop.command, council)
    });
    let Some(nearest) = idle.min_by_key(|troop| troop.at.distance(situation.scenario.place(place).at)) else {
        return Ok(());
    };
    let facts =
        Facts::default().with("holds_any", situation.prizes().any(|prize| prize.holder == Some(situation.side)));
    council.consult(table, &Focus::on(nearest.command).at(Some(place)), &facts).map(drop)
}

/// Where the scenario lists a command's options and he is choosing among them, his system is not silent.
fn has_options(command: CommandId, council: &Council<'_>) -> bool {
    council.habits().takes_options
        && council.situation().army().commands.get(command.index()).is_some_and(|listed| !listed.options.is_empty())
}
