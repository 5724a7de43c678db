//! What stands on the map: blinds, troops and the objectives' stars.
//!
//! Whatever is blue's has square ends and whatever is red's has pointed ones, so colour is never the only sign.

use galloper_model::{Arm, Marker, Piece, PlaceId, Scenario, Side, State, Worth};
use maud::{Markup, html};

use super::layout::Layout;
use super::shape::{Rect, Xy, polygon, xy};
use super::sheet::Sheet;

const BLIND: Xy = xy(110.0, 48.0);
const BLOCK: Xy = xy(78.0, 46.0);
/// How far the ends of a red piece stand out.
const POINT: f32 = 11.0;

/// An arrow stops short of its goal by the fewest of these steps that leave its head in view.
const ARROW_STEP: f32 = 12.0;
const ARROW_STEPS: u8 = 12;
const ARROW_HEAD_LENGTH: f32 = 22.0;
const ARROW_HEAD_ROOM: Xy = xy(20.0, 20.0);
const ARROW_HEAD: &str = "M0 0l-24-12 5 12-5 12z";

const CARD_BACK: &str = "M-40 8l12-22M-33 14l12-22M40-8l-12 22M33-14l-12 22";
const SIGN_BOX: &str = "M-15-11h30v22h-30z";
const WORN: &str = "M-4 5l8-10";
const BROKEN: &str = "M-5 5l10-10M-5-5l10 10";

pub(super) const STAR: &str = "M0-15l3.7 9.9 10.6.5-8.3 6.5 2.8 10.2L0 6.3l-8.8 5.8 2.8-10.2-8.3-6.5 10.6-.5z";
const STAR_ROOM: f32 = 48.0;
const MINOR_STAR_SCALE: f32 = 0.72;
/// Where a star may go, best first. It keeps off the middle of its place, where troops stand.
const STAR_SITES: [Xy; 8] = [
    xy(0.0, -52.0),
    xy(-40.0, -52.0),
    xy(40.0, -52.0),
    xy(-84.0, 0.0),
    xy(84.0, 0.0),
    xy(-84.0, -52.0),
    xy(84.0, -52.0),
    xy(0.0, 52.0),
];

/// A marker that has been found room.
pub(super) struct Stand<'a> {
    marker: &'a Marker,
    middle: Xy,
    goal: Option<Xy>,
}

/// Stands each marker as near to its point as those before it allow. Troops that are gone are left off.
pub(super) fn set_out<'a>(sheet: &Sheet, markers: &'a [Marker], layout: &mut Layout) -> Vec<Stand<'a>> {
    let present = markers.iter().filter(|marker| {
        matches!(
            marker.piece,
            Piece::Blind(_) | Piece::Troops { state: State::Fresh | State::Worn | State::Broken, .. }
        )
    });
    let stand = |marker: &'a Marker| Stand {
        marker,
        middle: layout.claim_near(size(&marker.piece), sheet.point(marker.at)),
        goal: marker.heading.filter(|goal| *goal != marker.at).map(|goal| sheet.point(goal)),
    };
    present.map(stand).collect()
}

impl Stand<'_> {
    pub(super) fn draw(&self) -> Markup {
        let Marker { side, piece, .. } = self.marker;
        let plate = plate(*side, size(piece), POINT);
        html! {
            @match piece {
                Piece::Blind(number) => g.blind.(side) transform=(self.middle.translation()) {
                    title { "Blind " (number) }
                    path.plate d=(plate) {}
                    path.card-back d=(CARD_BACK) {}
                    text y="12" { (number) }
                },
                Piece::Troops { letter, arm, state } => g.troops.(side).(state) data-mark=(letter) transform=(self.middle.translation()) {
                    title { (letter) ": " (arm) ", " (state) }
                    path.plate d=(plate) {}
                    text.long[letter.chars().count() > 1] x="-18" dy=".34em" { (letter) }
                    g.sign transform="translate(13)" { path d=(SIGN_BOX) {} (sign(*arm)) }
                    (losses(*state))
                },
                _ => {}
            }
        }
    }

    /// The arrow from the piece's edge towards where it has been told to go.
    pub(super) fn arrow(&self, layout: &Layout) -> Markup {
        let Some(goal) = self.goal else { return html! {} };
        let direction = (goal - self.middle).unit();
        let half = size(&self.marker.piece) * 0.5;
        let to_edge = (half.x / direction.x.abs()).min(half.y / direction.y.abs());
        let short_by = |steps: u8| {
            let length = (goal - self.middle).length() - f32::from(steps) * ARROW_STEP;
            self.middle + direction * length.max(to_edge + ARROW_HEAD_LENGTH)
        };
        let in_view = |tip: &Xy| layout.crowding(Rect::around(*tip - direction * ARROW_STEP, ARROW_HEAD_ROOM)) == 0.0;
        let tip = (1..=ARROW_STEPS).map(short_by).find(in_view).unwrap_or(short_by(1));
        html! {
            g.arrow.(self.marker.side) {
                path.shaft d={ "M" (tip - direction * (ARROW_HEAD_LENGTH - 4.0)) " " (self.middle) } {}
                path.head d=(ARROW_HEAD) transform=(tip.pointing(direction)) {}
            }
        }
    }
}

