//! What an engine is given, on levels whose ground and flights are known from equations.

use crate::links::{course, gap, with};
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use wayleap::internals::*;
use wayleap::{LinkExport, NavMeshExport};

const HALF_STEP: f64 = 0.2;

fn exported(scenario: &Value, files: &Files) -> (NavMeshExport, Vec<LinkExport>) {
    let simulation = simulate(scenario, files).unwrap();
    (simulation.export_navmesh(0).unwrap(), simulation.export_links(0))
}

fn links_of(scenario: &Value) -> Vec<LinkExport> {
    exported(scenario, &Files::new()).1
}

/// Points all over its polygons, each cut into a fan from any of its corners.
fn samples(mesh: &NavMeshExport, dice: &mut Dice) -> Vec<DVec3> {
    let mut sample = |polygon: &Vec<u32>| {
        let (first, next) = (dice.below(polygon.len()), 1 + dice.below(polygon.len() - 2));
        let [a, b, c] =
            [0, next, next + 1].map(|at| DVec3::from(mesh.vertices[polygon[(first + at) % polygon.len()] as usize]));
        a.lerp(b.lerp(c, dice.between(0.0, 1.0)), dice.between(0.0, 1.0).sqrt())
    };
    mesh.polygons.iter().cycle().take(4000).map(&mut sample).collect()
}

