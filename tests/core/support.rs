//! Levels to test on, and short ways to run them.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::sync::Arc;
use wayleap::internals::*;
use wayleap::{Report, Scenario, Simulation};

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

/// The size of a slow sample: in full with `WAYLEAP_THOROUGH` set, as for the published figures, or else an eighth.
pub fn sample(full: usize) -> usize {
    if std::env::var_os("WAYLEAP_THOROUGH").is_some() { full } else { full / 8 }
}

pub fn block(min: [f64; 3], max: [f64; 3]) -> Value {
    json!({ "min": min, "max": max })
}

/// A slab whose top is at height 0.
pub fn floor(width: f64, depth: f64) -> Value {
    block([0.0, -1.0, 0.0], [width, 0.0, depth])
}

/// Turns a layout about the origin and then moves it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub yaw: f64,
    pub offset: DVec3,
}

impl Placement {
    pub fn random(dice: &mut Dice) -> Self {
        let offset = DVec3::new(dice.between(-5e3, 5e3), dice.between(-200.0, 200.0), dice.between(-5e3, 5e3));
        Self { yaw: dice.between(0.0, 360.0), offset }
    }

    pub fn point(&self, point: [f64; 3]) -> [f64; 3] {
        (glam::DQuat::from_rotation_y(self.yaw.to_radians()) * DVec3::from(point) + self.offset).into()
    }

    /// A scenario's level, its panes' hand-placed links and its course.
    pub fn scenario(&self, scenario: &Value) -> Value {
        let place = |value: &Value| json!(self.point(vector(value).into()));
        let turn = |value: &Value| json!(Self { offset: DVec3::ZERO, ..*self }.point(vector(value).into()));
        let field = |(key, value): (&String, &Value)| {
            let placed = match key.as_str() {
                "boxes" | "ramps" => self.solids(value.as_array().unwrap()).into(),
                "ladders" | "water" | "hazards" | "areas" | "triggers" | "props" => {
                    self.solids(self.scenario(value).as_array().unwrap()).into()
                }
                "at" | "start" | "from" | "to" | "pivot" => place(value),
                "launch" => turn(value),
                "path" => value.as_array().unwrap().iter().map(turn).collect(),
                _ => self.scenario(value),
            };
            (key.clone(), placed)
        };
        match scenario {
            Value::Object(fields) => Value::Object(fields.iter().map(field).collect()),
            Value::Array(items) => items.iter().map(|item| self.scenario(item)).collect(),
            _ => scenario.clone(),
        }
    }

    pub fn solids(&self, solids: &[Value]) -> Vec<Value> {
        let place = |solid: &Value| {
            let [min, max] = ["min", "max"].map(|key| vector(&solid[key]));
            let shift = DVec3::from(self.point(min.midpoint(max).into())) - min.midpoint(max);
            let mut placed = solid.clone();
            placed["min"] = json!((min + shift).to_array());
            placed["max"] = json!((max + shift).to_array());
            placed["yaw"] = json!(solid["yaw"].as_f64().unwrap_or(0.0) + self.yaw);
            placed
        };
        solids.iter().map(place).collect()
    }
}

