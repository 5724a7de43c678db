//! The conventional sign for each kind of ground, painted from the lowest up.

use galloper_model::{PlaceKind, Scenario};
use maud::{Markup, html};

use super::plot::Plot;
use super::shape::{Rect, Xy, crossings, polygon, stamped, whole, xy};
use super::sheet::Sheet;
use super::ways::{self, Network, Ways};

/// The widest that one band of a hill's hachures is drawn.
const SLOPE: f32 = 17.0;
/// A hill any broader than this has a second contour.
const SUMMIT_RADIUS: f32 = 75.0;
const FURROW_SPACING: f32 = 9.0;
const TREE_SPACING: Xy = xy(27.0, 20.0);
const TUFT_SPACING: Xy = xy(36.0, 18.0);
const HOUSE_SPACING: Xy = xy(23.0, 19.0);
/// How far from the middle of a road the houses stand back.
const VERGE: f32 = 12.0;

pub(super) const TREE: &str = "m-5 4c-7 0-7-9-2-9 0-9 14-9 14 0 5 0 5 9-2 9zm5 0v5";
const TUFT: &str = "m-11 3h22m-11 0v-9m-4 9-3-7m11 7 3-7";
const SURVEY_MARK: &str = "m0-9 9 15h-18zm0 9v1";

// Plans, in shares of the way from a place's middle to its sides.
const SQUARE: [Xy; 4] = [xy(-1.0, -1.0), xy(1.0, -1.0), xy(1.0, 1.0), xy(-1.0, 1.0)];
const PLOT: [Xy; 4] = [xy(-1.0, -0.85), xy(0.92, -1.0), xy(1.0, 0.88), xy(-0.9, 1.0)];
pub(super) const STAR_FORT: [Xy; 8] = [
    xy(-1.0, -1.0),
    xy(0.0, -0.66),
    xy(1.0, -1.0),
    xy(0.74, 0.0),
    xy(1.0, 1.0),
    xy(0.0, 0.66),
    xy(-1.0, 1.0),
    xy(-0.74, 0.0),
];
/// The house, barn and byre round a farmyard: the middle of each, and half its size.
const STEADING: [(Xy, Xy); 3] =
    [(xy(-0.15, -0.55), xy(0.6, 0.2)), (xy(-0.62, 0.3), xy(0.14, 0.42)), (xy(0.5, 0.42), xy(0.24, 0.26))];

/// The ground, in an inner `svg` that cuts off whatever runs over the table's edge.
pub(super) fn draw(sheet: &Sheet, scenario: &Scenario) -> Markup {
    let plots: Vec<Plot> = scenario.places.iter().map(|place| Plot::new(sheet, scenario, place)).collect();
    let ways = Ways::new(sheet, scenario, &plots);
    let all = |kind| plots.iter().filter(move |plot| plot.kind == kind);
    let ground = sheet.ground();
    let corner = ground.min;
    let size = ground.size();
    html! {
        svg x=(whole(corner.x)) y=(whole(corner.y)) width=(whole(size.x)) height=(whole(size.y)) viewBox=(ground) {
            path.ground d=(ground.path()) {}
            @for plot in all(PlaceKind::Hill) { (hill(plot)) }
            @for plot in all(PlaceKind::Field) { (field(plot)) }
            @for plot in all(PlaceKind::Marsh) { (marsh(plot)) }
            @for plot in all(PlaceKind::Wood) { (wood(plot)) }
            @for plot in all(PlaceKind::Village) { path.gardens d=(plot.edge().path()) {} }
            (waters(&ways.rivers, all(PlaceKind::Lake)))
            @if !ways.hedges.path.is_empty() { path.hedge d=(ways.hedges.path) {} }
            @if !ways.walls.path.is_empty() { path.wall d=(ways.walls.path) {} }
            @for plot in all(PlaceKind::Edge) { (ways::way_off(plot)) }
            path.verge d=(ways.roads.path) {}
            path.road d=(ways.roads.path) {}
            @for plot in &plots {
                @match plot.kind {
                    PlaceKind::Village => (village(plot, &ways)),
                    PlaceKind::Farm => (farm(plot)),
                    PlaceKind::Earthwork => (earthwork(plot)),
                    PlaceKind::Ford if plot.is_rumoured => (ways::rumour(plot)),
                    PlaceKind::Bridge | PlaceKind::Ford => (ways.crossing(plot)),
                    PlaceKind::Crossroads => (ways::crossroads(plot)),
                    PlaceKind::Spot => path.spot d=(stamped(SURVEY_MARK, [plot.middle])) {},
                    _ => {},
                }
            }
        }
    }
}