/// Convex and counter-clockwise, with no side that only overlaps its neighbour's.
fn assert_sound(NavMeshExport { vertices, polygons, .. }: &NavMeshExport) {
    let at = |corner: u32| DVec3::from(vertices[corner as usize]);
    let sides: BTreeSet<_> = polygons.iter().flat_map(|polygon| around(polygon)).collect();
    assert_eq!(sides.len(), polygons.iter().map(Vec::len).sum::<usize>());
    for polygon in polygons {
        let turn = |(from, to): (u32, u32), corner: u32| plan::side(at(from).xz(), at(to).xz(), at(corner).xz());
        assert!((3..=6).contains(&polygon.len()) && around(polygon).any(|side| turn(side, polygon[0]) < -1e-6));
        assert!(around(polygon).all(|side| polygon.iter().all(|&corner| turn(side, corner) < 1e-3)));
    }
    let walls: Vec<_> = sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from))).collect();
    for &&(from, to) in &walls {
        let middle = at(from).midpoint(at(to));
        let is_along = |&&&(a, b): &&&(u32, u32)| {
            plan::nearest_on_segment(at(a).xz(), at(b).xz(), middle.xz()).distance(middle.xz()) < 1e-4
        };
        assert_eq!(walls.iter().filter(is_along).count(), 1, "a T-junction at {middle}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_navmesh_follows_a_hill_to_half_a_step(seed: u32, top in 0.5..2.5) {
        let height = |x: f64, z: f64| top * (-((x - 10.0).powi(2) + (z - 10.0).powi(2)) / 18.0).exp();
        let corner = |x: u32, z: u32| [x, z].map(|own| f64::from(own) / 2.0);
        let cells = (0..40).flat_map(|x| (0..40).map(move |z| (x, z)));
        let corners = cells.flat_map(|(x, z)| [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(|(i, j)| corner(x + i, z + j)));
        let mut files = Files::new();
        files.insert_triangles("hill.glb", corners.flat_map(|[x, z]| [x, height(x, z), z]).collect(), "");
        let (mesh, _) = exported(&json!({ "version": 1, "level": { "mesh": { "url": "hill.glb" } } }), &files);
        assert_sound(&mesh);
        for at in samples(&mesh, &mut Dice::new(seed)) {
            assert_near(at.y, height(at.x, at.z), HALF_STEP);
        }
    }

    #[test]
    fn it_follows_a_ramp_and_any_point_of_it_will_do_for_a_start(seed: u32, rise in 1.0..5.0) {
        let (mut dice, ramp) = (Dice::new(seed), json!({ "min": [8, 0, 0], "max": [14, rise, 4], "rises": "+x" }));
        let level = json!({ "boxes": [floor(8.0, 4.0), block([14.0, -1.0, 0.0], [20.0, rise, 4.0])], "ramps": [ramp] });
        let (mesh, _) = exported(&json!({ "version": 1, "level": level }), &Files::new());
        assert_sound(&mesh);
        let (built, body) = (self::level(level, &Files::new()), Body::default());
        for at in samples(&mesh, &mut dice) {
            assert_near(at.y, rise * ((at.x - 8.0) / 6.0).clamp(0.0, 1.0), HALF_STEP);
            prop_assert!(Mover::new(&built, &body).stand(at).is_some());
        }
    }

    #[test]
    fn on_stairs_it_is_within_half_a_step_of_a_tread_or_a_riser(seed: u32, riser in 0.1..0.39, tread in 0.45..2.0) {
        let placement = Placement::random(&mut Dice::new(seed));
        let step = |index: f64| block([index * tread, -1.0, 0.0], [12.0, index * riser, 4.0]);
        let boxes = placement.solids(&[0.0, 1.0, 2.0, 3.0, 4.0].map(step));
        let (mesh, _) = exported(&json!({ "version": 1, "level": { "boxes": boxes } }), &Files::new());
        assert_sound(&mesh);
        let level = level_of(&boxes);
        let ball = Body { radius: HALF_STEP, height: 2.0 * HALF_STEP, ..Body::default() };
        for at in samples(&mesh, &mut Dice::new(seed)) {
            let is_touched = |at: DVec3| least_clearance(at - DVec3::Y * HALF_STEP, &ball, &boxes) <= 1e-6;
            let is_free = |way: DVec3| !level.is_inside_solid(at + way * HALF_STEP);
            let ways = plan::compass(16).map(|way| plan::lift(way, 0.0)).chain([DVec3::Y]);
            prop_assert!(is_touched(at) && ways.into_iter().any(is_free), "{at}");
        }
    }

    #[test]
    fn a_clean_jump_is_a_parabola_that_its_inputs_fly(seed: u32, width in 0.5..2.5, rise in -1.0..1.2) {
        let placement = Placement::random(&mut Dice::new(seed));
        let boxes = placement.solids(&gap(width, rise, 4.0));
        let (mesh, links) = exported(&json!({ "version": 1, "level": { "boxes": boxes } }), &Files::new());
        let jumps: Vec<_> = links.iter().filter(|link| link.kind == Move::Jump).collect();
        prop_assert!(!jumps.is_empty());
        for link in jumps {
            prop_assert!(!link.touches && link.tolerance >= 0.1 && link.reachable && link.gate.is_none(), "{link:?}");
            prop_assert_eq!((&link.inputs[0].buttons[..], &link.flights[..]), (&["jump"][..], &[[0, link.inputs.len() as u32]][..]));
            let launch = plan::lift(DVec2::from(link.inputs[0].steer) * 6.0, 8.0);
            for (tick, &at) in link.path[..link.inputs.len()].iter().enumerate() {
                let time = tick as f64 / 60.0;
                let free = DVec3::from(link.path[0]) + (launch - DVec3::Y * 10.0 * time) * time;
                assert_near(free.distance(at.into()), 0.0, 0.003);
            }
            for (end, polygon) in [(link.from, link.from_polygon), (link.to, link.to_polygon)] {
                let corners = &mesh.polygons[polygon.unwrap() as usize];
                let at = |corner: u32| DVec3::from(mesh.vertices[corner as usize]).xz();
                prop_assert!(around(corners).all(|(from, to)| plan::side(at(from), at(to), DVec3::from(end).xz()) < 0.02));
            }
        }
    }

    #[test]
    fn a_deep_drop_onto_floor_that_goes_on_under_the_ledge_has_its_margin(seed: u32, depth in 4.2..9.0) {
        let boxes = [block([0.0, depth - 1.0, 0.0], [6.0, depth, 4.0]), block([-9.0, -1.0, -9.0], [15.0, 0.0, 13.0])];
        let level = json!({ "boxes": Placement::random(&mut Dice::new(seed)).solids(&boxes) });
        let links = links_of(&json!({ "version": 1, "level": level, "body": { "maxDrop": 10 } }));
        prop_assert!(links.iter().filter(|link| link.kind == Move::Drop && !link.tight).count() >= 4);
    }
}

#[test]
fn a_jump_that_can_only_scrape_a_ceiling_says_so() {
    let boxes = [gap(1.0, 0.0, 4.0), vec![block([-1.0, 2.6, -1.0], [16.0, 3.0, 5.0])]].concat();
    let links = links_of(&course(json!({ "boxes": boxes }), [1.0, 0.0, 2.0], &[]));
    let low: Vec<_> = links.iter().filter(|link| link.from[1] < 1.0).collect();
    assert!(!low.is_empty() && low.iter().all(|link| link.touches));
}

#[test]
fn links_are_in_reach_from_any_spawn_and_an_audits_are_a_bots() {
    let pair = |z: f64| [0.0, 8.0].map(|x| block([x, -1.0, z], [x + 6.0, 0.0, z + 4.0]));
    let tower = block([0.0, 5.0, 0.0], [2.0, 6.0, 2.0]);
    let boxes = [&pair(0.0)[..], &pair(20.0), &pair(40.0), &[tower]].concat();
    let audit = json!({ "spawns": [[3, 0, 2], [3, 0, 22], [1, 6, 1]] });
    let links = links_of(&json!({ "version": 1, "level": { "boxes": boxes }, "audit": audit }));
    assert!([2.0, 22.0, 42.0].iter().all(|z| links.iter().any(|link| (link.from[2] - z).abs() < 2.0)));
    for (index, link) in links.iter().enumerate() {
        assert_eq!((link.index, link.reachable), (index, link.from[2] < 30.0));
        assert!(link.from[1] - link.to[1] <= 4.0, "a bot's drop is of maxDrop at most");
    }
}

#[test]
fn a_doors_link_is_gated_by_its_switch_and_has_the_door_where_it_is_then() {
    let door =
        json!({ "min": [6, 0, 0], "max": [6.5, 3, 4], "path": [[0, 3, 0]], "speed": 2, "when": { "switch": "key" } });
    let level =
        json!({ "boxes": [floor(12.0, 4.0)], "props": [door], "switches": [{ "name": "key", "at": [1, 1, 1] }] });
    let links = links_of(&with(course(level, [3.0, 0.0, 2.0], &[]), "body/jumpSpeed", json!(0)));
    // Nothing gets onto the door, so the drops off it are out of reach.
    let links: Vec<_> = links.into_iter().filter(|link| link.reachable).collect();
    assert_eq!(links.len(), 2);
    for LinkExport { gate, timed, from_polygon, to_polygon, .. } in links {
        let (gate, begun) = (gate.unwrap(), timed.unwrap().shown_at);
        assert!(gate.switches == ["key"] && !gate.timed && from_polygon.is_some() && to_polygon.is_some());
        assert_near(gate.props[0].path[0][1], 1.5 + (2.0 * begun).min(3.0), 0.04);
    }
}

#[test]
fn a_trigger_that_teleports_is_a_throw_and_no_press() {
    let trigger = json!({ "min": [4, 0, 1], "max": [5, 2, 3], "to": [30, 0, 2] });
    let level = json!({ "boxes": gap(20.0, 0.0, 4.0), "triggers": [trigger] });
    let links = links_of(&json!({ "version": 1, "level": level }));
    let link = links.iter().find(|link| link.kind == Move::Teleport).unwrap();
    assert!(link.timing.presses.is_empty() && !link.touches);
    assert_eq!(link.path[link.throws[0] as usize + 1], [30.0, 0.0, 2.0]);
}

#[test]
fn a_run_up_tolerates_as_much_as_a_standing_jump() {
    let scenario = json!({ "version": 1, "level": { "boxes": gap(1.5, 0.0, 4.0) }, "body": { "acceleration": 20 } });
    let links = links_of(&scenario);
    assert!(!links.is_empty() && links.iter().all(|link| link.timing.take_off_tick > 0 && link.tolerance >= 0.2));
}

#[test]
fn a_second_agents_start_puts_its_links_in_reach() {
    let pair = |z: f64| [0.0, 8.0].map(|x| block([x, -1.0, z], [x + 6.0, 0.0, z + 4.0]));
    let agent = |z: f64| json!({ "course": { "start": [3, 0, z], "checkpoints": [{ "at": [11, 0, z] }] } });
    let level = json!({ "boxes": ([pair(0.0), pair(20.0), pair(40.0)].concat()) });
    let links = links_of(&json!({ "version": 1, "level": level, "agents": [agent(2.0), agent(22.0)] }));
    assert!(links.len() >= 6 && links.iter().all(|link| link.reachable == (link.from[2] < 30.0)));
}
