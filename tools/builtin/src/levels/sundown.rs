//! MAP04, the ending: a quiet terrace where the story is finished on the walls.

use mapkit::{Map, octagon, rect};

use super::kit::*;
use super::things::*;

pub fn draw(map: &mut Map) {
    map.sector(octagon(-384, -256, 384, 448, 128), outdoors(0, "GRASS"));
    map.sector(octagon(-256, -128, 256, 320, 64), outdoors(0, "FLOOR"));
    map.sector(rect(-64, -128, 64, 320), outdoors(0, "MOSAIC"));
    block(map, rect(-128, 256, 128, 272), 16, "STEP");
    block(map, rect(-128, 258, 128, 270), 80, "THEEND");
    for (side, story) in [(-1, "STORY1"), (1, "STORY2")] {
        let (near, far) = ((side * 192, 104), (side * 104, 197));
        block(
            map,
            vec![near, far, (far.0 + side * 12, far.1 + 12), (near.0 + side * 12, near.1 + 12)],
            128,
            "CORNICE",
        );
        let [from, to] = if side < 0 { [near, far] } else { [far, near] };
        map.line(from, to).texture(story);
    }
    map.sector(square((256, 1280), 176), outdoors(0, "FLOOR"));

    clock_tower(map, (256, 1280), 96);
    shade_tree(map, (-320, 260));
    shade_tree(map, (290, 300));
    place_pairs(map, LAMP, &[(220, 20), (120, -150)]);
    starts(map, (0, -96), [(-300, 0), (300, 0), (-100, 380), (100, 380)]);
}
