//! Decks. The cards that are out are remembered among the facts, under a name that no pack can give a fact of its own.

use std::borrow::Cow;

use crate::{Facts, Table, Value};

/// Where the cards that are out of the deck in hand are found, as the positions of their rows.
const OUT: &str = "out of the deck";

fn key(deck: &str) -> String {
    format!("out of {deck}'s deck")
}

fn out(facts: &Facts) -> Vec<usize> {
    let rows = facts.get(OUT).map(Value::to_string).unwrap_or_default();
    rows.split(' ').filter_map(|row| row.parse().ok()).collect()
}

/// The cards that are in a deck, or none if it has been drawn to the end.
fn still_in(mut cards: Vec<(usize, u32)>, facts: &Facts) -> Vec<(usize, u32)> {
    for row in out(facts) {
        if let Ok(place) = cards.binary_search_by_key(&row, |(row, _)| *row) {
            cards[place].1 = cards[place].1.saturating_sub(1);
        }
    }
    cards.retain(|(_, count)| *count > 0);
    cards
}

/// The cards that the next is drawn from. A deck that has run out is shuffled.
pub(crate) fn left(cards: Vec<(usize, u32)>, facts: &Facts) -> Vec<(usize, u32)> {
    Some(still_in(cards.clone(), facts)).filter(|left| !left.is_empty()).unwrap_or(cards)
}

impl<E> Table<E> {
    /// The facts as this table, which has a name, reads them.
    pub(crate) fn in_hand<'f>(&self, name: &str, facts: &'f Facts) -> Cow<'f, Facts> {
        match facts.get(&key(name)).filter(|_| self.deck) {
            Some(out) => Cow::Owned(facts.clone().with(OUT, out.clone())),
            None => Cow::Borrowed(facts),
        }
    }

    /// What there is to remember once a row has been drawn, given the facts [in hand](Self::in_hand).
    pub(crate) fn after_drawing(&self, name: &str, row: usize, facts: &Facts) -> Facts {
        let whole = self.weights(&facts.clone().with(OUT, "")).unwrap_or_default();
        let mut out = if still_in(whole, facts).is_empty() { Vec::new() } else { out(facts) };
        out.push(row);
        if self.rows[row].shuffle {
            out.clear();
        }
        Facts::default().with(&key(name), out.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
    }
}
