//! `random:N`: a horse-and-musket meeting battle on ground of its own.
//!
//! Everything on one side of the middle has its twin turned half round on the other, so it is fair to both.

use std::fmt::Write;

use galloper_model::Point;

use crate::Luck;

const SIZE: [i32; 2] = [1200, 800];
/// What an objective may be, with its noun and its size.
const PRIZES: [(&str, &str, [i32; 2]); 4] = [
    ("hill", "hill", [220, 140]),
    ("village", "village", [130, 95]),
    ("farm", "farm", [68, 50]),
    ("crossroads", "crossroads", [30, 30]),
];
const SCENERY: [(&str, [i32; 2]); 7] = [
    ("wood", [170, 110]),
    ("wood", [110, 130]),
    ("hill", [210, 120]),
    ("marsh", [120, 70]),
    ("lake", [110, 70]),
    ("field", [130, 80]),
    ("field", [100, 90]),
];

struct Map {
    luck: Luck,
    places: String,
    objectives: String,
    /// The middle of each thing, and how far it spreads.
    taken: Vec<(Point, i32)>,
}

/// The text of the scenario file for a number.
pub fn generated(number: u64) -> String {
    let mut map = Map { luck: Luck::new(number), places: String::new(), objectives: String::new(), taken: Vec::new() };
    let (middle, flank) = (Point::new(600, 400), Point::new(map.between(150, 290), map.between(340, 460)));
    let has_a_river = map.luck.below(4) == 0;
    if has_a_river {
        let bend = Point::new(430, map.between(380, 420));
        map.line("river", &[Point::new(0, flank.y + 20), flank, bend]);
        map.taken.extend((0..=SIZE[0]).step_by(60).map(|x| (Point::new(x, 400), 70)));
    }
    let kind = |map: &mut Map| {
        if has_a_river {
            [("bridge", "bridge", [30, 30]), ("ford", "ford", [30, 30])][map.luck.below(2)]
        } else {
            PRIZES[map.luck.below(4)]
        }
    };
    let (centre, wing, home) = (kind(&mut map), kind(&mut map), PRIZES[map.luck.below(3)]);
    map.objective("middle", centre, middle, "");
    let near = Point::new([250, 470, 730, 950][map.luck.below(4)], map.between(580, 610));
    for (name, prize, at, more) in [
        ("west", wing, flank, ""),
        ("east", wing, twin(flank), ""),
        ("south", home, near, ", worth = \"minor\", held_by = \"blue\""),
        ("north", home, twin(near), ", worth = \"minor\", held_by = \"red\""),
    ] {
        map.objective(name, prize, at, more);
    }
    let bend = Point::new(map.between(540, 660), 570);
    map.line("road", &[Point::new(bend.x + 20, SIZE[1]), bend]);
    for _ in 0..map.between(5, 12) {
        map.scenery();
    }
    let (blue, red) = (army("blue", "Blue", |at| at), army("red", "Red", twin));
    format!(
        "title = \"Generated field {number}\"\nsummary = \"Two equal armies meet.\"\n\
         briefing = \"Two equal armies meet on ground that favours neither. Whoever holds more at nightfall has won.\"\n\
         general = \"sectors\"\nturns = 14\nsize = {SIZE:?}\nfoot_move = 70\n\n\
         places = [\n{}]\n\nobjectives = [\n{}]\n{blue}{red}",
        map.places, map.objectives
    )
}

fn twin(point: Point) -> Point {
    Point::new(SIZE[0] - point.x, SIZE[1] - point.y)
}

impl Map {
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.luck.below((most - least + 1) as usize) as i32
    }

    fn objective(&mut self, side: &str, (kind, noun, size): (&str, &str, [i32; 2]), at: Point, more: &str) {
        let (id, Point { x, y }) = (format!("{side}-{noun}"), at);
        _ = writeln!(
            self.places,
            "  {{ id = \"{id}\", name = \"the {side} {noun}\", kind = \"{kind}\", at = [{x}, {y}], size = {size:?} }},"
        );
        _ = writeln!(self.objectives, "  {{ place = \"{id}\"{more} }},");
        self.taken.push((at, size[0].max(80) / 2));
    }

    /// From one edge through the middle to the other, of which `half` is the first part.
    fn line(&mut self, kind: &str, half: &[Point]) {
        let path =
            half.iter().copied().chain([Point::new(600, 400)]).chain(half.iter().rev().map(|point| twin(*point)));
        let path: Vec<[i32; 2]> = path.map(Into::into).collect();
        _ = writeln!(self.places, "  {{ kind = \"{kind}\", at = [600, 400], path = {path:?} }},");
    }

    /// A feature and its twin, if there is room. Nothing is put where the armies form up.
    fn scenery(&mut self) {
        let (kind, size) = SCENERY[self.luck.below(SCENERY.len())];
        let (at, spread) = (Point::new(self.between(60, 1140), self.between(410, 590)), size[0].max(size[1]) / 2);
        if at.distance(twin(at)) > 2 * spread
            && self.taken.iter().all(|(other, room)| other.distance(at) > spread + room)
        {
            for Point { x, y } in [at, twin(at)] {
                _ = writeln!(self.places, "  {{ kind = \"{kind}\", at = [{x}, {y}], size = {size:?} }},");
                self.taken.push((Point::new(x, y), spread));
            }
        }
    }
}

/// Twenty units in five commands.
fn army(side: &str, name: &str, turned: fn(Point) -> Point) -> String {
    let wing = ["infantry", "infantry", "infantry", "artillery"].as_slice();
    let commands = [
        ("Left wing", [200, 680], wing),
        ("Centre", [600, 680], &["infantry", "infantry", "infantry", "skirmishers", "artillery"]),
        ("Right wing", [1000, 680], wing),
        ("Cavalry", [780, 740], &["cavalry"; 4]),
        ("Reserve", [420, 740], &["infantry"; 3]),
    ];
    let (mut text, mut number) = (format!("\n[{side}]\nname = \"the {name} army\"\nstance = \"offensive\"\n"), 0);
    for (command, at, arms) in commands {
        let (id, Point { x, y }, reserve) =
            (command.to_lowercase().replace(' ', "-"), turned(at.into()), command == "Reserve");
        _ = writeln!(
            text,
            "\n[[{side}.commands]]\nid = \"{id}\"\nname = \"{command}\"\nat = [{x}, {y}]\nreserve = {reserve}\nunits = ["
        );
        for arm in arms {
            number += 1;
            _ = writeln!(text, "  {{ name = \"{name} {arm} {number}\", arm = \"{arm}\" }},");
        }
        text += "]\n";
    }
    text
}
