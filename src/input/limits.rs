//! The most that Wayleap accepts. `docs/limits.md` lists the same figures.

const MEGABYTE: usize = 1 << 20;

pub const FILE_BYTES: usize = 256 * MEGABYTE;
/// Of a scenario's JSON, whether it comes from a file or is inflated from a link.
pub const SCENARIO_BYTES: usize = 16 * MEGABYTE;
/// Enough for a behaviour tree at its own limit, and below that of the JSON parser.
pub const NESTING: usize = 100;
pub const TRIANGLES: usize = 2_000_000;
/// Patterns of `level.mesh.roles`.
pub const ROLES: usize = 500;
pub const FACE_CORNERS: usize = 10_000;
/// Of each kind: boxes, ramps, and the steps of stairs.
pub const SOLIDS: usize = 20_000;
/// In one flight of stairs.
pub const STEPS: u32 = 1_000;
pub const PADS: usize = 500;
pub const ANCHORS: usize = 500;
pub const PLACED_LINKS: usize = 2_000;
/// Of each kind. Triggers count as `PADS` do.
pub const VOLUMES: usize = 1_000;
pub const PROPS: usize = 200;
pub const PATH_POINTS: usize = 64;
/// One for each bit of a search's mask.
pub const PROP_SWITCHES: usize = 32;
pub const HULL_POINTS: usize = 256;
/// Places in all of a level's water and on its ladders. Past it they are set farther apart.
pub const MEDIUM_NODES: usize = 200_000;
/// Metres from the origin. Draw buffers are `f32`, which resolves 8 mm here.
pub const COORDINATE: f64 = 100_000.0;
/// Of a checkpoint or a target.
pub const RADIUS: f64 = 1_000.0;
/// Metres per unit of a file.
pub const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;
/// Metres along any axis of a level.
pub const EXTENT: f64 = 5_000.0;
/// Navmesh tiles that hold geometry.
pub const TILES: usize = 4_096;
/// Grid cells under triangles, each storey counted: the work of a bake.
pub const RASTER_CELLS: f64 = 1e9;
pub const PLANE_NODES: usize = 200_000;
/// Of all the patrols in one pane.
pub const PANE_NODES: usize = 400_000;
pub const LEVEL_NODES: usize = 5_000;
/// With the metrics `path` and `time`, which keep a table of every pair.
pub const ROUTED_NODES: usize = 2_000;
/// Nodes that the watcher remembers.
pub const WATCHER: usize = 50;
/// Of a pane. Later ones run, but are not measured.
pub const MEASURED_PATROLS: usize = 32;
/// Precisions in a sweep, and node counts.
pub const SWEPT_VALUES: usize = 100;
/// Rooms along a side.
pub const FACILITY_SIDE: usize = 20;
pub const CHECKPOINTS: usize = 1_000;
/// Of an audit. Each gate, which is a target that another comes after, needs a search of the level.
pub const SPAWNS: usize = 256;
pub const TARGETS: usize = 5_000;
pub const GATES: usize = 64;
pub const ACCEPTED: usize = 5_000;
/// In `agents`, in a crowd, and spawned.
pub const AGENTS: usize = 10_000;
/// The agents of every pane's crowd.
pub const CROWDS: usize = 20_000;
pub const STATIONS: usize = 100;
/// Different bodies on the level of one pane: each needs a navmesh or links of its own.
pub const BODIES: usize = 16;
/// In one pane.
pub const FIGHTERS: usize = 500;
pub const WEAPONS: usize = 100;
/// Of one weapon, in the air at once.
pub const BULLETS: usize = 500;
pub const TREE_DEPTH: usize = 32;
pub const TREE_NODES: usize = 1_000;
/// Of a state machine, and the transitions from each.
pub const STATES: usize = 100;
/// GOAP's actions, and its goals.
pub const PLAN_ACTIONS: usize = 100;
/// Tests in one condition, and actions that a state or a step does at once.
pub const CLAUSES: usize = 32;
pub const BLACKBOARD_KEYS: usize = 100;
/// Of a learner: one for each bit of a situation.
pub const LEARNED_CONDITIONS: usize = 64;
/// Its groups, and the actions in each.
pub const LEARNED_GROUPS: usize = 8;
pub const LEARNED_ACTIONS: usize = 32;
/// Of a policy, either way from 0.
pub const WEIGHT: i32 = 1_000_000;
pub const GENERATIONS: u32 = 10_000;
/// Seconds.
pub const BOUT: f64 = 600.0;
pub const OPPONENTS: usize = 20;
pub const EARLIER_SELVES: usize = 4;
pub const APPRAISED_SEEDS: u32 = 10_000;
/// Of a pane. Earlier ones are forgotten.
pub const LOGGED_DECISIONS: usize = 100_000;
/// Of what was decided, and of why. The rest is cut off, since names may be of any length.
pub const DECISION_CHARACTERS: usize = 400;
/// Cells of a grid, open or not, and squares of a quadtree.
pub const MAP_NODES: usize = 4_000_000;
pub const QUADTREE_DEPTH: u32 = 20;
/// These two are each tried against every other.
pub const WAYPOINTS: usize = 2_000;
pub const VISIBILITY_CORNERS: usize = 10_000;
/// Of a voxel octree, by an estimate from the level's area.
pub const OCTREE_NODES: f64 = 2e7;
/// A larger dense grid is counted, but not built.
pub const DENSE_VOXELS: u64 = 500_000_000;
/// Of one that a path searches, which takes four bytes for each.
pub const SEARCHED_VOXELS: u64 = 100_000_000;
/// Of a 3D navmesh.
pub const VOLUME_CELLS: usize = 500_000;
/// Moves that the voxel search may be allowed to try for one leg.
pub const VOXEL_BUDGET: u32 = 500_000;
/// Path tasks in one pane. Each builds a map of its own.
pub const PATHS: usize = 16;
/// Of one pane.
pub const COMMANDS: usize = 100_000;
/// Links that have been switched: each counts once for all agents, and once for every agent that it was switched for.
pub const SWITCHES: usize = 2_000;
/// Of a pane. Earlier ones are forgotten.
pub const LOGGED_EVENTS: usize = 100_000;
/// Of a pane's commands that cannot be carried out, so many are listed.
pub const REFUSED_COMMANDS: usize = 100;
/// Of an engine's navmesh that is reviewed, and of the file of its links.
pub const REVIEWED_TRIANGLES: usize = 200_000;
pub const REVIEWED_LINKS: usize = 50_000;
pub const LINK_FILE_BYTES: usize = 128 * MEGABYTE;
/// Of the search for a record lap, as a multiple of the usual work.
pub const LAP_EFFORT: f64 = 100.0;
pub const PANES: usize = 8;
/// Rows of a `reference` table, and cells in a row.
pub const REFERENCE_CELLS: usize = 50;
/// Simulated seconds.
pub const DURATION: f64 = 4.0 * 3600.0;

pub fn check_bytes(what: &str, size: usize, limit: usize) -> Result<(), String> {
    if size <= limit {
        return Ok(());
    }
    Err(format!("{what} is {} MB; the limit is {} MB.", size.div_ceil(MEGABYTE), limit / MEGABYTE))
}
