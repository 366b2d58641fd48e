//! Links that are repaired after an edit, held against a whole new search and against the mover.

use crate::corpus::real_levels;
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::sync::Arc;
use wayleap::internals::*;

struct World {
    terrain: Terrain,
    links: Links,
}

impl World {
    fn new(level: Level, body: Body, method: Method) -> Self {
        let terrain = terrain(level, body);
        Self { links: find(&terrain, method, 0.0), terrain }
    }

    fn of(settings: Value, body: Body) -> Self {
        Self::new(level(settings, &Files::new()), body, Method::Generated)
    }

    fn edited(&self, edit: impl FnOnce(&mut Vec<BoxSettings>)) -> Self {
        let (old, meter) = (&self.terrain, Meter::unread());
        let mut settings = old.level.settings.clone();
        edit(&mut settings.boxes);
        let level = old.level.edited(settings);
        let changes = Changes::between(&old.level, &level);
        let mesh = at_once(bake(&level, old.mesh.grid.unwrap(), Some((&old.mesh, &changes)), &meter)).unwrap();
        let terrain = Terrain::new(Arc::new(level), Arc::new(mesh), old.body);
        Self { links: at_once(self.links.repaired(old, &terrain, &changes, &meter)), terrain }
    }

    fn found_afresh(&self) -> Links {
        find(&self.terrain, self.links.method, self.links.margin)
    }

    /// Every crossing is made by the mover, and joins the navmesh where it says.
    #[track_caller]
    fn assert_sound(&self) {
        let Terrain { mesh, body, .. } = &self.terrain;
        for (crossing, index) in self.links.crossings.iter().zip(0..) {
            let step = |motion, input| self.terrain.mover().step(motion, input);
            assert_eq!(crossing.script.inputs().fold(crossing.start, step), crossing.end);
            for (spot, feet) in [(crossing.entry, crossing.start.feet), (crossing.exit, crossing.end.feet)] {
                assert!(mesh.nearest_in(spot.polygon, spot.at.xz()).at.distance(spot.at) < 1e-3, "{crossing:?}");
                assert!(spot.at.distance(feet) < 2.5 * body.radius + body.step_height, "{crossing:?}");
            }
            assert!(self.links.leaving(crossing.entry.polygon).any(|(other, _)| other == index));
            assert_eq!(self.links.link_with(index).kind, crossing.kind);
        }
    }

    /// The same, and a whole search finds the same reach and the same problems.
    #[track_caller]
    fn assert_as_good_as_new(&self) -> Links {
        self.assert_sound();
        let fresh = self.found_afresh();
        for island in 0..self.terrain.mesh.island_count as u32 {
            assert_eq!(self.links.islands.reached_from(island), fresh.islands.reached_from(island), "from {island}");
        }
        assert_eq!(self.links.problems, fresh.problems);
        fresh
    }

    fn count(&self, holds: impl Fn(DVec3, DVec3) -> bool) -> usize {
        self.links.crossings.iter().filter(|crossing| holds(crossing.entry.at, crossing.exit.at)).count()
    }
}

fn find(terrain: &Terrain, method: Method, margin: f64) -> Links {
    at_once(Links::find(terrain, method, margin, Detail::Full, None, &Meter::unread()))
}

fn solid(min: [f64; 3], max: [f64; 3]) -> BoxSettings {
    BoxSettings { min, max, yaw: 0.0 }
}

fn cube_on(at: DVec3) -> BoxSettings {
    solid([at.x - 0.5, at.y, at.z - 0.5], [at.x + 0.5, at.y + 1.0, at.z + 0.5])
}

fn any_box(dice: &mut Dice) -> BoxSettings {
    let min = DVec3::new(dice.between(0.0, 26.0), [0.0, 0.0, 0.0, 1.5][dice.below(4)], dice.between(0.0, 14.0));
    let max = min + DVec3::new(dice.between(0.5, 4.0), dice.between(0.3, 2.8), dice.between(0.5, 4.0));
    BoxSettings { min: min.into(), max: max.into(), yaw: dice.between(0.0, 90.0) * dice.below(2) as f64 }
}

/// Two floors with a gap between them, and boxes on and over both.
fn yard(dice: &mut Dice, fixtures: Value, body: Body) -> World {
    let mut settings: LevelSettings = serde_json::from_value(fixtures).unwrap();
    settings.boxes = vec![solid([0.0, -1.0, 0.0], [13.0, 0.0, 16.0]), solid([16.0, -1.0, 0.0], [30.0, 0.0, 16.0])];
    settings.boxes.extend((0..8).map(|_| any_box(dice)));
    World::new(Level::build(&settings, &Files::new(), &Field::default()).unwrap(), body, Method::Generated)
}

