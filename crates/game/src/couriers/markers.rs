//! The numbered objective markers that orders name.
//!
//! Ruling: there is one on every place that anyone could be sent to, from the start, and none ever moves. So most are
//! decoys, and nothing about them can give an order away.

use galloper_model::{PlaceId, Point, Sector, Side, Target};

use crate::terms::Terms;

/// Blinds have the numbers below this.
const FIRST: u16 = 11;

pub(crate) struct ObjectiveMarker {
    pub number: u16,
    pub name: String,
    pub at: Point,
    site: Site,
}

enum Site {
    Landmark(PlaceId),
    /// An army's line, in a sector that has no landmark.
    Line(Side, Sector),
}

impl ObjectiveMarker {
    /// As an order to one side's troops names it.
    pub(crate) fn target(&self, side: Side) -> Target {
        match self.site {
            Site::Landmark(place) => Target::Place(place),
            Site::Line(owner, sector) if owner == side => Target::Line(sector),
            Site::Line(_, sector) => Target::Opposite(sector.facing()),
        }
    }

    /// "the mill (marker 14)".
    pub(crate) fn in_words(&self) -> String {
        format!("{} (marker {})", self.name, self.number)
    }
}

impl Terms {
    pub(crate) fn objective_markers(&self) -> Vec<ObjectiveMarker> {
        let (scenario, chair) = (&self.scenario, self.settings.side);
        let landmarks = scenario.landmarks().map(|(id, place)| (place.name.clone(), place.at, Site::Landmark(id)));
        let sectors = Side::BOTH.into_iter().flat_map(|side| Sector::ALL.map(|sector| (side, sector)));
        let lines =
            sectors.filter(|(side, sector)| scenario.key_place(*side, *sector).is_none()).map(|(side, sector)| {
                let name =
                    if side == chair { format!("the near {sector}") } else { format!("the far {}", sector.facing()) };
                (name, scenario.post(side, sector), Site::Line(side, sector))
            });
        let numbered = landmarks.chain(lines).zip(FIRST..);
        numbered.map(|((name, at, site), number)| ObjectiveMarker { number, name, at, site }).collect()
    }

    pub(crate) fn marker_for(&self, side: Side, target: Target) -> Option<ObjectiveMarker> {
        self.objective_markers().into_iter().find(|marker| marker.target(side) == target)
    }

    /// "half a move (3 in)".
    pub(crate) fn command_range(&self) -> String {
        let percent = self.couriers.command_range();
        if percent % 50 == 0 { self.moves(percent / 50) } else { format!("{percent}% of a foot move") }
    }
}
