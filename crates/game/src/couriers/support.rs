//! The general's commands in support of one another, and when the player learns of it.

use galloper_field::{Chit, Message};
use galloper_model::{CommandId, Directive, Order, Target, Verb};

use crate::umpire::Umpire;
use crate::words::{capitalised, letter};
use crate::{Dispatch, Tone};

impl Umpire<'_> {
    /// Those that were seen to be supporters are so no longer, and are drawn again this turn if they are yet to act.
    pub(super) fn return_chits(&mut self, commands: &[CommandId]) {
        let Some(post) = &self.sealed.post else { return };
        for command in self.known.glimpse.following.extract_if(.., |command| commands.contains(command)) {
            if !self.known.cup.is_empty() && post.staff.is_due(command) {
                self.known.cup.put(Chit::Command(self.terms.his(), command));
            }
        }
    }

    /// A supporter has whatever order the head of its chain has. Where that is to stay put, it closes up.
    pub(super) fn follow(&mut self, command: CommandId) {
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
    pub(super) fn halt(&mut self, command: CommandId) {
        let units = self.units_where(|troop, _| troop.command == command && troop.is_ready());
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