/// Adds, removes or moves a box. The floors stay.
fn shuffle(boxes: &mut Vec<BoxSettings>, dice: &mut Dice) {
    let place = 2 + dice.below(boxes.len() - 2);
    match dice.below(3) {
        0 if place < boxes.len() => drop(boxes.remove(place)),
        1 if place < boxes.len() => boxes[place] = any_box(dice),
        _ => boxes.push(any_box(dice)),
    }
}

fn any_body(dice: &mut Dice) -> Body {
    let extras = [json!({}), json!({ "airControl": 6 }), json!({ "acceleration": 20 }), json!({ "bounceSpeed": 11 })];
    serde_json::from_value(extras[dice.below(4)].clone()).unwrap()
}

proptest! {
    #![proptest_config(seeded(sample(96) as u32))]

    #[test]
    fn a_repair_gives_sound_links_with_the_reach_of_a_whole_search(seed: u32) {
        let mut dice = Dice::new(seed);
        let (body, margin) = (any_body(&mut dice), [0.0, 0.0, 0.1][dice.below(3)]);
        let terrain = yard(&mut dice, json!({}), body).terrain;
        let mut world = World { links: find(&terrain, Method::Generated, margin), terrain };
        for _ in 0..4 {
            world = world.edited(|boxes| shuffle(boxes, &mut dice));
            world.assert_as_good_as_new();
        }
    }

    #[test]
    fn a_box_that_creeps_among_planks_and_low_beams_gives_the_tiles_of_a_full_bake(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut boxes = vec![block([8.0, -2.0, 8.0], [18.0, -1.0, 18.0])];
        for along in (0..12).map(|plank| 8.0 + 0.8 * f64::from(plank)) {
            let (top, end) = (dice.between(0.0, 0.3), along + dice.between(0.4, 0.8));
            boxes.push(block([along, -0.1, 8.0], [end, top, 18.0]));
        }
        boxes.extend([10.0, 14.0].map(|z| block([8.0, dice.between(1.9, 2.3), z], [18.0, 2.5, z + 1.0])));
        let mut world = World::new(level(json!({ "boxes": boxes }), &Files::new()), Body::default(), Method::Walk);
        let mut at = DVec3::new(dice.between(10.0, 16.0), 0.0, dice.between(10.0, 16.0));
        for _ in 0..6 {
            at = plan::lift(at.xz() + dice.direction(), [-0.8, 0.0, 2.0][dice.below(3)]);
            let moved = BoxSettings { yaw: dice.between(0.0, 90.0), ..cube_on(at) };
            world = world.edited(|own| _ = own.splice(boxes.len().., [moved]));
            let Terrain { level, mesh, .. } = &world.terrain;
            let fresh = at_once(mesh.bake_again(level)).unwrap();
            prop_assert!(postcard::to_allocvec(mesh.tiles()) == postcard::to_allocvec(fresh.tiles()));
        }
    }

    #[test]
    fn pads_and_placed_links_are_repaired_too(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut point = |least: f64| [dice.between(least, least + 2.0), 0.0, dice.between(1.0, 15.0)];
        let [pad, jump, from, to] = [6.0, 10.5, 1.0, 27.0].map(&mut point);
        let links = json!([
            { "kind": "jump", "from": jump, "to": [16.5, 0, jump[2]], "width": 1 },
            { "kind": "teleport", "from": from, "to": to, "twoWay": true },
        ]);
        let fixtures = json!({ "pads": [{ "at": pad, "launch": [9, 13, 0] }], "links": links });
        let body = any_body(&mut dice);
        let mut world = yard(&mut dice, fixtures, body);
        for _ in 0..4 {
            world = world.edited(|boxes| shuffle(boxes, &mut dice));
            world.assert_as_good_as_new();
        }
    }
}

