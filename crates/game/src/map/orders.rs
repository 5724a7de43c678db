//! What the player may do between turns. Nothing here looks at the enemy, so no refusal or preview gives him away.

use galloper_field::{Battle, Message};
use galloper_model::{CommandId, Force, Order, Pace, Point, Side, Target, Verb};

use super::record::Position;
use super::{Card, MapGame};
use crate::film::{Arrow, Glossary, way};
use crate::wording::{capitalised, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Says where a command is to start.
    Deploy(Side, CommandId, Point),
    /// Writes an order, in place of any written for that command since the last turn.
    Order(Side, CommandId, Order),
    /// The same, with the order that a card [comes to](MapGame::order_on).
    Write(Side, CommandId, Card),
    /// Tears that up.
    Withdraw(Side, CommandId),
    /// Has the army's commander make for a command, or else keep behind the middle of his army.
    RideWith(Side, Option<CommandId>),
    /// Fights one turn.
    Fight,
    /// Ends the battle as it stands.
    CallOff,
    /// Takes back the last turn.
    Undo,
    /// Writes the orders of the [advice](MapGame::advice) for a side.
    TakeAdvice(Side),
}

/// What an order would come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    pub arrow: Arrow,
    /// "Attack the mill. It is about 3 turns away."
    pub words: String,
    order: Order,
}

impl MapGame {
    /// What a command is most often wanted to do at a target: whatever its mission asks there, support a friend,
    /// retire to its own edge, and attack anywhere else.
    pub fn usual_verb(&self, side: Side, target: Target) -> Verb {
        let target = if let Target::Point(x, y) = target {
            self.aim(side, Point::new(x.into(), y.into())).unwrap_or(target)
        } else {
            target
        };
        let (battle, _) = self.at_hand();
        let mission = battle.mission(side);
        let aims = || mission.aims(battle.standing()).chain(mission.later_aims(battle.standing()));
        let served = aims().map(|aim| aim.order()).find(|order| order.target == target);
        match target {
            Target::Command(_) => Verb::Support,
            Target::Baseline => Verb::Retire,
            Target::Here => Verb::Hold,
            _ => served.map_or(Verb::Attack, |order| order.verb),
        }
    }

    /// The way that an order would send a command, or why it would be refused.
    pub fn survey(&self, side: Side, command: CommandId, order: Order) -> Result<Survey, String> {
        let (mut battle, commands) = self.at_hand();
        let glossary = Glossary::new(&self.field, &commands);
        self.check_command(&battle, side, command)?;
        let order = match self.check_target(&commands, side, order.target)? {
            Target::Command(other) => self.check_support(&battle, &glossary, side, [command, other])?,
            _ if order.verb == Verb::Support => return Err("an order to support must name another command".into()),
            Target::Point(x, y) => order.aimed_at(self.aim(side, Point::new(x.into(), y.into()))?),
            _ => order,
        };
        let path = way(&battle, side, command, order);
        let what = capitalised(&glossary.order(side, order));
        let words = match path.as_slice() {
            _ if order.target == Target::Here => format!("{what}."),
            [] => {
                let target = glossary.target(side, order.target).unwrap_or_default();
                return Err(format!(
                    "{target} can't be reached by {}: no bridge or ford leads there",
                    glossary.command(side, command)
                ));
            }
            _ if order.supports().is_some() => format!("{what}."),
            _ => match battle.headquarters(side).turns_to_march(command, order) {
                Some(turns) => format!("{what}, about {} away.", counted(turns.into(), "turn")),
                None => format!("{what}. It is too far to reach by nightfall."),
            },
        };
        Ok(Survey { arrow: Arrow { side, command, verb: order.verb, received: false, path }, words, order })
    }

    /// The battle as it stands, and its commands' names. Before the deployment it has only the player's troops in it.
    pub(crate) fn at_hand(&self) -> (Battle<'_>, [Vec<String>; 2]) {
        let under_way = self.position().battle.as_ref();
        let resumed =
            under_way.and_then(|it| Some((Battle::resume(&self.field, it.snapshot.clone())?, it.commands.clone())));
        resumed.unwrap_or_else(|| {
            let force =
                |side| if self.player_leads(side) { self.drawn_up(self.position(), side) } else { Force::default() };
            let [blue, red] = Side::BOTH.map(force);
            (Battle::new(&self.field, [&blue, &red], 0), [blue.commands, red.commands])
        })
    }