/// Bands of hachures between contours. Each band is one broad stroke, which the stylesheet breaks into dashes.
fn hill(plot: &Plot) -> Markup {
    let edge = plot.edge();
    let slope = SLOPE.min(plot.radius() / 4.0);
    let band = |depth: f32| edge.inset(slope * depth).path();
    html! {
        path.hill d=(edge.path()) {}
        path.hachures.foot d=(band(0.5)) stroke-width=(whole(slope * 0.8)) {}
        path.hachures d=(band(1.4)) stroke-width=(whole(slope * 0.9)) {}
        path.hill.crest d=(band(1.9)) {}
        @if plot.radius() > SUMMIT_RADIUS { path.hill.crest.summit d=(band(2.9)) {} }
    }
}

fn field(plot: &Plot) -> Markup {
    let corners = plot.corners(&PLOT);
    // The plough follows the first hedge, or runs square to it.
    let hedge = corners.get(1).map_or(plot.east, |second| (*second - corners[0]).unit());
    let direction = if plot.wobble(0) > 0.0 { hedge } else { hedge.across() };
    let bounds = Rect::bounding(&corners);
    let reach = whole(bounds.size().length() / 2.0 / FURROW_SPACING);
    let mut furrows = String::new();
    for furrow in -reach..=reach {
        let through = bounds.middle() + direction.across() * (furrow as f32 * FURROW_SPACING);
        let mut ends: Vec<f32> = crossings(&corners, through, direction).collect();
        ends.sort_by(f32::total_cmp);
        for run in ends.chunks_exact(2) {
            furrows += &format!("M{} {}", through + direction * run[0], through + direction * run[1]);
        }
    }
    html! {
        path.field d=(polygon(corners)) {}
        path.furrows d=(furrows) {}
    }
}

fn marsh(plot: &Plot) -> Markup {
    let edge = plot.edge();
    html! {
        path.marsh d=(edge.path()) {}
        path.tufts d=(stamped(TUFT, plot.scatter(&edge, TUFT_SPACING))) {}
    }
}

fn wood(plot: &Plot) -> Markup {
    let edge = plot.edge();
    let trees = plot.scatter(&edge.inset(plot.radius().min(TREE_SPACING.y) / 3.0), TREE_SPACING);
    html! {
        path.wood d=(edge.path()) {}
        path.trees d=(stamped(TREE, trees)) {}
    }
}

/// Every bank is drawn before any water, so that rivers open into lakes and into each other.
fn waters<'a>(rivers: &Network, lakes: impl Iterator<Item = &'a Plot>) -> Markup {
    let mut shores = String::new();
    let mut ripples = String::new();
    for lake in lakes {
        let edge = lake.edge();
        shores += &edge.path();
        ripples.extend([0.14, 0.34].map(|depth| edge.inset(lake.radius().min(60.0) * depth).path()));
    }
    html! {
        path.bank d=(rivers.path) {}
        path.shore d=(shores) {}
        path.river d=(rivers.path) {}
        path.lake d=(shores) {}
        path.ripples d=(ripples) {}
    }
}

/// Houses face the nearest road, and thin out away from it.
fn village(plot: &Plot, ways: &Ways) -> Markup {
    let spots = plot.scatter(&plot.edge(), HOUSE_SPACING);
    let houses = spots.into_iter().zip((0..).step_by(3)).filter_map(|(spot, key)| {
        let road = ways.roads.nearest(spot)?;
        let dry = ways.rivers.nearest(spot).is_none_or(|river| river.distance > 1.5 * VERGE);
        let built = road.distance < 3.0 * VERGE || plot.wobble(key) > 0.0;
        let half = xy(7.5 + 2.0 * plot.wobble(key + 1), 5.2 + 1.3 * plot.wobble(key + 2));
        let walls = SQUARE.map(|corner| spot + corner.stretched(half).along(road.direction));
        (road.distance > VERGE && dry && built).then(|| polygon(walls))
    });
    html! { path.buildings d=(houses.collect::<String>()) {} }
}

fn farm(plot: &Plot) -> Markup {
    let building =
        |(middle, half): (Xy, Xy)| polygon(SQUARE.map(|corner| plot.within(middle + corner.stretched(half))));
    html! {
        path.yard d=(polygon(plot.corners(&SQUARE))) {}
        path.buildings d=(STEADING.map(building).concat()) {}
    }
}

fn earthwork(plot: &Plot) -> Markup {
    let trace = polygon(plot.corners(&STAR_FORT));
    html! {
        path.glacis d=(trace) {}
        path.rampart d=(trace) {}
    }
}