#[test]
fn a_new_box_is_jumped_onto_off_and_over_and_leaves_no_link_behind() {
    let bare = World::of(json!({ "boxes": [floor(30.0, 4.0)] }), Body::default());
    let barred = bare.edited(|boxes| boxes.push(solid([14.0, 0.0, 0.0], [15.2, 1.0, 4.0])));
    barred.assert_as_good_as_new();
    assert!(barred.count(|from, to| from.y < 0.1 && to.y > 0.9) > 0);
    assert!(barred.count(|from, to| from.y > 0.9 && to.y < 0.1) > 0);
    assert!(barred.count(|from, to| from.x < 14.0 && to.x > 15.2) > 0);
    assert_eq!(barred.edited(|boxes| boxes.truncate(1)).links.crossings.len(), 0);
}

#[test]
fn a_new_box_is_left_every_way_as_quickly_as_after_a_whole_search() {
    let bare = World::of(json!({ "boxes": [floor(20.0, 20.0)] }), Body::default());
    let (middle, mut dice) = (DVec3::new(10.0, 0.0, 10.0), Dice::new(1));
    let World { terrain, links } = bare.edited(|boxes| boxes.push(cube_on(middle)));
    let fresh = with_links(terrain.clone(), Method::Generated, 0.0);
    let repaired = Navigator { links: Arc::new(links), ..fresh.clone() };
    for _ in 0..32 {
        let ends = [middle + DVec3::Y, middle + plan::lift(dice.direction(), 0.0) * 5.0];
        let [from, to] = ends.map(|end| terrain.mesh.nearest(end).unwrap());
        let [own, best] = [&repaired, &fresh].map(|one| route(one, from, to, RouteSearch::Exact).unwrap().cost);
        assert!(own < best * 1.05, "{own} for {best}, to {to:?}");
    }
}

fn gap() -> Vec<Value> {
    vec![floor(10.0, 3.0), block([13.0, -1.0, 0.0], [23.0, 0.0, 3.0])]
}

#[test]
fn a_removed_box_gives_back_the_links_that_it_blocked() {
    let link = json!({ "kind": "jump", "from": [9.4, 0, 1.5], "to": [13.6, 0, 1.5] });
    for method in [Method::Generated, Method::ManualLinks, Method::StepHeightAndLinks] {
        let open =
            World::new(level(json!({ "boxes": gap(), "links": [link] }), &Files::new()), Body::default(), method);
        let blocked = open.edited(|boxes| boxes.push(solid([11.3, -1.0, -3.0], [11.7, 6.0, 6.0])));
        assert_eq!((blocked.links.crossings.len(), blocked.links.problems.len()), (0, 1));
        let reopened = blocked.edited(|boxes| boxes.truncate(2));
        assert!(reopened.links.problems.is_empty() && !open.links.crossings.is_empty());
        assert_eq!(reopened.links.crossings.len(), open.links.crossings.len());
    }
}

#[test]
fn swings_are_kept_far_from_a_change_and_found_again_near_one() {
    let boxes = [floor(10.0, 4.0), block([20.0, -1.0, 0.0], [130.0, 0.0, 4.0])];
    let body = Body { hook_range: 9.0, ..Body::default() };
    let open = World::of(json!({ "boxes": boxes, "anchors": [{ "at": [15, 7, 2] }] }), body);
    let across = |world: &World| world.count(|from, to| from.x < 10.0 && to.x > 20.0);
    let far = open.edited(|boxes| boxes.push(cube_on(DVec3::new(120.0, 0.0, 2.0))));
    let blocked = far.edited(|boxes| boxes.push(solid([18.0, -9.0, -20.0], [19.0, 20.0, 20.0])));
    let reopened = blocked.edited(|boxes| boxes.truncate(3));
    assert!(across(&open) > 0);
    assert_eq!([&far, &blocked, &reopened].map(across), [across(&open), 0, across(&open)]);
    [far, blocked, reopened].iter().for_each(World::assert_sound);
}

#[test]
fn a_closed_door_brings_out_a_jump_far_from_it() {
    // A ring with a gap in it, where a spit points at a pier. No fan from the pier meets so narrow a floor.
    let [passage, far_pier] = [block([0.0, -1.0, 2.0], [2.0, 0.0, 14.0]), block([2.0, -1.0, 12.0], [35.0, 0.0, 14.0])];
    let spit = block([34.0, -1.0, 5.7], [35.0, 0.0, 12.0]);
    let open = World::of(json!({ "boxes": [floor(40.0, 2.0), passage, far_pier, spit] }), Body::default());
    let closed = open.edited(|boxes| boxes.push(solid([-6.0, 0.0, 7.0], [8.0, 9.0, 7.5])));
    let fresh = closed.assert_as_good_as_new();
    let at_tips = |links: &Links| links.crossings.iter().filter(|crossing| crossing.entry.at.x > 30.0).count();
    assert!(at_tips(&fresh) > at_tips(&open.links));
    assert_eq!(at_tips(&closed.links), at_tips(&fresh));
}

