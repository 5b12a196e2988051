//! What a scripted player can tell about the level.

use glam::DVec2;
use tictape::doom::map::{Map, SectorId};
use tictape::doom::math::{Fixed, Vector};
use tictape::doom::rules::Flags;
use tictape::doom::sim::{Actor, Level, SectorState};

const SIGHT_RANGE: f64 = 400.0;
const EYE_HEIGHT: f64 = 36.0;

pub fn place(vector: Vector) -> DVec2 {
    DVec2::new(vector.x.to_f64(), vector.y.to_f64())
}

pub struct Senses<'a> {
    pub level: &'a Level,
    pub map: &'a Map,
    pub body: &'a Actor,
}

impl Senses<'_> {
    pub fn here(&self) -> DVec2 {
        place(self.body.position)
    }

    pub fn facing(&self) -> DVec2 {
        DVec2::from_angle(self.body.angle.to_degrees().to_radians())
    }

    fn sector(&self, id: SectorId) -> SectorState {
        self.level.sectors()[id.index()]
    }

    pub fn sector_at(&self, point: DVec2) -> SectorState {
        let [x, y] = (point * 65536.0).as_ivec2().to_array().map(Fixed);
        self.sector(self.map.sector_at(Vector { x, y }))
    }

    /// Whether a sector is a shut door or a raised lift.
    pub fn is_barred(&self, sector: SectorState) -> bool {
        sector.ceiling == sector.floor || sector.floor.to_f64() > self.body.z.to_f64() + 24.0
    }

    /// The nearest monster in plain view.
    pub fn enemy(&self) -> Option<&Actor> {
        let distance = |actor: &Actor| place(actor.position).distance(self.here());
        let actors = self.level.actors.iter().map(|(_, actor)| actor);
        actors
            .filter(|actor| actor.health > 0 && actor.has(Flags::COUNTS_AS_KILL))
            .filter(|actor| distance(actor) < SIGHT_RANGE && self.can_see(actor))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether another player stands in the line of fire, before this range.
    pub fn friend_in_the_way(&self, range: f64) -> bool {
        self.level.actors.iter().any(|(_, actor)| {
            let offset = place(actor.position) - self.here();
            let (ahead, aside) = (self.facing().dot(offset), self.facing().perp_dot(offset));
            actor.player.is_some()
                && ahead > 0.0
                && ahead < range
                && aside.abs() < 24.0 + ahead / 10.0
        })
    }

    fn can_see(&self, other: &Actor) -> bool {
        let sight = place(other.position) - self.here();
        let rise = other.z.to_f64() - self.body.z.to_f64();
        self.map.lines.iter().all(|line| {
            let start = place(line.ray.start) - self.here();
            let run = place(line.ray.delta);
            let [share, along] =
                [run, sight].map(|other| start.perp_dot(other) / sight.perp_dot(run));
            if ![share, along].iter().all(|part| (0.0..=1.0).contains(part)) {
                return true;
            }
            let height = self.body.z.to_f64() + EYE_HEIGHT + rise * share;
            [Some(line.front), line.back].into_iter().all(|side| {
                let sector = side.map(|id| self.sector(id));
                sector.is_some_and(|sector| {
                    (sector.floor.to_f64()..sector.ceiling.to_f64()).contains(&height)
                })
            })
        })
    }
}
