//! Planning in space and time, among props.
//!
//! The navmesh and its links keep out of all that a prop may ever fill, so they hold at any time. The rest is charted
//! here: a patch of navmesh on each prop, and posts on the floor round and under them. A hop from one to another is
//! timed by the equations and then made by the mover, and the search is over the safe intervals of those places.

mod chance;
mod deck;
mod forecast;
mod hop;
mod journey;
mod landings;
mod layers;
mod links;
mod making;
mod posts;
mod prospects;
mod reach;
mod route;
mod search;
mod stand;
mod throws;
mod walks;

pub use deck::Deck;
pub use forecast::horizon;
pub use journey::{Crowding, Flood, Journey, NoWay};
pub use links::Windows;

use crate::geometry::{Bounds, BoxTree, DVec3};
use crate::job::Meter;
use crate::level::{Changes, LevelSettings};
use crate::links::Links;
use crate::navmesh::{Terrain, bake};
use crate::route::Navigator;
use crate::stages::Stage;
use posts::{Passage, Post};
use std::sync::{Arc, Mutex, OnceLock};

pub struct Timetable {
    /// The level as it would be with no props.
    open: Terrain,
    open_links: Links,
    pub decks: Vec<Deck>,
    deck_tree: BoxTree,
    posts: Vec<Post>,
    post_tree: BoxTree,
    /// By polygon of the navmesh.
    safe_posts: Vec<Vec<u32>>,
    passages: Vec<Passage>,
    /// These two are found when they are first wanted. No route needs them.
    links: OnceLock<links::TimedLinks>,
    reaches: Mutex<Vec<reach::Known>>,
}

impl Navigator {
    /// For the same body after some changes, given its new navmesh.
    pub async fn repaired(&self, terrain: Terrain, changes: &Changes, meter: &Meter) -> Self {
        let links = Arc::new(self.links.repaired(&self.terrain, &terrain, changes, meter).await);
        self.on(terrain, links).charted(meter).await
    }

    /// The same, on the same mesh among other solids and fixtures. None if that cannot be baked.
    pub async fn edited(&self, settings: LevelSettings, meter: &Meter) -> Option<Self> {
        let Terrain { level: old, mesh, body, .. } = &self.terrain;
        let level = Arc::new(old.edited(settings));
        let changes = Changes::between(old, &level);
        let mesh = bake(&level, mesh.grid?, Some((mesh, &changes)), &meter.between(0.0, 0.5)).await.ok()?;
        Some(self.repaired(Terrain::new(level, Arc::new(mesh), *body), &changes, &meter.between(0.5, 1.0)).await)
    }

    /// With a timetable, if its level has props.
    pub async fn charted(self, meter: &Meter) -> Self {
        let is_wanted = self.timetable.is_none() && self.volume.is_none() && !self.terrain.level.props.is_empty();
        let Some(timetable) = is_wanted.then(|| Timetable::chart(&self.terrain, &self.links, meter)) else {
            return self;
        };
        Self { timetable: timetable.await.map(Arc::new), ..self.clone() }
    }
}

impl Timetable {
    /// None for a navmesh that is not kept a radius from the walls, since no body goes by that.
    async fn chart(terrain: &Terrain, links: &Links, meter: &Meter) -> Option<Self> {
        let (Terrain { level, mesh, body, .. }, _stage) = (terrain, Stage::begin("timetable"));
        let (grid, meter) = (mesh.grid.filter(|grid| grid.radius > 0.0)?, meter.between(1.0, 1.0));
        let bare = Arc::new(level.edited(level.settings.without_props()));
        let changes = Changes::between(level, &bare);
        let open_mesh = bake(&bare, grid, Some((mesh, &changes)), &meter).await.ok()?;
        let open = Terrain::new(bare, Arc::new(open_mesh), *body);
        let open_links = links.repaired(terrain, &open, &changes, &meter).await;
        let decks = deck::decks(terrain, &meter).await;
        let (posts, passages) = posts::place((terrain, links), (&open, &open_links), &decks, &meter).await;
        let mut safe_posts = vec![Vec::new(); mesh.polygons.len()];
        for (post, index) in posts.iter().zip(0..) {
            post.safe.into_iter().for_each(|spot| safe_posts[spot.polygon as usize].push(index));
        }
        Some(Self {
            deck_tree: BoxTree::new(decks.iter().map(|deck| deck.sweep)),
            post_tree: BoxTree::new(posts.iter().map(|post| Bounds::of([post.feet]))),
            open,
            open_links,
            decks,
            posts,
            safe_posts,
            passages,
            links: OnceLock::new(),
            reaches: Mutex::default(),
        })
    }
}

/// How far one hop may go: in plan, down and up.
#[derive(Clone, Copy)]
struct Range {
    across: f64,
    down: f64,
    up: f64,
}

impl Range {
    /// From a floor that moves at up to some speed.
    fn of(terrain: &Terrain, carried: f64) -> Self {
        let (body, radius) = (terrain.at_its_utmost(), terrain.body.radius);
        let (climb, down) = (body.jump_speed + carried, body.max_drop.min(terrain.level.bounds().size().y) + radius);
        let time = body.passing_times(climb, -down).map_or(0.0, |[_, time]| time);
        let up = (climb * climb / (2.0 * body.gravity)).max(body.step_height) + radius;
        Self { across: body.air_range(time) + carried * time + hop::lead(&terrain.body) + 2.0 * radius, down, up }
    }

    /// All that can be got to from somewhere in a box.
    fn from(&self, Bounds { min, max }: Bounds) -> Bounds {
        let Self { across, down, up } = *self;
        Bounds { min: min - DVec3::new(across, down, across), max: max + DVec3::new(across, up, across) }
    }

    /// All from which it can be.
    fn to(&self, bounds: Bounds) -> Bounds {
        Self { down: self.up, up: self.down, ..*self }.from(bounds)
    }
}
