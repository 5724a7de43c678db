//! The general's couriers. His queues are always sealed, and so is who supports whom until troops in view act on it.

use galloper_field::{Chit, Fate, Message, Presence, Range, Staff};
use galloper_model::{CommandId, Directive, Force, Order, Point, Sector, State, Target, Verb};
use serde::{Deserialize, Serialize};

use super::{Muster, ride};
use crate::terms::Terms;
use crate::umpire::{Outcome, Umpire};
use crate::words::{capitalised, letter};
use crate::{Detail, Dispatch, Tone};

/// All that one courier carries to one command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packet {
    directives: Vec<Directive>,
    supports: Option<CommandId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GeneralsPost {
    staff: Staff<Packet>,
    /// What he has decided, and will send when his chit is drawn. Oldest first, and one for a command at most.
    outbox: Vec<(CommandId, Packet)>,
}

/// What the player knows of his staff.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Glimpse {
    /// As reported. Any other command is near.
    ranges: Vec<(CommandId, Range)>,
    pub leader_is_lost: bool,
    /// The commands that have been seen to support another. One that is hidden keeps a chit, which does nothing.
    pub following: Vec<CommandId>,
}

impl Message for Packet {
    fn supports(&self) -> Option<CommandId> {
        self.supports
    }
}

impl Packet {
    /// Its orders to those of their units that can still obey them.
    fn opened(&self, force: &Force) -> Vec<Directive> {
        let mut directives = self.directives.clone();
        for directive in &mut directives {
            let (command, retires) = (directive.command, directive.order.verb == Verb::Retire);
            directive
                .units
                .retain(|unit| force.of(command).any(|it| it.unit == *unit && (it.is_effective() || retires)));
        }
        directives.retain(|directive| !directive.units.is_empty());
        directives
    }

    /// Its chief order, as the whole of another command would take it.
    fn misdelivered(&self, wrong: CommandId, force: &Force) -> Option<Self> {
        let mut directive = self.directives.iter().max_by_key(|directive| directive.units.len())?.clone();
        let units = force.of(wrong).filter(|troop| troop.is_effective() && !troop.role.is_waiting());
        (directive.command, directive.units, directive.joins) = (wrong, units.map(|troop| troop.unit).collect(), None);
        let makes_sense = !directive.units.is_empty() && directive.order.target != Target::Command(wrong);
        makes_sense
            .then(|| Self { supports: self.supports.and(directive.order.supports()), directives: vec![directive] })
    }
}

impl GeneralsPost {
    pub(super) fn new(staff: Staff<Packet>) -> Self {
        Self { staff, outbox: Vec::new() }
    }

    pub(crate) fn fits(&self, commands: usize, places: usize) -> bool {
        let fits = |packet: &Packet| {
            let named = |it: &Directive| {
                [it.command].into_iter().chain(it.joins).chain(packet.supports).all(|id| id.index() < commands)
            };
            packet.directives.iter().all(|it| named(it) && it.order.target.fits(commands, places))
        };
        // It is formed at the muster, which may be before he deploys.
        commands == 0 && self.outbox.is_empty()
            || self.staff.commands().count() == commands
                && self.staff.fits(fits)
                && self.outbox.iter().all(|(to, it)| to.index() < commands && fits(it))
    }

    /// His army as he means it to be: under the orders last sent and, if they are `decided` enough, those still to be.
    pub(crate) fn intended(&self, force: &Force, decided: bool) -> Force {
        let mut intended = force.clone();
        let sent = self.staff.commands().map(|command| self.staff.post(command)).flat_map(|post| {
            let support = post.obeying().filter(|packet| packet.supports.is_some());
            support.into_iter().chain(post.awaiting()).chain(post.queue().iter().map(|sent| &sent.order))
        });
        for packet in sent.chain(self.outbox.iter().filter(|_| decided).map(|(_, packet)| packet)) {
            packet.opened(force).iter().for_each(|directive| intended.obey(directive));
        }
        intended
    }
}

impl Glimpse {
    pub(super) fn range(&self, command: CommandId) -> Range {
        self.ranges.iter().find(|(whose, _)| *whose == command).map(|(_, range)| *range).unwrap_or_default()
    }

    pub(super) fn amend(&mut self, report: Muster) {
        match report {
            Muster::Range(_, command, range) => {
                self.ranges.retain(|(whose, _)| *whose != command);
                self.ranges.push((command, range));
            }
            Muster::LeaderLost(_, lost) => self.leader_is_lost = lost,
            _ => {}
        }
    }
}

impl Terms {
    /// House rule: it stands unpacked at the middle of his table edge.
    pub(crate) fn his_baggage(&self) -> Option<Point> {
        let (scenario, his) = (&self.scenario, self.his());
        (self.settings.baggage && self.has_couriers(his) && !self.player_leads(his))
            .then(|| scenario.ahead(his, scenario.edge(his, Sector::Centre), 0))
    }
}