#[test]
fn hundreds_of_moves_neither_pile_links_up_nor_wear_them_away() {
    let mut dice = Dice::new(5);
    let first = yard(&mut dice, json!({}), Body::default());
    let (mut world, mut at) = (first.edited(|boxes| boxes.push(cube_on(DVec3::ZERO))), DVec3::new(14.0, 0.0, 8.0));
    for _ in 0..300 {
        at = (at + plan::lift(dice.direction(), 0.0) * 2.0).clamp(DVec3::ZERO, DVec3::new(30.0, 0.0, 16.0));
        world = world.edited(|boxes| boxes[10] = cube_on(at));
    }
    let last = world.edited(|boxes| boxes.truncate(10));
    last.assert_as_good_as_new();
    assert_near(last.links.crossings.len() as f64 / first.links.crossings.len() as f64, 1.0, 0.05);
    assert_near(last.links.links.len() as f64 / first.links.links.len() as f64, 1.0, 0.1);
}

#[test]
fn every_method_survives_the_loss_and_the_return_of_all_floor() {
    use Method::*;
    for method in [Walk, StepHeight, ManualLinks, StepHeightAndLinks, Generated, Voxel] {
        let link = json!({ "kind": "jump", "from": [9.4, 0, 1.5], "to": [13.6, 0, 1.5] });
        let first =
            World::new(level(json!({ "boxes": gap(), "links": [link] }), &Files::new()), Body::default(), method);
        let empty = first.edited(Vec::clear);
        assert!(empty.terrain.mesh.polygons.is_empty() && empty.links.crossings.is_empty());
        empty.assert_as_good_as_new();
        let back = empty.edited(|boxes| boxes.clone_from(&first.terrain.level.settings.boxes));
        assert_eq!(back.links.crossings.len(), first.links.crossings.len());
        back.assert_as_good_as_new();
    }
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn a_box_that_wanders_over_a_real_level_leaves_it_as_good_as_new() {
    for (name, level, body) in real_levels().filter(|(.., body)| *body == Body::default()) {
        let (first, mut dice) = (World::new(level, body, Method::Generated), Dice::new(1));
        let (mesh, mut world) = (&first.terrain.mesh, first.edited(|_| ()));
        for _ in 0..sample(32) {
            let mut spot = first.links.crossings[dice.below(first.links.crossings.len())].entry;
            for _ in 0..5 {
                spot = mesh.walk_toward(spot, spot.at.xz() + dice.direction());
                world = world.edited(|boxes| *boxes = vec![cube_on(spot.at)]);
            }
            let (own, fresh) = (
                &world.terrain.mesh,
                terrain(world.terrain.level.edited(world.terrain.level.settings.clone()), body).mesh,
            );
            assert_eq!(format!("{:?}", (&own.edges, &own.vertices)), format!("{:?}", (&fresh.edges, &fresh.vertices)));
            assert!(own.perches().eq(fresh.perches()));
            let fresh = world.assert_as_good_as_new();
            println!("{name}: {} crossings for {}", world.links.crossings.len(), fresh.crossings.len());
        }
    }
}

#[test]
fn saved_tiles_and_links_are_repaired_as_fresh_ones_are() {
    let fresh =
        yard(&mut Dice::new(2), json!({ "pads": [{ "at": [6, 0, 6], "launch": [9, 13, 0] }] }), Body::default());
    let Terrain { level, mesh, body, .. } = &fresh.terrain;
    let bytes = postcard::to_allocvec(&(mesh.tiles(), fresh.links.saved())).unwrap();
    let (tiles, links): (Tiles, SavedLinks) = postcard::from_bytes(&bytes).unwrap();
    let terrain = Terrain::new(level.clone(), Arc::new(tiles.stitched(Grid::new(body))), *body);
    let loaded = World { links: links.restored(&terrain), terrain };
    let [one, other] = [fresh, loaded].map(|world| {
        let World { terrain, links } = world.edited(|boxes| _ = boxes.remove(4));
        postcard::to_allocvec(&(terrain.mesh.tiles(), links.saved())).unwrap()
    });
    assert!(one == other && one != bytes);
}
