use crate::support::*;
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use wayleap::internals::*;

/// Points joined at random, at no less than their distance apart.
struct Scatter {
    points: Vec<DVec2>,
    edges: Vec<Vec<(u32, u32)>>,
}

impl Graph for Scatter {
    fn node_count(&self) -> usize {
        self.points.len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        self.edges[node as usize].iter().for_each(|&(to, cost)| visit(to, cost.into()));
    }

    fn estimate(&self, node: u32) -> f64 {
        self.points[node as usize].distance(self.points[1])
    }
}

/// Dijkstra over every pair of corners that see each other, on a mesh of one storey.
fn shortest_by_visibility(mesh: &NavMesh, from: Spot, to: Spot) -> Option<f64> {
    let on_island = |edge: &&Edge| mesh.island(edge.polygon) == mesh.island(from.polygon);
    let walls: Vec<_> = mesh.edges.iter().filter(on_island).filter(|edge| edge.twin.is_none()).collect();
    // A hair inside the floor, so that no line of sight runs exactly along a wall.
    let corners = walls.iter().filter_map(|wall| {
        Some(wall.from - mesh.vertices[wall.vertex as usize].walls?.iter().sum::<DVec2>().normalize() * 1e-5)
    });
    let points: Vec<_> = [from.at.xz(), to.at.xz()].into_iter().chain(corners).collect();
    let parts = |a, b, c, d| plan::side(a, b, c) * plan::side(a, b, d) < 0.0;
    let sees = |a, b| !walls.iter().any(|wall| parts(a, b, wall.from, wall.to) && parts(wall.from, wall.to, a, b));
    let onward = |&at: &usize| {
        let seen = (0..points.len()).filter(|&next| sees(points[at], points[next]));
        seen.map(|next| (next, (points[at].distance(points[next]) * 1e7) as u64)).collect::<Vec<_>>()
    };
    dijkstra(&0, onward, |&at| at == 1).map(|(_, length)| length as f64 / 1e7)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_star_and_dijkstra_agree_with_the_pathfinding_crate(seed: u32) {
        let mut dice = Dice::new(seed);
        let points: Vec<_> = (0..60).map(|_| dice.direction() * dice.between(0.0, 100.0)).collect();
        let mut edge = |from: DVec2| {
            let to = dice.below(points.len());
            (to as u32, (from.distance(points[to]) * dice.between(1.0, 2.0)).ceil() as u32)
        };
        let edges = points.iter().map(|&from| vec![edge(from), edge(from)]).collect();
        let graph = Scatter { points, edges };
        let expected = dijkstra(&0, |&node| graph.edges[node as usize].clone(), |&node| node == 1).map(|(_, cost)| f64::from(cost));
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra] {
            prop_assert_eq!(Search::new(&graph, algorithm, 0, 1).finish().map(|path| path.cost), expected);
        }
    }

    #[test]
    fn the_exact_search_equals_a_visibility_graph_and_the_funnel_is_never_shorter(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut boxes = pillar_room(&mut dice);
        // Square pillars line their corners up, which is where an any-angle search goes wrong.
        if seed.is_multiple_of(2) {
            boxes.iter_mut().skip(1).for_each(|pillar| {
                let min = vector(&pillar["min"]).round();
                *pillar = block(min.into(), (min + DVec3::new(0.5, 3.0, 0.5)).into());
            });
        }
        let navigator = walker(level_of(&boxes), Body::default());
        let mesh = navigator.terrain.mesh.clone();
        for [from, to] in (0..4).map(|_| [dice.spot(&mesh), dice.spot(&mesh)]) {
            let length = |search| route(&navigator, from, to, search).map(|route| route.cost);
            let [exact, a_star, dijkstra] = [RouteSearch::Exact, RouteSearch::AStar, RouteSearch::Dijkstra].map(length);
            if mesh.island(from.polygon) != mesh.island(to.polygon) {
                prop_assert_eq!([exact, a_star, dijkstra], [None; 3]);
                continue;
            }
            assert_near(exact.unwrap(), shortest_by_visibility(&mesh, from, to).unwrap(), 1e-3);
            prop_assert!(a_star.unwrap().min(dijkstra.unwrap()) > exact.unwrap() - 1e-4);
        }
    }

    #[test]
    fn landmarks_lead_a_star_to_the_route_that_dijkstra_finds_with_links_or_without(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut boxes = pillar_room(&mut dice);
        // Some can be jumped onto, and some only dropped from.
        boxes.iter_mut().skip(1).for_each(|pillar| pillar["max"][1] = dice.between(0.6, 2.5).into());
        let navigator = [walker, jumper][seed as usize % 2](level_of(&boxes), Body::default());
        let mesh = navigator.terrain.mesh.clone();
        let middle = |dice: &mut Dice| mesh.middle(dice.below(mesh.polygons.len()) as u32);
        let mut differing = 0;
        for [from, to] in (0..20).map(|_| [middle(&mut dice), dice.spot(&mesh)]) {
            let [own, plain] = [RouteSearch::AStar, RouteSearch::Dijkstra].map(|search| route(&navigator, from, to, search));
            prop_assert_eq!(own.is_some(), plain.is_some());
            differing += usize::from(own.zip(plain).is_some_and(|(own, plain)| (own.cost - plain.cost).abs() > 1e-3));
        }
        // Two ways may tie through the portals' middles.
        prop_assert!(differing <= 1);
    }
}

#[test]
fn the_funnel_bends_only_where_a_portal_makes_it() {
    let at = |x, z| DVec3::new(x, 0.0, z);
    let portals = [
        [at(2.0, -1.0), at(2.0, 9.0)],
        [at(3.0, 4.0), at(3.0, 9.0)],
        [at(5.0, -9.0), at(5.0, 1.0)],
        [at(6.0, -9.0), at(6.0, 9.0)],
    ];
    assert_eq!(
        pull_taut(at(0.0, 0.0), &portals, at(9.0, 1.0)),
        [at(0.0, 0.0), at(3.0, 4.0), at(5.0, 1.0), at(9.0, 1.0)]
    );
}
