//! Couriers at the table: for an army that the player leads, and for the general's.
//!
//! The rules are the field's [`Staff`](galloper_field::Staff), and the numbers are the `couriers` pack's. Here they
//! are given dice, and put into words.

mod board;
mod commanders;
mod his;
mod markers;
mod muster;
mod own;
mod packet;
mod ride;
mod sheet;
mod support;
mod unbidden;

pub(crate) use board::{panels, spent_buttons};
pub(crate) use commanders::Appointments;
pub(crate) use his::{GeneralsPost, Glimpse};
pub(crate) use muster::Muster;
pub(crate) use own::OwnArmy;
pub(crate) use ride::bystanders;
pub use sheet::Sheet;
pub(crate) use sheet::{markers, order_form, sheets};
