//! Every representation, against published lengths, a reference search and the obstacles themselves.

use crate::corpus;
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{PathPhase, PathReport};

/// A representation that is built once, and asked many times.
struct Atlas {
    chart: Chart,
    settings: PathSettings,
}

impl Atlas {
    fn new(floor: &NavMesh, from: Spot, body: &Body, mut settings: Value) -> Self {
        (settings["from"], settings["to"]) = (json!([0, 0, 0]), json!([0, 0, 0]));
        let settings: PathSettings = serde_json::from_value(settings).unwrap();
        let built = at_once(Chart::build(floor, [from; 2], (&settings, body, 1), &Field::default(), &Meter::unread()));
        Self { chart: built.unwrap().0, settings }
    }

    fn ends(&self, ends: [DVec3; 2]) -> [Spot; 2] {
        ends.map(|end| self.chart.mesh().nearest(end).unwrap())
    }

    /// Before the funnel and after it.
    fn paths(&self, ends: [DVec3; 2]) -> [Vec<DVec3>; 2] {
        let answer = self.chart.answer(&self.settings, self.ends(ends), false);
        [answer.raw, answer.path]
    }
}

fn unshrunk(level: &Level) -> NavMesh {
    at_once(bake(level, Grid::unshrunk(&Body::default(), level), None, &Meter::unread())).unwrap()
}

/// Rows of x0, y0, x1, y1 and the length. Gives the largest relative difference.
fn worst_on_map(name: &str, settings: Value, rows: impl Iterator<Item = Vec<f64>>, offset: f64) -> f64 {
    let floor = unshrunk(&level(
        json!({ "mesh": { "url": "a.map" } }),
        &file("a.map", corpus::read(&format!("grids/{name}.map"))),
    ));
    let ends = |row: &[f64]| [0, 2].map(|at| DVec3::new(row[at] + offset, 0.0, row[at + 1] + offset));
    let rows: Vec<_> = rows.collect();
    assert!(rows.len() >= 160);
    let atlas = Atlas::new(&floor, floor.nearest(ends(&rows[0])[0]).unwrap(), &Body::default(), settings);
    let difference = |row: &Vec<f64>| (plan::length(&atlas.paths(ends(row))[1]) - row[4]).abs() / row[4].max(1.0);
    rows.iter().map(difference).fold(0.0, f64::max)
}