fn size(piece: &Piece) -> Xy {
    match piece {
        Piece::Blind(_) => BLIND,
        _ => BLOCK,
    }
}

/// The outline of something that belongs to `side`.
fn plate(side: Side, size: Xy, point: f32) -> String {
    let Xy { x, y } = size * 0.5;
    match side {
        Side::Blue => Rect::around(Xy::default(), size).path(),
        Side::Red => {
            let shoulder = x - point;
            polygon([xy(-x, 0.0), xy(-shoulder, -y), xy(shoulder, -y), xy(x, 0.0), xy(shoulder, y), xy(-shoulder, y)])
        }
    }
}

/// The usual military sign for an arm, to go in its box.
fn sign(arm: Arm) -> Markup {
    html! {
        @match arm {
            Arm::Skirmishers => path.dots d="M-8 4v0M0-4v0M8 4v0" {},
            Arm::Cavalry => path d="M-15 11l30-22" {},
            Arm::Tanks => path d="M-5-5h10a5 5 0 0 1 0 10h-10a5 5 0 0 1 0-10z" {},
            Arm::Artillery => circle r="5" {},
            Arm::Train => path d="M-15 3h30M-7 8v0M7 8v0" {},
            Arm::AntiTank => path d="M-15 11l15-22 15 22" {},
            _ => path d="M-15 11l30-22M-15-11l30 22" {},
        }
    }
}

/// A tally on the piece's corner: one stroke when worn, and two when broken.
fn losses(state: State) -> Markup {
    html! {
        @if state != State::Fresh {
            g.losses transform=(xy(BLOCK.x / 2.0 - 8.0, -BLOCK.y / 2.0).translation()) {
                circle r="11" {}
                path d=(if state == State::Worn { WORN } else { BROKEN }) {}
            }
        }
    }
}

/// A star by each objective: its place, its middle, its scale, and who held it at the start.
pub(super) struct Stars(Vec<(PlaceId, Xy, f32, Option<Side>)>);

impl Stars {
    /// `size` is the scale of a major objective's.
    pub(super) fn set_out(sheet: &Sheet, scenario: &Scenario, size: f32, layout: &mut Layout) -> Self {
        let stars = scenario.prizes().map(|(place, objective)| {
            let scale = size * if objective.worth == Worth::Minor { MINOR_STAR_SCALE } else { 1.0 };
            let plots = STAR_SITES.map(|plot| sheet.point(scenario.place(place).at) + plot * size);
            (place, layout.claim(xy(STAR_ROOM, STAR_ROOM) * scale, plots), scale, objective.held_by)
        });
        Self(stars.collect())
    }

    pub(super) fn draw(&self, holders: &[Option<Side>]) -> Markup {
        html! {
            @for (nth, (place, middle, scale, first)) in self.0.iter().enumerate() {
                (star(*place, *middle, *scale, holders.get(nth).copied().unwrap_or(*first)))
            }
        }
    }
}

/// It is on a square if blue holds it, on a diamond if red does, and hollow if neither.
fn star(place: PlaceId, middle: Xy, scale: f32, holder: Option<Side>) -> Markup {
    let class = holder.map_or("unheld".into(), |side| side.to_string());
    html! {
        g.objective.(class) data-place=(place.0) transform={ (middle.translation()) " scale(" (scale) ")" } {
            @match holder {
                Some(Side::Blue) => path.plate d=(plate(Side::Blue, xy(38.0, 38.0), 0.0)) {},
                Some(Side::Red) => path.plate d=(plate(Side::Red, xy(52.0, 52.0), 26.0)) {},
                None => circle.plate r="21" {},
            }
            path.star d=(STAR) {}
        }
    }
}
