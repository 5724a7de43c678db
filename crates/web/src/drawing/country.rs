//! A campaign's map: its rivers, roads and towns, with columns on it. North is always at the top.

use galloper_game::campaign::{Chart, Counter, TownId};
use galloper_model::{Point, Side};
use galloper_scenarios::campaign::{Campaign, Surroundings, Town};
use maud::{Markup, html};

use super::layout::Layout;
use super::lettering::{extent, lettered, lines};
use super::pieces::STAR;
use super::shape::{Curve, Rect, Xy, polygon, stamped, whole, xy};
use super::terrain::{STAR_FORT, TREE};

/// The room that a town, a counter and an average letter take. The last two allow for a phone, where they are larger.
const TOWN: Xy = xy(56.0, 56.0);
const COUNTER: Xy = xy(132.0, 60.0);
const LETTER: Xy = xy(21.0, 38.0);
/// How wide a town's button is. On a phone, that is a fingertip.
const FINGERTIP: f32 = 164.0;
/// An arrow keeps so far to the right of its road, and stops so far short of its town.
const KERB: f32 = 13.0;
const SHORT: f32 = 42.0;

const PEAK: &str = "m-20 10 14-24 8 13 6-8 12 19";
const SWORDS: &str = "M-30-30l60 60m-4-16-12 12M30-30l-60 60m4-16 12 12";
const ARROWHEAD: &str = "M14 0l-26-14v28z";
/// Blue's counter is square, and red's is pointed.
const PLATES: [&str; 2] = ["M-48-22h96v44h-96z", "M-40-22h80l12 22-12 22h-80l-12-22z"];
/// Where the trees or the hills stand round a town.
const ENVIRONS: [Xy; 5] = [xy(-52.0, -14.0), xy(-30.0, -44.0), xy(12.0, -52.0), xy(48.0, -28.0), xy(56.0, 8.0)];

/// What is put on top of the country.
pub(crate) struct Overlay<'a> {
    pub chart: &'a Chart,
    /// Whose points are written beside the aims.
    pub chair: Option<Side>,
    pub taps: Option<Taps<'a>>,
}

/// Makes each town a button, which sends a column there.
#[derive(Clone, Copy)]
pub(crate) struct Taps<'a> {
    pub form: &'a str,
    /// What the button for a town sends.
    pub code: &'a dyn Fn(TownId) -> String,
    /// The column's.
    pub mark: &'a str,
}

impl<'a> Overlay<'a> {
    pub(crate) fn of(chart: &'a Chart, chair: Option<Side>) -> Self {
        Self { chart, chair, taps: None }
    }
}

pub(crate) fn draw(campaign: &Campaign, overlay: &Overlay<'_>) -> Markup {
    let Overlay { chart, chair, taps } = *overlay;
    let at = |town: TownId| spot(campaign.towns[town.index()].at);
    // The names are laid out before the counters, so that they stay put from turn to turn.
    let mut layout = Layout::new(page());
    campaign.towns.iter().for_each(|town| layout.take(Rect::around(spot(town.at), TOWN)));
    let names = names(campaign, chair, &mut layout);
    html! {
        svg.map.country role=(if taps.is_some() { "group" } else { "img" }) aria-label={ "Map of " (campaign.title) }
            viewBox=(page().grown(12.0)) data-to-ground="matrix(1,0,0,1,0,0)" {
            path.paper d=(page().grown(12.0).path()) {}
            (ground(campaign, &chart.holders))
            path.border d=(page().grown(4.0).path()) {}
            @for counter in &chart.counters { (arrow(counter.side, &Vec::from_iter(counter.route.iter().copied().map(at)))) }
            @for town in &chart.battles { path.swords transform=(at(*town).translation()) d=(SWORDS) {} }
            (names)
            @for counter in &chart.counters {
                (column(counter, at(counter.at), taps.is_some_and(|taps| taps.mark == counter.mark), &mut layout))
            }
            @if let Some(taps) = taps { @for (town, id) in campaign.towns.iter().zip((0..).map(TownId)) { (button(town, id, taps)) } }
        }
    }
}

/// The country alone, with no names.
pub(crate) fn thumbnail(campaign: &Campaign) -> Markup {
    let holders = Chart::at_the_start(campaign, Side::Blue).holders;
    html! { svg.map.country.thumbnail aria-hidden="true" viewBox=(page()) { (ground(campaign, &holders)) } }
}

fn page() -> Rect {
    Rect { min: Xy::default(), max: spot(Campaign::SIZE.into()) }
}

fn spot(point: Point) -> Xy {
    xy(point.x as f32, point.y as f32)
}