fn numbers(path: &str, skipped: usize) -> impl Iterator<Item = Vec<f64>> {
    let text = corpus::read(path);
    let row = |line: &str| line.split_whitespace().skip(skipped).map(|word| word.parse().unwrap()).collect::<Vec<_>>();
    text.lines().skip(1).map(row).filter(|row| !row.is_empty()).collect::<Vec<_>>().into_iter()
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn octile_and_visibility_lengths_are_those_published_for_moving_ais_maps() {
    for name in ["arena", "den312d"] {
        let worst = worst_on_map(
            name,
            json!({ "map": "octile", "radius": 0 }),
            numbers(&format!("grids/{name}.map.scen"), 4),
            0.5,
        );
        println!("{name}: octile lengths are within {:.5}%", 100.0 * worst);
        assert!(worst < 1e-3);
    }
    for settings in
        [json!({ "map": "visibility", "radius": 0 }), json!({ "map": "triangles", "through": "exact", "radius": 0 })]
    {
        let worst = worst_on_map("arena", settings.clone(), numbers("grids/arena.euclid.tsv", 0), 0.0);
        println!("arena: lengths by {settings} are within {:.5}%", 100.0 * worst);
        assert!(worst < 1e-3);
    }
}

fn every_representation() -> Vec<Value> {
    let flat = ["waypoints", "visibility", "tile", "octile", "hex", "tex", "quadtree"]
        .map(|map| json!({ "map": map, "cell": 0.7 }));
    let meshes = ["triangles", "polygons"].into_iter().flat_map(|map| {
        let searched =
            ["centres", "midpoints", "corners", "exact"].map(|through| json!({ "map": map, "through": through }));
        searched.into_iter().chain([json!({ "map": map, "sizing": "portals" })])
    });
    flat.into_iter().chain(meshes).collect()
}

/// By the `pathfinding` crate, in whole nanometres. The start is `None`, and so is the goal once it is flagged.
fn reference_cost(map: &dyn Map, [from, to]: [Spot; 2]) -> Option<f64> {
    let (whole, exits) = (|metres: f64| (metres * 1e9) as u64, map.entries(to));
    let successors = |&(node, _): &(Option<u32>, bool)| {
        let mut next = Vec::new();
        let at = node.map_or(from.at, |node| map.position(node)).xz();
        match node {
            Some(node) => map.neighbours(node, &mut |other, cost| next.push(((Some(other), false), whole(cost)))),
            None => next.extend(
                map.entries(from)
                    .into_iter()
                    .map(|node| ((Some(node), false), whole(at.distance(map.position(node).xz())))),
            ),
        }
        let is_last = node.map_or(map.joins(from, to), |node| exits.contains(&node));
        next.extend(is_last.then(|| ((None, true), whole(at.distance(to.at.xz())))));
        next
    };
    pathfinding::prelude::dijkstra(&(None, false), successors, |state| state.1).map(|(_, cost)| cost as f64 / 1e9)
}

/// In plan, from the path to the nearest pillar, by the box's own formula: negative inside one.
fn least_gap(path: &[DVec3], pillars: &[Value]) -> f64 {
    let inside = |pillar: &Value| {
        let [min, max] = ["min", "max"].map(|key| vector(&pillar[key]).xz());
        let turn = DVec2::from_angle(pillar["yaw"].as_f64().unwrap_or(0.0).to_radians());
        move |point: DVec2| {
            let out = turn.rotate(point - min.midpoint(max)).abs() - (max - min) / 2.0;
            out.max(DVec2::ZERO).length() + out.max_element().min(0.0)
        }
    };
    let fields: Vec<_> = pillars.iter().map(inside).collect();
    let points = path.windows(2).flat_map(|ends| {
        let count = (ends[0].distance(ends[1]) / 0.03).ceil().max(1.0);
        (0..=count as u32).map(move |step| ends[0].lerp(ends[1], f64::from(step) / count).xz())
    });
    points.flat_map(|point| fields.iter().map(move |field| field(point))).fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(sample(48) as u32))]

    #[test]
    fn every_search_costs_what_the_references_does_and_no_path_crosses_an_obstacle(seed: u32, is_point: bool) {
        let (mut dice, body) = (Dice::new(seed), Body::default());
        let boxes = pillar_room(&mut dice);
        let (bare, shrunk) = (unshrunk(&level_of(&boxes)), terrain(level_of(&boxes), body).mesh);
        let mut on_floor = || std::iter::repeat_with(|| dice.spot(&shrunk).at).find(|at| at.y < 0.1).unwrap();
        let trips = [(); 3].map(|()| [on_floor(), on_floor()]);
        for mut settings in every_representation() {
            settings["radius"] = json!(if is_point { 0.0 } else { body.radius });
            let floor = if is_point || settings["sizing"] == "portals" { &bare } else { &*shrunk };
            let mut atlas = Atlas::new(floor, floor.nearest(trips[0][0]).unwrap(), &body, settings.clone());
            for (trip, heuristic) in trips.into_iter().flat_map(|trip| ["euclidean", "none"].map(|heuristic| (trip, heuristic))) {
                atlas.settings.heuristic = serde_json::from_value(json!(heuristic)).unwrap();
                let (ends, [raw, path]) = (atlas.ends(trip), atlas.paths(trip));
                let shortest = atlas.chart.mesh().shortest_walk(ends[0], ends[1], f64::INFINITY).map(|corners| plan::length(&corners));
                let is_truest = settings["through"] == "exact" || settings["map"] == "visibility";
                let expected = if settings["through"] == "exact" { shortest } else { atlas.chart.with_map(|map| reference_cost(map, ends)).flatten() };
                prop_assert_eq!(raw.is_empty(), expected.is_none(), "{}", settings);
                let Some(expected) = expected else {
                    prop_assert!(settings["map"] != "polygons" || settings["sizing"] == "portals");
                    prop_assert!(!is_truest);
                    continue;
                };
                let [found, pulled] = [&raw, &path].map(|corners| plan::length(corners));
                prop_assert!((found - expected).abs() < 1e-3, "{settings}: {found} for {expected}");
                prop_assert!(pulled > shortest.unwrap() - 1e-3 && (!is_truest || pulled < shortest.unwrap() + 1e-3), "{settings}: {pulled} for {shortest:?}");
                // A floor's walls are within a cell of where they should be.
                let gap = least_gap(&path, &boxes[1..]);
                prop_assert!(gap > if is_point { -0.02 } else { body.radius - 0.1 } && least_gap(&raw, &boxes[1..]) > -0.02, "{settings}: {gap}");
            }
        }
    }
}

fn path(boxes: &[Value], settings: Value) -> (PathReport, Vec<Problem>) {
    let report = run(&json!({ "version": 1, "level": { "boxes": boxes }, "path": settings })).first;
    (report.path.unwrap(), report.problems)
}

