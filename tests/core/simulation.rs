use crate::support::*;
use serde_json::json;
use wayleap::{Files, Preparation, Scenario, Simulation};

#[test]
fn seeking_anywhere_in_a_scene_gives_what_stepping_there_gave() {
    for (_, mut scene) in scenarios_in("scenes") {
        scene["duration"] = json!(if scene["crowd"].is_null() { sample(160) } else { sample(40) });
        let scene = Scenario::from_json(&scene.to_string()).unwrap();
        let mut stepped = Simulation::new(&scene, &Files::new()).unwrap();
        let mut hashes = vec![stepped.state_hash()];
        while !stepped.is_finished() {
            stepped.step(1);
            hashes.push(stepped.state_hash());
        }
        let (mut sought, mut dice) =
            (Preparation::new(&scene, &Files::new(), Some(&stepped)).finish().unwrap(), Dice::new(3));
        for tick in (0..30).map(|_| dice.below(hashes.len())).chain([0, hashes.len() - 1]) {
            sought.seek(tick as u32);
            sought.look_ahead(77);
            assert_eq!(sought.state_hash(), hashes[tick]);
        }
        assert_eq!(sought.look_ahead(1), Some(stepped.tick()));
        assert_eq!((sought.report(), sought.draw_frame(0)), (stepped.report(), stepped.draw_frame(0)));
    }
}

#[test]
fn reusing_an_earlier_bake_changes_nothing_but_the_work() {
    let scenario = |seed: u32| {
        let json = json!({ "version": 1, "seed": seed, "level": { "mesh": { "url": "a.obj" } }, "patrol": { "nodes": { "random": 9 } } });
        Scenario::from_json(&json.to_string()).unwrap()
    };
    let square =
        |side: u32| file("a.obj", format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\nf 1 2 3 4"));
    let earlier = Simulation::new(&scenario(1), &square(50)).unwrap();
    for (side, is_reused) in [(50, true), (40, false)] {
        let mut preparation = Preparation::new(&scenario(2), &square(side), Some(&earlier));
        let shares: Vec<_> = std::iter::from_fn(|| preparation.advance().ok().filter(|progress| !progress.done))
            .map(|it| it.share)
            .collect();
        assert!(shares.is_sorted() && (shares.len() < 16) == is_reused);
        let mut both = [preparation.finish().unwrap(), Simulation::new(&scenario(2), &square(side)).unwrap()];
        both.iter_mut().for_each(Simulation::run_to_end);
        assert_eq!(both[0].report(), both[1].report());
    }
}

#[test]
fn a_probe_gives_the_route_to_the_floor_that_it_hits_or_says_that_there_is_none() {
    let boxes = [floor(10.0, 10.0), block([20.0, -1.0, 0.0], [30.0, 0.0, 10.0])];
    let scenario =
        json!({ "version": 1, "level": { "boxes": boxes }, "patrol": { "nodes": { "points": [[1, 0, 1]] } } });
    let simulation = simulate(&scenario, &Files::new()).unwrap();
    let down_at = |x, z| simulation.probe(0, [x, 9.0, z], [x, -9.0, z]).map(|(probe, _)| probe);
    assert_near(down_at(4.0, 5.0).unwrap().route.unwrap().length, 5.0, 1e-3);
    assert_eq!(down_at(25.0, 5.0).map(|probe| (probe.standable, probe.route)), Some((true, None)));
    assert_eq!(down_at(15.0, 5.0), None);
}