    pub(super) fn amend(&self, position: &mut Position, action: Action) -> Result<(), String> {
        let (mut battle, _) = self.at_hand();
        match (action, &mut position.battle) {
            (Action::Deploy(side, command, at), None) => {
                self.check_command(&battle, side, command)?;
                self.check_start(side, command, at)?;
                position.placed[side as usize][command.index()] = at;
            }
            (Action::TakeAdvice(side), _) => self.take_advice(position, side)?,
            (Action::Deploy(..), _) => return Err("the battle has begun, so troops move only by order".into()),
            (Action::Order(side, command, order), _) => {
                let order = self.survey(side, command, order)?.order;
                position.drafts[side as usize][command.index()] = Some(order);
                position.unchosen.retain(|it| *it != (side, command));
            }
            (Action::Write(side, command, card), _) => {
                self.amend(position, Action::Order(side, command, self.order_on(side, command, card)?))?;
                position.unchosen.extend(card.verb.is_none().then_some((side, command)));
            }
            (Action::Withdraw(side, command), _) => {
                self.check_command(&battle, side, command)?;
                position.drafts[side as usize][command.index()] = None;
            }
            (Action::RideWith(side, command), Some(under_way)) if self.player_leads(side) => {
                if let Some(command) = command {
                    self.check_command(&battle, side, command)?;
                }
                battle.headquarters(side).ride_with(command);
                under_way.snapshot = battle.snapshot();
            }
            (Action::CallOff, Some(_)) => position.outcome = Some(battle.score()),
            (Action::RideWith(..), Some(_)) => return Err("that is not your army".into()),
            _ => return Err("the battle hasn't begun".into()),
        }
        Ok(())
    }

    pub(super) fn check_target(
        &self,
        commands: &[Vec<String>; 2],
        side: Side,
        target: Target,
    ) -> Result<Target, String> {
        let is_there = target.fits(commands[side as usize].len(), self.field.scenario().places.len());
        is_there.then_some(target).ok_or_else(|| "there is no such place or command".into())
    }

    pub(super) fn check_command(&self, battle: &Battle<'_>, side: Side, command: CommandId) -> Result<(), String> {
        let is_there = self.player_leads(side) && battle.of_command(side, command).next().is_some();
        is_there.then_some(()).ok_or_else(|| "you have no such command on the field".into())
    }

    /// A command may start anywhere in its army's ground that it could march to from where the scenario puts it.
    pub(super) fn check_start(&self, side: Side, command: CommandId, at: Point) -> Result<(), String> {
        let scenario = self.field.scenario();
        if scenario.army(side).commands[command.index()].is_fixed() {
            return Err("the scenario says where that command starts".into());
        }
        self.check_ground(side, at)?;
        let [listed, there] =
            [scenario.army(side).commands[command.index()].at, at].map(|it| self.field.footing(it, side));
        if scenario.depth_of(side, at) > scenario.deployment_depth(side) {
            return Err("that is too far forward, as troops start behind the dashed line".into());
        }
        self.field.distance(listed, there, Pace::Full).map(drop).ok_or_else(|| "no bridge or ford leads there".into())
    }

    fn check_ground(&self, side: Side, at: Point) -> Result<(), String> {
        if !self.field.scenario().contains(at) {
            return Err("that is off the map".into());
        }
        self.field.water(at, side).map_or(Ok(()), |water| Err(format!("troops can't go there, as it is in {water}")))
    }

    /// A point within half a move of a landmark means that landmark.
    pub(super) fn aim(&self, side: Side, at: Point) -> Result<Target, String> {
        let scenario = self.field.scenario();
        let near = scenario.nearest_landmark(at).filter(|_| scenario.contains(at));
        match near.filter(|place| scenario.has_reached(at, scenario.place(*place).at)) {
            Some(place) => Ok(Target::Place(place)),
            None => self.check_ground(side, at).map(|()| Target::at(at)),
        }
    }

    /// Each command is taken to have the last order written for it, whether or not that has been received.
    fn check_support(
        &self,
        battle: &Battle<'_>,
        glossary: &Glossary<'_>,
        side: Side,
        [command, other]: [CommandId; 2],
    ) -> Result<Order, String> {
        self.check_command(battle, side, other)?;
        let supports = |it: &CommandId| {
            let written =
                self.position().drafts[side as usize][it.index()].or(self.on_the_road(battle, side, *it).pop());
            written.or(battle.of_command(side, *it).next().map(|block| block.order))?.supports()
        };
        let mut chain = std::iter::successors(Some(other), supports).take(self.position().drafts[side as usize].len());
        match chain.position(|link| link == command) {
            None => Ok(Order::new(Verb::Support, Target::Command(other))),
            Some(0) => Err("a command can't support itself".into()),
            Some(_) => Err(format!(
                "{} is already to support {}",
                glossary.command(side, other),
                glossary.command(side, command)
            )),
        }
    }

    /// The orders of earlier turns that a command has yet to obey, oldest first.
    pub(super) fn on_the_road(&self, battle: &Battle<'_>, side: Side, command: CommandId) -> Vec<Order> {
        let Some(relay) = battle.relay(side) else { return Vec::new() };
        let post = relay.staff().post(command);
        let sent = post.awaiting().into_iter().chain(post.queue().iter().map(|sent| &sent.order)).map(|it| it.order());
        sent.chain(relay.unsent().filter(|(to, _)| *to == command).map(|(_, order)| order)).collect()
    }
}