#[test]
fn on_open_floor_each_grid_gives_the_length_of_its_own_geometry() {
    // From one centre to another four rows down and six cells along, which each of the lattices has.
    let hex_row = 3_f64.sqrt() / 2.0;
    for (map, row, neighbours, length) in [
        ("tile", 1.0, 4, 10.0),
        ("octile", 1.0, 8, 2.0 + 4.0 * 2_f64.sqrt()),
        ("hex", hex_row, 6, 8.0),
        ("tex", 1.0, 6, 4.0 + 4.0 * 1.25_f64.sqrt()),
    ] {
        let (found, _) = path(
            &[floor(60.0, 60.0)],
            json!({ "map": map, "radius": 0, "from": [2.5, 0, 2.5 * row], "to": [8.5, 0, 6.5 * row] }),
        );
        assert_near(found.length.unwrap(), length, 1e-6);
        assert_near(2.0 * found.edges as f64 / found.nodes as f64, neighbours.into(), 0.25);
        assert!(found.arrived && found.phase == PathPhase::Done);
    }
}

#[test]
fn a_quadtree_splits_only_where_there_is_a_wall() {
    // One tile in a corner of eight by eight: three open squares at each of three depths.
    let boxes = [floor(8.0, 8.0), block([0.0, 0.0, 0.0], [1.0, 3.0, 1.0])];
    let nodes = |depth| {
        path(&boxes, json!({ "map": "quadtree", "depth": depth, "radius": 0, "from": [7, 0, 1], "to": [1, 0, 7] }))
            .0
            .nodes
    };
    assert_eq!([0, 1, 2, 3, 9].map(nodes), [0, 3, 6, 9, 9]);
}

#[test]
fn a_heavier_heuristic_expands_fewer_nodes_and_is_off_by_its_weight_at_most() {
    let boxes = [floor(30.0, 30.0), block([10.0, 0.0, 6.0], [12.0, 3.0, 24.0])];
    let found = |heuristic, weight| {
        path(
            &boxes,
            json!({ "map": "octile", "heuristic": heuristic, "weight": weight, "from": [2, 0, 14], "to": [28, 0, 16] }),
        )
        .0
    };
    let [blind, fair, heavy] = [found("none", 1), found("euclidean", 1), found("euclidean", 2)];
    assert!(blind.expansions > fair.expansions && fair.expansions > heavy.expansions);
    assert_near(blind.length.unwrap(), fair.length.unwrap(), 1e-9);
    assert!(heavy.length.unwrap() <= 2.0 * fair.length.unwrap());
}

#[test]
fn a_long_search_shows_every_cell_that_it_has_closed_in_few_pieces() {
    let settings = json!({ "map": "tile", "radius": 0, "weight": 0, "from": [0.5, 0, 0.5], "to": [399.5, 0, 399.5] });
    let boxes = [floor(400.0, 400.0), block([100.0, 0.0, 100.0], [200.0, 3.0, 150.0])];
    let scenario = json!({ "version": 1, "level": { "boxes": boxes }, "path": settings, "duration": 10 });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    simulation.seek(u32::MAX);
    let drawing = simulation.draw_frame(0);
    let (_, closed) = drawing.layers().find(|(tag, _)| *tag == "query.closed").unwrap();
    let area =
        |own: &[f32]| ((own[3] - own[0]) * (own[8] - own[2]) - (own[6] - own[0]) * (own[5] - own[2])).abs() / 2.0;
    assert_eq!(closed.triangles.chunks(9).map(area).sum::<f32>(), 400.0 * 400.0 - 100.0 * 50.0);
    assert_eq!(closed.triangles.len() / 18, 400 + 50);
}

#[test]
fn stepping_shows_the_open_set_and_takes_its_cheapest() {
    let settings = json!({ "map": "tile", "radius": 0, "pace": 60, "heuristic": "manhattan", "from": [0.5, 0, 1.5], "to": [4.5, 0, 1.5] });
    let mut simulation =
        simulate(&json!({ "version": 1, "level": { "boxes": [floor(5.0, 3.0)] }, "path": settings }), &Files::new())
            .unwrap();
    // The start, its own cell, and the next along.
    simulation.seek(3);
    let frontier = simulation.frontier(0, 0).unwrap();
    let sums: Vec<_> = frontier.next.iter().map(|node| node.cost + node.estimate).collect();
    assert_eq!(
        (frontier.closed, frontier.current.unwrap().at, sums),
        (3, [1.5, 0.0, 1.5], vec![4.0, 6.0, 6.0, 6.0, 6.0])
    );
    simulation.step(1);
    assert_eq!(simulation.frontier(0, 0).unwrap().current, Some(frontier.next[0]));
}