fn ground(campaign: &Campaign, holders: &[Option<Side>]) -> Markup {
    let course = |path: &[Point]| Curve::open(path.iter().copied().map(spot).collect()).path();
    let rivers: String = campaign.rivers.iter().map(|river| course(&river.path)).collect();
    let (mut roads, mut peaks, mut trees) = (String::new(), Vec::new(), Vec::new());
    for road in &campaign.roads {
        let ends = campaign.ends(road).map(|end| end.map(|nth| spot(campaign.towns[nth].at)));
        let [Some(from), Some(to)] = ends else { continue };
        roads += &format!("M{from} {to}");
        let heights =
            [xy(-24.0, 34.0), xy(24.0, 34.0), xy(-24.0, -34.0), xy(24.0, -34.0), xy(0.0, 66.0), xy(0.0, -66.0)];
        peaks.extend(
            heights.iter().filter(|_| road.pass).map(|step| (from + to) * 0.5 + step.along((to - from).unit())),
        );
    }
    for town in &campaign.towns {
        match town.ground {
            Surroundings::Hills => peaks.extend(ENVIRONS.map(|step| spot(town.at) + step)),
            Surroundings::Woods => {
                trees.extend([1.0, 0.7].into_iter().flat_map(|near| ENVIRONS.map(|step| spot(town.at) + step * near)))
            }
            _ => {}
        }
    }
    html! {
        path.ground d=(page().path()) {}
        path.peaks d=(stamped(PEAK, peaks)) {}
        path.trees d=(stamped(TREE, trees)) {}
        path.bank d=(rivers) {}
        path.river d=(rivers) {}
        path.verge d=(roads) {}
        path.road d=(roads) {}
        @for (nth, holder) in holders.iter().enumerate() { (town(campaign, nth, *holder)) }
    }
}

fn town(campaign: &Campaign, nth: usize, holder: Option<Side>) -> Markup {
    let Town { at, ground, depot, .. } = campaign.towns[nth];
    let is_an_aim = Side::BOTH.into_iter().any(|side| campaign.worth(side, nth) > 0);
    html! {
        g transform=(spot(at).translation()) {
            @if ground == Surroundings::Fortress { path.rampart d=(polygon(STAR_FORT.map(|corner| corner * 36.0))) {} }
            @if depot || is_an_aim {
                g.objective.(holder.map_or("unheld".into(), |side| side.to_string())) {
                    @if depot { path.plate.depot d="M-22-22h44v44h-44z" {} }
                    @else if holder == Some(Side::Red) { path.plate d="M0-29 29 0 0 29-29 0z" {} }
                    @else { circle.plate r="23" {} }
                    @if is_an_aim { path.star d=(STAR) {} }
                }
            } @else {
                circle.junction r="13" {}
            }
        }
    }
}

fn names(campaign: &Campaign, chair: Option<Side>, layout: &mut Layout) -> Markup {
    let mut name = |name: &str, hand: &str, at: Xy| {
        let lines = lines(name);
        let size = LETTER.stretched(extent(&lines));
        let Xy { x, y } = (TOWN + size) * 0.5 + xy(4.0, 4.0);
        let middle = layout.claim(size, [xy(0.0, y), xy(0.0, -y), xy(x, 0.0), xy(-x, 0.0)].map(|step| at + step));
        lettered(&lines, hand, middle)
    };
    html! {
        @for (nth, town) in campaign.towns.iter().enumerate() {
            @let points = chair.map(|side| campaign.worth(side, nth)).filter(|points| *points > 0);
            (name(&points.map_or(town.name.clone(), |it| format!("{} ★{it}", town.name)), "settlement", spot(town.at)))
        }
        @for river in &campaign.rivers { (name(&river.name, "water", (spot(river.path[0]) + spot(river.path[1])) * 0.5)) }
    }
}

fn arrow(side: Side, route: &[Xy]) -> Markup {
    html! {
        @for leg in route.windows(2) {
            @let direction = (leg[1] - leg[0]).unit();
            @let [from, to] = [leg[0] + xy(SHORT / 2.0, KERB).along(direction), leg[1] + xy(-SHORT, KERB).along(direction)];
            g.(side) {
                path.shaft d={ "M" (from) " " (to) } {}
                path.head transform=(to.pointing(direction)) d=(ARROWHEAD) {}
            }
        }
    }
}

/// It stands as near to its town as there is room, and is tied to it by a line.
fn column(counter: &Counter, town: Xy, is_in_hand: bool, layout: &mut Layout) -> Markup {
    let above = (TOWN.y + COUNTER.y) / 2.0;
    let middle = layout.claim_near(COUNTER, town - xy(0.0, above));
    html! {
        g.(counter.side) {
            path.tie d={ "M" (town + (middle - town).unit() * 24.0) " " (middle) } {}
            g transform=(middle.translation()) {
                g.troops.column.worn[counter.is_doubtful].in-hand[is_in_hand] {
                    path.plate d=(PLATES[counter.side as usize]) {}
                    text y="11" { (counter.mark) @if counter.is_doubtful { "?" } @else { "·" } (counter.units) }
                }
            }
        }
    }
}

fn button(town: &Town, id: TownId, taps: Taps<'_>) -> Markup {
    let corner = spot(town.at) - xy(FINGERTIP, FINGERTIP) * 0.5;
    html! {
        foreignObject x=(whole(corner.x)) y=(whole(corner.y)) width=(FINGERTIP) height=(FINGERTIP) {
            button form=(taps.form) name="code" value=((taps.code)(id)) aria-label={ "March on " (town.name) } {}
        }
    }
}
