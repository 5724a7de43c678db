//! The pages, and the parts that they share. All text goes through `maud`, so it stays text.

mod board;
pub(crate) mod by_hand;
pub(crate) mod debrief;
mod dispatch;
pub(crate) mod form;
pub(crate) mod frame;
pub(crate) mod home;
pub(crate) mod journal;
mod lesson;
pub(crate) mod map_game;
pub(crate) mod new_game;
mod odds;
pub(crate) mod own_table;
pub(crate) mod play_sheet;
pub(crate) mod prompt;
pub(crate) mod report;
pub(crate) mod roster;
mod sheet;
pub(crate) mod standing;
pub(crate) mod trial;
pub(crate) mod turn;
pub(crate) mod workshop;
