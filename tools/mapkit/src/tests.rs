use crate::outline::{cross, holds_right_of};
use crate::records::NO_SIDE;
use crate::*;

/// Finds a point's sector through the nodes, as an engine does.
fn sector_at(records: &Records, point: Point) -> usize {
    let mut child = records.nodes.len() - 1;
    while child & 0x8000 == 0 {
        let node = records.nodes[child];
        let [x, y, dx, dy] = std::array::from_fn(|field| i32::from(node[field] as i16));
        child = node[12 + usize::from(cross((x, y), (x + dx, y + dy), point) > 0)].into();
    }
    let seg = records.segs[usize::from(records.subsectors[child & 0x7fff][1])];
    let side = records.lines[usize::from(seg[3])].sides[usize::from(seg[4])];
    records.sides[usize::from(side)].sector.into()
}

#[test]
fn the_nodes_lead_to_the_shape_drawn_last() {
    let shapes = [
        rect(0, 0, 1024, 1024),
        octagon(128, 128, 640, 640, 128),
        vec![(50, 900), (970, 333), (801, 777)],
        rect(512, 0, 576, 1024),
    ];
    let mut map = Map::default();
    for shape in &shapes {
        map.sector(shape.clone(), Sector::new(0, 128));
    }
    let records = map.build();
    let drawn_at = |(x, y): Point| {
        let holds = |shape: &Shape| holds_right_of(&[shape, &shape[..1]].concat(), (x, y), (x, y));
        shapes.iter().rposition(holds)
    };
    let mut reached = [false; 4];
    for (x, y) in (5..1020).step_by(7).flat_map(|x| (5..1020).step_by(7).map(move |y| (x, y))) {
        if rect(x - 2, y - 2, x + 2, y + 2).iter().all(|&p| drawn_at(p) == drawn_at((x, y))) {
            let found = sector_at(&records, (x, y));
            assert_eq!(Some(found), drawn_at((x, y)), "at {x}, {y}");
            reached[found] = true;
        }
    }
    assert_eq!(reached, [true; 4]);
}

#[test]
fn hidden_shapes_leave_no_cuts() {
    let mut map = Map::default();
    map.sector(rect(64, 0, 128, 64), Sector::new(8, 128));
    map.sector(rect(0, 0, 256, 256), Sector::new(0, 128));
    let records = map.build();
    assert_eq!(records.lines.len(), 4);
    assert!(records.lines.iter().all(|line| line.sides[1] == NO_SIDE));
}

#[test]
fn a_door_faces_outwards_on_both_sides() {
    let mut map = Map::default();
    map.sector(rect(0, 0, 256, 64), Sector::new(0, 128));
    let door = map.sector(rect(120, 0, 136, 64), Sector::new(0, 128).door(1));
    let mut records = map.build();
    for x in [120, 136] {
        let line = *records.line_mut((x, 0), (x, 64));
        assert_eq!(line.special, 1);
        assert_eq!(usize::from(records.sides[usize::from(line.sides[1])].sector), door.0);
    }
}

#[test]
fn an_adjustment_keeps_the_heights_of_what_is_under_it() {
    let mut map = Map::default();
    map.sector(rect(0, 0, 128, 128), Sector::new(0, 128));
    map.sector(rect(128, 0, 256, 128), Sector::new(16, 128));
    map.adjust(rect(64, 32, 192, 96), |sector| sector.light(255));
    let records = map.build();
    let seen = [(8, 8), (100, 64), (150, 64)].map(|point| {
        let sector = records.sectors[sector_at(&records, point)];
        (sector.floor, sector.light)
    });
    assert_eq!(seen, [(0, 192), (0, 255), (16, 255)]);
}