pub fn vector(value: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

pub struct Dice(NodeRandom);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(NodeRandom::new(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.unit()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn direction(&mut self) -> DVec2 {
        DVec2::from_angle(self.between(0.0, std::f64::consts::TAU))
    }

    /// Evenly by area.
    pub fn spot(&mut self, mesh: &NavMesh) -> Spot {
        let mut left = self.between(0.0, mesh.island_areas().iter().sum());
        let chosen = mesh.edges.iter().find(|edge| {
            left -= plan::side(edge.from, edge.to, mesh.edges_of(edge.polygon)[0].from) / 2.0;
            left <= 0.0
        });
        let edge = chosen.unwrap_or(&mesh.edges[0]);
        let on_edge = edge.from.lerp(edge.to, self.0.unit());
        mesh.spot(edge.polygon, mesh.edges_of(edge.polygon)[0].from.lerp(on_edge, self.0.unit().sqrt()))
    }
}

/// A floor with up to 25 pillars of any size and angle, which may overlap.
pub fn pillar_room(dice: &mut Dice) -> Vec<Value> {
    let (width, depth) = (dice.between(8.0, 30.0), dice.between(8.0, 30.0));
    let mut boxes = vec![floor(width, depth)];
    for _ in 0..=dice.below(25).min((width * depth / 12.0) as usize) {
        let (x, z) = (dice.between(0.0, width - 1.0), dice.between(0.0, depth - 1.0));
        let max = [x + dice.between(0.2, 2.5), dice.between(2.0, 4.0), z + dice.between(0.2, 2.5)];
        boxes.push(json!({ "min": [x, 0.0, z], "max": max, "yaw": dice.between(0.0, 90.0) }));
    }
    boxes
}

pub fn level(settings: Value, files: &Files) -> Level {
    Level::build(&serde_json::from_value(settings).unwrap(), files, &Field::default()).unwrap()
}

pub fn level_of(boxes: &[Value]) -> Level {
    level(json!({ "boxes": boxes }), &Files::new())
}

pub fn file(name: &str, text: impl Into<Vec<u8>>) -> Files {
    let mut files = Files::new();
    files.insert(name, text.into());
    files
}

pub fn terrain(level: Level, body: Body) -> Terrain {
    let mesh = at_once(bake(&level, Grid::new(&body), None, &Meter::unread())).unwrap();
    Terrain::new(Arc::new(level), Arc::new(mesh), body)
}

pub fn with_links(terrain: Terrain, method: Method, margin: f64) -> Navigator {
    let links = Arc::new(at_once(Links::find(&terrain, method, margin, Detail::Full, None, &Meter::unread())));
    let navigator = Navigator {
        terrain,
        links,
        search: RouteSearch::Exact,
        traces: TraceSettings::default(),
        voxels: None,
        volume: None,
        closures: Arc::default(),
        timetable: None,
        takes_any_way: false,
    };
    at_once(navigator.charted(&Meter::unread()))
}

pub fn walker(level: Level, body: Body) -> Navigator {
    with_links(terrain(level, body), Method::Walk, 0.0)
}

pub fn jumper(level: Level, body: Body) -> Navigator {
    with_links(terrain(level, body), Method::Generated, 0.0)
}

pub fn route(navigator: &Navigator, from: Spot, to: Spot, search: RouteSearch) -> Option<Route> {
    Navigator { search, ..navigator.clone() }.route(from, &Goal::spot(to), &[])
}

pub fn simulate(scenario: &Value, files: &Files) -> Result<Simulation, Refusal> {
    Simulation::new(&Scenario::from_json(&scenario.to_string())?, files)
}

pub fn run(scenario: &Value) -> Report {
    let mut simulation = simulate(scenario, &Files::new()).unwrap();
    simulation.run_to_end();
    simulation.report()
}

pub fn refusal(scenario: &Value, files: &Files) -> String {
    simulate(scenario, files).err().expect("the scenario is refused").to_string()
}

/// Runs a course of one leg on a navmesh that is already baked.
pub fn run_leg(navigator: &Navigator, from: DVec3, to: DVec3, mut each_tick: impl FnMut(&Motion)) -> Option<Leg> {
    let settings = json!({ "start": from.to_array(), "checkpoints": [{ "at": to.to_array(), "radius": 0.3 }]});
    let mut agent = runner(settings, navigator.clone()).ok()?;
    while !agent.brain.is_past_last_checkpoint() {
        agent.step();
        each_tick(&agent.walker.motion);
    }
    agent.brain.report(&agent.walker).legs.pop()
}

pub fn runner(course: Value, navigator: Navigator) -> Result<Agent<Runner>, Refusal> {
    let course = serde_json::from_value(course).unwrap();
    at_once(Runner::prepare(&course, Arc::new(navigator), &Field::default(), &Meter::unread()))
}

/// From the capsule's surface to a box, by the box's own formula: negative inside.
pub fn clearance(feet: DVec3, body: &Body, solid: &Value) -> f64 {
    let [min, max] = ["min", "max"].map(|key| vector(&solid[key]));
    let turn = glam::DQuat::from_rotation_y(-solid["yaw"].as_f64().unwrap_or(0.0).to_radians());
    let local = turn * (feet + DVec3::Y * body.height / 2.0 - min.midpoint(max));
    let half = (max - min) / 2.0 + DVec3::Y * (body.height / 2.0 - body.radius);
    (local.abs() - half).max(DVec3::ZERO).length() - body.radius
}

pub fn least_clearance(feet: DVec3, body: &Body, boxes: &[Value]) -> f64 {
    boxes.iter().map(|solid| clearance(feet, body, solid)).fold(f64::INFINITY, f64::min)
}

/// Every polygon is convex, and every portal has the same two ends on both sides.
pub fn assert_conforming(mesh: &NavMesh) {
    for (edge, index) in mesh.edges.iter().zip(0..) {
        assert!(edge.from != edge.to && mesh.area_of(edge.polygon) > 0.0, "{edge:?} is degenerate");
        assert!(plan::side(edge.from, edge.to, mesh.edge(edge.next).to) > -1e-9, "{edge:?} ends in a concave corner");
        if let Some(twin) = edge.twin.map(|twin| mesh.edge(twin)) {
            assert_eq!((twin.twin, twin.from, twin.to), (Some(index), edge.to, edge.from));
        }
    }
}

/// The JSON files of one of this repository's folders, in order, each with its name.
pub fn scenarios_in(folder: &str) -> Vec<(String, Value)> {
    let entries = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    assert!(!paths.is_empty());
    let read = |path: &std::path::PathBuf| serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    paths.iter().map(|path| (path.file_stem().unwrap().to_string_lossy().into(), read(path))).collect()
}

pub fn jumping_if(jumps: bool, steer: DVec2) -> Input {
    if jumps { Input::toward(steer).pressing(Move::Jump) } else { Input::toward(steer) }
}