impl Umpire<'_> {
    /// Has the player put down his army commander, and says how his couriers show on the table.
    pub(crate) fn set_out_his_staff(&mut self) {
        let (terms, scenario, his) = (self.terms, &self.terms.scenario, self.terms.his());
        if terms.has_couriers(his) {
            let text = format!("Put him {}.", terms.spot(scenario.ahead(his, scenario.post(his, Sector::Centre), -2)));
            let details = [
                Some(Detail::new(
                    "Markers",
                    "Every number on the map is an objective marker. Any of them may be his, or a decoy.",
                )),
                Some(Detail::new(
                    "Range",
                    "Keep each command's range from him up to date on the turn board. Hidden ones count as near.",
                )),
                Some(Detail::new(
                    "Attacks",
                    "Units of two of his commands attack the same defender only if one supports the other.",
                )),
                terms
                    .his_baggage()
                    .map(|_| Detail::new("Baggage", "Put it, unpacked, at the middle of his table edge.")),
            ];
            self.tell(Dispatch::new(Tone::Place, &terms.leader(his), text).with(details.into_iter().flatten()));
        }
    }

    /// Gives effect to one of the general's orders: at once, or else by way of his couriers.
    pub(crate) fn issue(&mut self, directive: Directive) {
        let (force, by_courier) = (&self.sealed.force, self.terms.has_couriers(self.terms.his()));
        let arriving =
            directive.units.iter().filter_map(|unit| force.troop(*unit)).any(|troop| troop.role.is_waiting());
        let (to, supports) = (directive.command, directive.order.supports().filter(|_| by_courier));
        let Some(post) = self.sealed.post.as_mut().filter(|_| !arriving && !directive.at_once) else {
            return self.obey(&directive);
        };
        if self.known.turn == 0 {
            // An opening order that would close a loop of support is still marched on, but links nothing.
            _ = post.staff.give(to, Packet { directives: vec![directive.clone()], supports });
            return self.obey(&directive);
        }
        let place = post.outbox.iter().position(|(whose, _)| *whose == to).unwrap_or(post.outbox.len());
        if place == post.outbox.len() {
            post.outbox.push((to, Packet { directives: Vec::new(), supports }));
        }
        let packet = &mut post.outbox[place].1;
        packet.directives.iter_mut().for_each(|older| older.units.retain(|unit| !directive.units.contains(unit)));
        packet.directives.retain(|older| !older.units.is_empty());
        packet.directives.push(directive);
        packet.supports = packet.directives.iter().find_map(|it| it.order.supports()).filter(|_| by_courier);
    }

    /// An order that needs no courier, and ends any support: the player's overruling, or a commander's own idea.
    pub(crate) fn obey_out_of_hand(&mut self, directive: &Directive) {
        self.obey(directive);
        if let Some(post) = &mut self.sealed.post {
            _ = post.staff.give(directive.command, Packet { directives: Vec::new(), supports: None });
            self.return_chits(&[directive.command]);
        }
    }

    pub(crate) fn begin_his_turn(&mut self) {
        self.sealed.post.iter_mut().for_each(|post| post.staff.begin_turn());
    }

    /// Tells his staff what has been reported of ranges and losses.
    pub(crate) fn brief_his_staff(&mut self) {
        let Some(post) = &mut self.sealed.post else { return };
        let (force, mut freed) = (&self.sealed.force, Vec::new());
        post.staff.lose_leader(self.known.glimpse.leader_is_lost);
        for command in post.staff.commands() {
            post.staff.set_range(command, self.known.glimpse.range(command));
            let destroyed = self.known.commands[command.index()].gone && force.state(command) == State::Gone;
            if destroyed != (post.staff.post(command).presence() == Presence::Destroyed) {
                freed.extend(
                    post.staff
                        .commands()
                        .filter(|it| post.staff.post(*it).obeying().and_then(Message::supports) == Some(command)),
                );
                post.staff.set_presence(command, if destroyed { Presence::Destroyed } else { Presence::Present });
            }
        }
        freed.iter().for_each(|supporter| self.halt(*supporter));
        self.return_chits(&freed);
    }

    /// Those that were seen to be supporters are so no longer, and are drawn again this turn if they are yet to act.
    fn return_chits(&mut self, commands: &[CommandId]) {
        let Some(post) = &self.sealed.post else { return };
        for command in self.known.glimpse.following.extract_if(.., |command| commands.contains(command)) {
            if !self.known.cup.is_empty() && !post.staff.post(command).has_acted() {
                self.known.cup.put(Chit::Command(self.terms.his(), command));
            }
        }
    }

    /// His chit is drawn, and he sends what he can. The player is told the same whatever that is.
    pub(crate) fn send_his_orders(&mut self) {
        let Some(post) = self.sealed.post.as_mut().filter(|_| self.terms.has_couriers(self.terms.his())) else {
            return;
        };
        post.staff.draw_leader();
        let mut sent = Vec::new();
        while post.staff.allowance() > 0 && !post.outbox.is_empty() {
            let (to, packet) = post.outbox.remove(0);
            sent.extend(post.staff.send(to, packet.clone()).map(|()| packet.directives));
        }
        post.staff.close_the_desk();
        let sent: Vec<String> =
            sent.iter().flatten().map(|it| format!("Sent by courier. {}", self.in_plain_words(it))).collect();
        self.minutes.secrets.extend(sent);
        let text = "He may have sent orders. Move him towards the fighting, if there is any, but keep him behind his own troops.";
        self.tell(Dispatch::new(Tone::Routine, &self.terms.leader(self.terms.his()), text));
    }

    /// Draws one of his commands' chits, rolls for its couriers, and gives the commands that act.
    pub(crate) fn receive_his_orders(&mut self, command: CommandId) -> Outcome<Vec<CommandId>> {
        let (terms, his, force) = (self.terms, self.terms.his(), &self.sealed.force);
        let Some(post) = &mut self.sealed.post else { return Ok(vec![command]) };
        if !terms.has_couriers(his) {
            post.outbox.drain(..).for_each(|(to, packet)| post.staff.post_directly(to, packet));
        }
        let (name, before) = (|command: CommandId| force.commands[command.index()].clone(), post.staff.clone());
        let mut clerk = terms.couriers.clerk(&mut self.hand, false, &mut self.minutes.working);
        let activation = post.staff.draw(command, |ride| {
            let mut wrong = ride::bystanders(&before, ride.to, ride.order).into_iter();
            let astray = || wrong.find_map(|wrong| Some((wrong, ride.order.misdelivered(wrong, force)?)));
            terms.ride(his, &name(ride.to), &ride, &mut clerk, astray)
        })?;
        let fates = activation
            .receipts
            .iter()
            .map(|(to, _, fate)| format!("An order to {} {}.", name(*to), ride::in_words(*fate, name)));
        self.minutes.secrets.extend(fates);
        for (to, sent, fate) in &activation.receipts {
            match fate {
                Fate::Obeyed => sent.order.opened(&self.sealed.force).iter().for_each(|directive| self.obey(directive)),
                Fate::Releases => self.halt(*to),
                _ => {}
            }
        }
        activation.acting.iter().for_each(|actor| self.follow(*actor));
        Ok(activation.acting)
    }

    /// A supporter has whatever order the head of its chain has. Where that is to stay put, it closes up.
    fn follow(&mut self, command: CommandId) {
        let (Some(post), force) = (&self.sealed.post, &self.sealed.force) else { return };
        let support =
            post.staff.post(command).obeying().filter(|packet| packet.supports.is_some()).map(|it| it.opened(force));
        let Some(mut directive) = support.into_iter().flatten().find(|it| it.order.supports().is_some()) else {
            return;
        };
        let head = post.staff.head(command);
        if post.staff.post(head).awaiting().is_some() {
            return self.halt(command);
        }
        if let Some(leader) = force.main_body(head).filter(|it| it.is_effective() && it.order.target != Target::Here) {
            (directive.order, directive.sector) = (leader.order.guided_by(None), Some(leader.sector));
            directive.guidance = force.guidance(&leader.order).cloned();
        }
        let current = force.troop(directive.units[0]).map(|troop| troop.order.guided_by(None));
        if current != Some(directive.order) {
            self.obey(&directive);
        }
    }

    /// A command with no orders stays where it is.
    fn halt(&mut self, command: CommandId) {
        let units =
            self.units_where(|troop, _| troop.command == command && troop.is_effective() && !troop.role.is_waiting());
        let mut directive = Directive::new(command, units, Order::new(Verb::Hold, Target::Here));
        directive.sealed = true;
        if !directive.units.is_empty() {
            self.obey(&directive);
        }
    }

    /// Says whom a command in view supports, the first time that it acts on that. Says whether it supports anyone.
    pub(crate) fn show_support(&mut self, command: CommandId) -> bool {
        let supported = self.sealed.post.as_ref().and_then(|post| post.staff.post(command).obeying()?.supports);
        let (in_view, known) =
            (|id| self.known.in_view().any(|seen| seen == id), self.known.glimpse.following.contains(&command));
        let Some(supported) = supported.filter(|_| in_view(command)) else {
            self.known.glimpse.following.retain(|follower| *follower != command);
            return false;
        };
        if !known {
            let whom = if in_view(supported) {
                format!("{} ({})", self.known.name(supported), letter(supported))
            } else {
                "troops that you can't see".into()
            };
            let text = format!("It supports {whom}. From now on they move together, and may attack the same defender.");
            self.known.glimpse.following.push(command);
            self.reveal(
                Dispatch::new(Tone::News, &capitalised(self.known.name(command)), text).marked(&letter(command)),
            );
        }
        true
    }
}
