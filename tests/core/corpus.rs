//! Other people's levels, with Detour's answers and published shortest lengths. `--nocapture` prints the figures.

use crate::support::*;
use serde_json::{Value, json};
use std::{env, fs};
use wayleap::LegStatus;
use wayleap::internals::*;

pub fn path(name: &str) -> String {
    format!("{}/{name}", env::var("WAYLEAP_CORPUS").expect("WAYLEAP_CORPUS is set"))
}

pub fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

pub fn real_level(name: &str) -> Level {
    level(json!({ "mesh": { "url": format!("{name}.obj") } }), &files_of(&format!("{name}.obj")))
}

/// The triangles of a GLB file's scene, as the reference library reads them.
fn glb_corners(bytes: &[u8]) -> Vec<f64> {
    let (file, mut corners) = (gltf::Gltf::from_slice(bytes).unwrap(), Vec::new());
    let mut pending: Vec<_> = file.scenes().next().unwrap().nodes().map(|node| (node, glam::DMat4::IDENTITY)).collect();
    while let Some((node, parent)) = pending.pop() {
        let placed = parent * glam::Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        pending.extend(node.children().map(|child| (child, placed)));
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let points: Vec<_> =
                reader.read_positions().unwrap().map(|point| DVec3::from(point.map(f64::from))).collect();
            let mut indices: Vec<_> =
                reader.read_indices().map_or((0..points.len() as u32).collect(), |read| read.into_u32().collect());
            if placed.determinant() < 0.0 {
                indices.reverse();
            }
            corners
                .extend(indices.iter().flat_map(|&index| placed.transform_point3(points[index as usize]).to_array()));
        }
    }
    corners
}

pub fn files_of(name: &str) -> Files {
    let (bytes, mut files) = (fs::read(path(&format!("levels/{name}"))).unwrap(), Files::new());
    if name.ends_with(".glb") {
        files.insert_triangles(name, glb_corners(&bytes), "")
    } else {
        files.insert(name, bytes)
    }
    files
}

/// The drawn faces of a Quake III map, in metres with Y up. A curved patch is taken as its grid of control points.
fn bsp_corners(bytes: &[u8]) -> Vec<f64> {
    let word = |at: usize| <[u8; 4]>::try_from(&bytes[at..at + 4]).unwrap();
    let whole = |at: usize| u32::from_le_bytes(word(at)) as usize;
    let [vertices, indices, faces] = [10, 11, 13].map(|lump| whole(8 + 8 * lump));
    let mut corners = Vec::new();
    for face in (faces..faces + whole(12 + 8 * 13)).step_by(104) {
        let [kind, first, first_index, count, wide, high] = [2, 3, 5, 6, 24, 25].map(|field| whole(face + 4 * field));
        let listed = (0..count).rev().map(|index| whole(indices + 4 * (first_index + index)));
        let squares = (0..wide * high.saturating_sub(1)).filter(|at| kind == 2 && (at + 1) % wide != 0);
        for vertex in listed.chain(squares.flat_map(|at| [0, 1, wide, 1, wide + 1, wide].map(|step| at + step))) {
            let [x, y, z] = [0, 4, 8].map(|axis| f32::from_le_bytes(word(vertices + 44 * (first + vertex) + axis)));
            corners.extend([x, z, -y].map(|value| f64::from(value) / 32.0));
        }
    }
    corners
}

/// Every level and compiled arena, as nine numbers to a triangle.
pub fn real_meshes() -> Vec<(String, Vec<f64>)> {
    let corners = |level: Level| level.triangles().flat_map(|face| face.corners).flat_map(<[f64; 3]>::from).collect();
    let mut meshes: Vec<_> = real_levels().map(|(name, level, _)| (name, corners(level))).collect();
    for entry in fs::read_dir(path("arenas")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.ends_with(".bsp") {
            meshes.push((name, bsp_corners(&fs::read(entry.path()).unwrap())));
        }
    }
    meshes.sort_by(|a, b| a.0.cmp(&b.0));
    meshes
}

/// Every level of the corpus, with a body that suits it: a quarter of the size for one that is only a few metres wide.
pub fn real_levels() -> impl Iterator<Item = (String, Level, Body)> {
    let mut names: Vec<_> =
        fs::read_dir(path("levels")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".obj") || name.ends_with(".glb"));
    names.sort();
    names.into_iter().map(move |name| {
        let level = level(json!({ "mesh": { "url": name } }), &files_of(&name));
        let small =
            json!({ "radius": 0.1, "height": 0.45, "stepHeight": 0.1, "runSpeed": 3, "jumpSpeed": 4, "maxDrop": 1 });
        let body =
            if level.bounds().size().x < 12.0 { serde_json::from_value(small).unwrap() } else { Body::default() };
        (name, level, body)
    })
}

const RECAST_LEVELS: [&str; 3] = ["recast_dungeon", "recast_nav_test", "recast_undulating"];