#[test]
fn the_two_ways_of_handling_size_agree_on_a_door_unless_it_is_within_a_cell_of_the_limit() {
    let mut dice = Dice::new(5);
    let mut widest_shut = [0.0_f64; 2];
    for trial in 0..sample(240) {
        let (radius, placement) =
            (dice.between(0.25, 0.8), if trial % 4 == 0 { Placement::default() } else { Placement::random(&mut dice) });
        // The room that the body has on each side, in the baked mesh's cells.
        let room = dice.between(-2.5, 2.5);
        let width = 2.0 * (radius + room * radius / 4.0);
        // Between two jambs, or between one and a long wall, where the neck need not be a portal.
        let other = if trial % 2 == 0 {
            block([3.0, 0.0, 2.0 + width], [3.4, 3.0, 5.0])
        } else {
            block([0.0, 0.0, 2.0 + width], [6.4, 3.0, 5.0])
        };
        let boxes = placement.solids(&[floor(6.4, 5.0), block([3.0, 0.0, 0.0], [3.4, 3.0, 2.0]), other]);
        for (sizing, widest_shut) in ["baked", "portals"].into_iter().zip(&mut widest_shut) {
            let [from, to] = [1.2, 5.2].map(|x| placement.point([x, 0.0, 1.2]));
            let (found, _) = path(&boxes, json!({ "radius": radius, "sizing": sizing, "from": from, "to": to }));
            let passes = found.length.is_some();
            *widest_shut = widest_shut.max(if passes { 0.0 } else { room });
            assert!(
                room.abs() <= 1.0 || (passes, found.arrived) == (room > 0.0, room > 0.0),
                "{sizing}, {room} cells of room at {placement:?}: {found:?}"
            );
        }
    }
    println!("The most room, in cells, at a door that was shut: {widest_shut:?}");
}

#[test]
fn a_flat_map_keeps_to_one_storey_and_says_so() {
    let level = json!({ "boxes": [floor(20.0, 6.0), block([10.0, 2.8, 0.0], [20.0, 3.0, 6.0])], "ramps": [block([3.0, 0.0, 0.0], [10.0, 3.0, 2.0])] });
    let found = |map, slice: Option<f64>, to: f64| {
        run(&json!({ "version": 1, "level": level, "path": { "map": map, "slice": slice, "from": [15, 0, 4], "to": [18, to, 4] } })).first
    };
    assert!(found("octile", None, 0.0).problems.is_empty() && found("polygons", None, 3.0).path.unwrap().arrived);
    assert!(found("octile", None, 3.0).problems[0].message.ends_with("under 1.6 m, and the goal is on another."));
    assert!(found("hex", Some(4.0), 3.0).problems[0].message.ends_with("under 4.0 m, and the start is on another."));
}

#[test]
fn a_resolution_past_the_limit_is_refused_with_its_count() {
    let refused = |settings: Value| {
        let mut scenario = json!({ "version": 1, "level": { "boxes": [floor(30.0, 21.0), json!({ "min": [9, 0, 4], "max": [22, 3, 17], "yaw": 30 })] }, "path": settings });
        (scenario["path"]["from"], scenario["path"]["to"]) = (json!([1, 0, 1]), json!([2, 0, 2]));
        refusal(&scenario, &Files::new())
    };
    let message = refused(json!({ "map": "tile", "cell": 0.01, "radius": 0 }));
    assert_eq!(message, "path.cell: makes a grid of 3,000 by 2,100, which is 6,300,000 cells; the limit is 4,000,000.");
    let message = refused(json!({ "map": "quadtree", "depth": 20 }));
    assert!(message.starts_with("path.depth: makes ") && message.ends_with("; the limit is 4,000,000."), "{message}");
}

#[test]
fn a_map_file_is_read_as_people_save_it_and_a_damaged_one_is_named() {
    let summary = |text: &str| wayleap::inspect("a.MAP", text.as_bytes()).map_err(|refusal| refusal.message);
    let clean = summary("type octile\nheight 2\nwidth 3\nmap\n..@\n.TG\n").unwrap();
    // Four open tiles, and two walls, each a top and four sides of 2 m².
    assert!(
        matches!(&clean, wayleap::FileSummary::Mesh(mesh) if mesh.area == 4.0 + 2.0 * 9.0 && mesh.max == [3.0, 2.0, 2.0])
    );
    assert_eq!(
        summary("\u{feff}My map\r\n\r\nType octile\r\nWidth\t3\r\nHeight 2 \r\nMAP\r\n..@ \r\n\r\n.TG").unwrap(),
        clean
    );
    for (text, words) in [
        ("height 2\nwidth 3\nmap\n..@\n.T", "has 2 tiles on line 5, but its width is 3"),
        ("height 3\nwidth 3\nmap\n..@\n.TG", "has 2 rows, but its height is 3"),
        ("height 1\nwidth 3\nmap\n.é.", "has 'é' on line 4"),
        ("height 1\nwidth 1\nmap\n@", "has no open tile"),
        ("height 1\nwidth 1\n.", "is not a Moving AI map"),
    ] {
        assert!(summary(text).unwrap_err().contains(words), "{:?}", summary(text));
    }
}
