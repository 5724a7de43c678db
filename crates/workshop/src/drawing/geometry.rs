//! Lines drawn by a finger.

use galloper_model::Point;

/// The middle of the box round some points, and its width and depth.
pub(crate) fn bounds(points: &[Point]) -> (Point, [i32; 2]) {
    let span = |axis: fn(&Point) -> i32| {
        let (least, most) = (points.iter().map(axis).min().unwrap_or(0), points.iter().map(axis).max().unwrap_or(0));
        (least.midpoint(most), most - least)
    };
    let ((x, width), (y, depth)) = (span(|point| point.x), span(|point| point.y));
    (Point::new(x, y), [width, depth])
}

pub(super) fn nearest_on(path: &[Point], point: Point) -> Option<Point> {
    let on_a_leg = |leg: &[Point]| {
        let (start, end) = (leg[0], leg[1]);
        let along = (point.x - start.x) * (end.x - start.x) + (point.y - start.y) * (end.y - start.y);
        start.towards(end, along / start.distance(end).max(1))
    };
    path.windows(2).map(on_a_leg).min_by_key(|near| near.distance(point))
}

pub(crate) fn distance_to(path: &[Point], point: Point) -> i32 {
    nearest_on(path, point).map_or(i32::MAX, |near| near.distance(point))
}

/// The same line with its tremor taken out: no point of it is more than `tolerance` from what is left.
pub(crate) fn simplified(points: &[Point], tolerance: i32) -> Vec<Point> {
    let (mut kept, mut start) = (points[..1].to_vec(), 0);
    for end in 2..points.len() {
        let leg = [points[start], points[end]];
        if points[start..end].iter().any(|point| distance_to(&leg, *point) > tolerance) {
            start = end - 1;
            kept.push(points[start]);
        }
    }
    kept.extend(points[1..].last());
    kept
}
