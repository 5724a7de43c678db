//! Laying out a situation's ground, with whatever terrain the player has.

use galloper_model::{Objective, Place, PlaceKind, Point};

use super::lots::Lots;
use super::names::Names;
use super::situation::{Feature, Line, Site, Situation};
use crate::Terrain;

/// How much of the table's side a way on or off takes up, unless its situation says.
const USUAL_SPAN: i32 = 22;
const SCENERY: [PlaceKind; 8] = [
    PlaceKind::Wood,
    PlaceKind::Wood,
    PlaceKind::Hill,
    PlaceKind::Hill,
    PlaceKind::Field,
    PlaceKind::Field,
    PlaceKind::Marsh,
    PlaceKind::Hedge,
];
/// Room is looked for so many times, for at most so many pieces of scenery. The first few are given names.
const TRIES: usize = 40;
const MOST_SCENERY: usize = 7;
const NAMED_SCENERY: usize = 3;

pub(super) struct Ground {
    pub size: [i32; 2],
    pub places: Vec<Place>,
    pub objectives: Vec<Objective>,
    lots: Lots,
    /// It is the situation's ground turned over from left to right.
    is_mirrored: bool,
    /// What is left in the box, unless the player has everything.
    spare: Option<Terrain>,
}

impl Ground {
    /// Or else the kind of terrain that it can't do without.
    pub(super) fn lay_out(
        situation: &Situation,
        scenery: &[PlaceKind],
        size: [i32; 2],
        owned: Option<Terrain>,
        mut lots: Lots,
        names: &mut Names,
    ) -> Result<Self, PlaceKind> {
        let is_mirrored = lots.between(0, 1) == 1;
        let mut ground = Self { size, places: Vec::new(), objectives: Vec::new(), lots, is_mirrored, spare: owned };
        situation.ground.iter().try_for_each(|feature| ground.feature(feature, names))?;
        situation.lines.iter().try_for_each(|line| ground.line(line, names))?;
        let armies = [&situation.blue, &situation.red].into_iter().flat_map(|role| &role.commands);
        let starts: Vec<Point> = armies.map(|body| ground.site(&body.at)).collect();
        ground.scatter(if scenery.is_empty() { &SCENERY } else { scenery }, &starts, names);
        Ok(ground)
    }

    pub(super) fn site(&self, site: &Site) -> Point {
        match site {
            Site::Point(percent) => self.point(*percent),
            Site::Feature(id) => {
                self.places.iter().find(|place| place.id == *id).expect("a situation names its own features").at
            }
        }
    }

    /// Whether a point is within so far of a river.
    pub(super) fn is_by_water(&self, point: Point, reach: i32) -> bool {
        self.places.iter().filter(|place| place.kind == PlaceKind::River).any(|river| is_near(river, point, reach))
    }

    fn point(&self, [across, down]: [i32; 2]) -> Point {
        self.lengths([if self.is_mirrored { 100 - across } else { across }, down]).into()
    }

    fn lengths(&self, percent: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (percent[axis] * self.size[axis] / 100).clamp(0, self.size[axis]))
    }

    fn take(&mut self, kind: PlaceKind) -> bool {
        self.spare.as_mut().is_none_or(|spare| spare.take(kind))
    }

    /// For want of any piece that would do it is open ground, unless it is a bridge.
    fn feature(&mut self, feature: &Feature, names: &mut Names) -> Result<(), PlaceKind> {
        let at = [0, 1].map(|axis| feature.at[axis] + self.lots.between(-feature.stray[axis], feature.stray[axis]));
        let kinds = self.lots.shuffled(feature.kinds.clone());
        let kind = match kinds.into_iter().find(|kind| self.take(*kind)) {
            None if feature.kinds[0].is_crossing() => return Err(feature.kinds[0]),
            kind => kind.unwrap_or(PlaceKind::Spot),
        };
        let mut place = Place::new(kind, self.point(at)).called(&feature.id, &names.christen(&feature.id, kind));
        let span = feature.span.unwrap_or(USUAL_SPAN);
        place.rumoured = feature.rumoured;
        place.size = match kind {
            PlaceKind::Edge if at[1] % 100 == 0 => Some([self.lengths([span; 2])[0], 1]),
            PlaceKind::Edge => Some([1, self.lengths([span; 2])[1]]),
            PlaceKind::Spot => None,
            _ => feature.size.map(|size| self.lengths(size)),
        };
        self.objectives.extend(feature.held_by.map(|side| Objective::new(feature.id.clone(), Some(side))));
        self.places.push(place);
        Ok(())
    }

    /// A road is left out if there is none to be had.
    fn line(&mut self, line: &Line, names: &mut Names) -> Result<(), PlaceKind> {
        if !self.take(line.kind) {
            return if line.kind == PlaceKind::River { Err(line.kind) } else { Ok(()) };
        }
        let path: Vec<Point> = line.through.iter().map(|site| self.site(site)).collect();
        let mut place = Place::new(line.kind, path[0].towards(path[1], path[0].distance(path[1]) / 2));
        if !line.id.is_empty() {
            place = place.called(&line.id, &names.christen(&line.id, line.kind));
        }
        place.path = path;
        self.places.push(place);
        Ok(())
    }

    /// It keeps clear of every feature, of the roads and rivers, and of where troops start.
    fn scatter(&mut self, kinds: &[PlaceKind], starts: &[Point], names: &mut Names) {
        let shorter = self.size[0].min(self.size[1]);
        let mut scattered = 0;
        for _ in 0..TRIES {
            let kind = *self.lots.one_of(kinds);
            let percent = [self.lots.between(6, 94), self.lots.between(10, 90)];
            let at = self.point(percent);
            let size = [self.lots.between(14, 24), self.lots.between(10, 15)].map(|percent| percent * shorter / 100);
            let room = size[0] / 2 + shorter / 40;
            let is_clear = self.places.iter().all(|place| !is_near(place, at, room))
                && starts.iter().all(|start| start.distance(at) > room + shorter / 12);
            if scattered == MOST_SCENERY || !is_clear || !self.take(kind) {
                continue;
            }
            scattered += 1;
            let mut place = Place::new(kind, at);
            if kind.is_line() {
                place.path = [-1, 1]
                    .map(|end| {
                        Point::new(
                            (at.x + end * size[0] / 2).clamp(0, self.size[0]),
                            at.y + end * (size[1] - shorter / 8),
                        )
                    })
                    .into();
            } else {
                place.size = Some(size);
            }
            if scattered <= NAMED_SCENERY && matches!(kind, PlaceKind::Hill | PlaceKind::Wood) {
                let id = format!("{kind}-{scattered}");
                place = place.called(&id, &names.christen(&id, kind));
            }
            self.places.push(place);
        }
    }
}

/// Whether any of a place is within so far of a point.
fn is_near(place: &Place, point: Point, reach: i32) -> bool {
    const USUAL_SPREAD: i32 = 85;
    if place.kind.is_line() {
        let mut course = place
            .path
            .windows(2)
            .flat_map(|leg| (0..=leg[0].distance(leg[1])).step_by(10).map(|gone| leg[0].towards(leg[1], gone)));
        return course.any(|it| it.distance(point) < reach);
    }
    let spread =
        place.size.filter(|_| place.kind != PlaceKind::Edge).map_or(USUAL_SPREAD, |size| size[0].max(size[1]) / 2);
    place.at.distance(point) < reach + spread
}
