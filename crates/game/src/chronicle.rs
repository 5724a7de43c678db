//! The map as the player knew it at the end of each turn, read back from the journal.

use galloper_model::{Marker, Side};

use crate::{Game, journal, view};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Glance {
    pub turn: u16,
    pub markers: Vec<Marker>,
    pub holders: Vec<Option<Side>>,
}

impl Game {
    /// One for setting up, and one for each turn since.
    pub fn glances(&self) -> Vec<Glance> {
        let (mut tree, mut glances) = (self.opening.position.clone(), Vec::new());
        let standing: Vec<_> = self.standing.iter().map(|index| &self.entries[*index]).collect();
        for turn in standing.chunk_by(|one, next| one.turn == next.turn) {
            let patched = turn.iter().try_for_each(|entry| journal::patch(&mut tree, &entry.changes, 0));
            let Ok(position) = patched.and_then(|()| self.position_from(&tree)) else { break };
            let markers = view::markers(&self.terms, &position.known);
            glances.push(Glance { turn: position.known.turn, markers, holders: position.known.reports.holders });
        }
        glances
    }
}