fn detours_body() -> Body {
    Body { radius: 0.6, height: 2.0, step_height: 0.9, ..Body::default() }
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn routes_connect_what_detour_connects_and_are_no_longer() {
    for name in RECAST_LEVELS {
        let navigator = walker(real_level(name), detours_body());
        let mesh = &navigator.terrain.mesh;
        let answers: Value = serde_json::from_str(&read(&format!("answers/{name}.json"))).unwrap();
        let (mut by_detour, mut ratios) = (0, Vec::new());
        for pair in answers["pairs"].as_array().unwrap() {
            let [from, to] = ["from", "to"].map(|end| mesh.spots_near(vector(&pair[end]), 0.6, 2.0).first().copied());
            let length = |search| {
                let corners = route(&navigator, from?, to?, search)?.stages.remove(0).walk;
                Some(corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f64>())
            };
            by_detour += usize::from(pair["connected"] == true);
            match (pair["detour_length"].as_f64(), length(RouteSearch::Exact).zip(length(RouteSearch::AStar))) {
                (Some(detour), Some((exact, funnelled))) => ratios.push(DVec2::new(exact, funnelled) / detour),
                (None, None) => {}
                (_, ours) => println!(
                    "{name}: {pair} against {ours:?}; islands {:?}",
                    [from, to].map(|end| end.map(|end| mesh.island(end.polygon)))
                ),
            }
        }
        let mean = ratios.iter().sum::<DVec2>() / ratios.len() as f64;
        println!(
            "{name}: {} of {by_detour} connected; over Detour's length, exact {:.4} and A* {:.4}",
            ratios.len(),
            mean.x,
            mean.y
        );
        println!("{name}: {} polygons, {:.0} m²", mesh.polygons.len(), mesh.island_areas().iter().sum::<f64>());
        assert!(ratios.len() as f64 >= 0.97 * by_detour as f64 && mean.x <= 1.01);
    }
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn every_obj_level_bakes_and_its_routes_are_walked() {
    let small = Body { radius: 0.1, height: 0.5, step_height: 0.1, run_speed: 2.0, ..Body::default() };
    let large = RECAST_LEVELS.into_iter().flat_map(|name| [(name, Body::default()), (name, detours_body())]);
    for (name, body) in large.chain([("godot_navigation_level", small)]) {
        let navigator = walker(real_level(name), body);
        let (mesh, mut dice) = (&navigator.terrain.mesh, Dice::new(1));
        assert_conforming(mesh);
        let pairs = std::iter::repeat_with(|| [dice.spot(mesh), dice.spot(mesh)]);
        let connected = pairs.filter(|[from, to]| mesh.island(from.polygon) == mesh.island(to.polygon));
        let routes = sample(500);
        let legs =
            connected.take(routes).map(|[from, to]| (from.at, to.at, run_leg(&navigator, from.at, to.at, |_| ())));
        let missed: Vec<_> =
            legs.filter(|(_, _, leg)| leg.as_ref().is_none_or(|leg| leg.status != LegStatus::Reached)).collect();
        println!(
            "{name}, radius {}: {} of {routes} routes missed {:?}",
            body.radius,
            missed.len(),
            &missed[..missed.len().min(4)]
        );
        assert!(missed.len() <= routes / 250);
    }
}

/// A Polyanya mesh file of version 2 or 3.
fn benchmark_mesh(text: &str) -> NavMesh {
    let rows: Vec<Vec<f64>> =
        text.lines().skip(1).map(|row| row.split_whitespace().map(|word| word.parse().unwrap()).collect()).collect();
    let (is_third, count) = (rows[0][0] == 3.0, rows[1][0] as usize);
    let vertices: Vec<_> = rows[2..2 + count].iter().map(|row| DVec2::new(row[0], row[1])).collect();
    let open = rows[2 + count..].iter().filter(|row| !row.is_empty() && (!is_third || row[0] == 1.0));
    let corners = open.map(|row| &row[usize::from(is_third)..]).map(|row| &row[1..=row[0] as usize]);
    let polygons: Vec<_> =
        corners.map(|row| row.iter().map(|&index| index as u32 - u32::from(is_third)).collect()).collect();
    NavMesh::from_polygons(&vertices, &polygons)
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn walks_are_as_short_as_the_published_optima() {
    for (mesh, rows) in [("arena-merged.mesh", "arena.euclid.tsv"), ("scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen")]
    {
        let mesh = benchmark_mesh(&read(&format!("grids/{mesh}")));
        let (mut worst, mut count) = (0.0_f64, 0);
        for row in read(&format!("grids/{rows}")).lines().skip(1) {
            let numbers: Vec<f64> = row.split_whitespace().filter_map(|word| word.parse().ok()).collect();
            let &[x0, y0, x1, y1, optimum] = (if rows.ends_with("tsv") { &numbers[..5] } else { &numbers[3..] }) else {
                panic!("{row}")
            };
            let spots = |x, y| mesh.spots_near(DVec3::new(x, 0.0, y), 1e-4, 1.0);
            // An end where two obstacles touch is on both sides of them.
            let ends = spots(x0, y0).into_iter().flat_map(|from| spots(x1, y1).into_iter().map(move |to| (from, to)));
            let routes = ends.filter_map(|(from, to)| mesh.shortest_walk(from, to, f64::INFINITY));
            let length = routes.map(|corners| plan::length(&corners)).fold(f64::INFINITY, f64::min);
            assert!((length - optimum).abs() <= 1e-3 * optimum + 1e-4, "{length} for {row}");
            (worst, count) = (worst.max((length / optimum - 1.0).abs()), count + 1);
        }
        println!("{rows}: {count} routes, the worst off by {:.5}%", worst * 100.0);
    }
}
