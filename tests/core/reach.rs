//! The planner against the explorer, which knows no navmesh. `--nocapture` prints the figures.

use crate::corpus::real_levels;
use crate::playgrounds::playground;
use crate::support::*;
use serde_json::json;
use wayleap::LegStatus;
use wayleap::internals::*;

/// A player is held to no `maxDrop`.
fn player(body: Body) -> Body {
    Body { max_drop: 10_000.0, ..body }
}

#[derive(Default, Debug)]
pub struct Coverage {
    places: usize,
    routed: usize,
    /// The same, of those that are not on the island of the start.
    elsewhere: usize,
    routed_elsewhere: usize,
    /// Of the routed places, those that the links with margins do not lead to.
    tight: usize,
}

impl Coverage {
    /// Asks for a route to every place where the explorer stands or floats, and gives those that have none.
    pub fn add(&mut self, navigator: &Navigator, start: Motion, seed: u32, ticks: u64) -> Vec<DVec3> {
        let Navigator { terrain, links, .. } = navigator;
        let mut explorer = Explorer::new(terrain.mover(), start, seed);
        explorer.explore(ticks);
        let home = terrain.island(terrain.sure_footing(start.feet).unwrap());
        let (usual, reached) = (links.islands.reached_from(home), links.islands_from(terrain, start.feet));
        let mut missed = Vec::new();
        for Motion { feet, is_held, .. } in explorer.stands.iter().map(|stand| stand.motion) {
            let island = terrain.sure_footing(feet).filter(|_| !is_held).map(|spot| terrain.island(spot));
            let centre = if is_held { feet + terrain.body.waist() } else { feet };
            let target = Target::Sphere {
                sphere: Sphere { centre, radius: terrain.body.radius, is_stood_in: !is_held },
                then: None,
            };
            let is_routed = island
                .map_or_else(|| target.route(navigator, &start, &[]).is_some(), |island| reached[island as usize]);
            self.places += 1;
            self.routed += usize::from(is_routed);
            self.elsewhere += usize::from(island != Some(home));
            self.routed_elsewhere += usize::from(island != Some(home) && is_routed);
            self.tight += usize::from(is_routed && island.is_none_or(|island| !usual[island as usize]));
            missed.extend((!is_routed).then_some(feet));
        }
        missed
    }

    #[track_caller]
    pub fn assert_nearly_whole(&self) {
        assert!(self.tight > 0 && self.elsewhere > self.tight, "{self:?} tests nothing");
        assert!(self.routed as f64 >= 0.999 * self.places as f64, "{self:?}");
        assert!(self.routed_elsewhere as f64 >= 0.998 * self.elsewhere as f64, "{self:?}");
    }
}

fn any_player(dice: &mut Dice) -> Body {
    let body = player(Body::default());
    match dice.below(6) {
        0 => Body { air_control: 8.0, ..body },
        1 => Body { radius: 0.3, run_speed: 7.5, jump_speed: 7.0, ..body },
        2 => Body { acceleration: 30.0, ..body },
        _ => body,
    }
}

#[test]
fn the_explorer_finds_what_a_body_can_jump_and_its_witnesses_replay() {
    // A level jump carries 4.8 m, and the body stands out over each edge by less than its radius.
    for (gap, is_crossed) in [(4.6, true), (5.8, false)] {
        let terrain =
            terrain(level_of(&[floor(3.0, 3.0), block([3.0 + gap, -1.0, 0.0], [14.0, 0.0, 3.0])]), Body::default());
        let start = terrain.mover().stand(DVec3::new(1.0, 0.0, 1.0)).unwrap();
        let mut explorer = Explorer::new(terrain.mover(), start, 1);
        explorer.explore(200_000);
        assert_eq!(explorer.stands.iter().any(|stand| stand.motion.feet.x > 12.0), is_crossed);
        let last = explorer.stands.len() - 1;
        let replayed = terrain.mover().replay(start, explorer.witness(last as u32).1.inputs());
        assert_eq!(replayed.last(), Some(&explorer.stands[last].motion));
    }
}

#[test]
fn a_post_above_the_top_of_the_arc_is_reached_wherever_a_sweep_of_take_offs_lands_on_it() {
    let (mut dice, mut landed, mut missed) = (Dice::new(1), 0, Vec::new());
    for _ in 0..200 {
        let body = player(Body { radius: 0.3, run_speed: 7.5, jump_speed: 7.0, ..Body::default() });
        let (near, half) = (8.0 + dice.between(2.0, 3.2), dice.between(0.1, 0.3));
        let top = body.apex() + dice.between(0.0, 0.6) * body.radius;
        let post = block([near, -3.0, 1.5 - half], [near + 2.0 * half, top, 1.5 + half]);
        let Navigator { terrain, links, .. } = &jumper(level_of(&[floor(8.0, 3.0), post]), body);
        let is_on_post = |motion: &Motion| motion.grounded && motion.feet.y > top - body.radius / 4.0;
        let lands = |back: u32| {
            let start = terrain.mover().resting(DVec3::new(8.0 - 0.05 * f64::from(back), 0.0, 1.5));
            let inputs = [Input::toward(DVec2::X).pressing(Move::Jump)].into_iter().chain([Input::default(); 60]);
            terrain.mover().replay(start, inputs).last().is_some_and(is_on_post)
        };
        if (0..80).filter(|&back| lands(back)).count() >= 3 {
            landed += 1;
            let is_reached = links.scramble_from(terrain, 0).asides().any(|(_, end)| is_on_post(&end));
            missed.extend((!is_reached).then_some([near, half, top]));
        }
    }
    assert!(landed > 100 && missed.is_empty(), "of {landed}: {missed:.3?}");
}

#[test]
fn on_random_levels_the_planner_gets_wherever_the_explorer_stands() {
    let mut coverage = Coverage::default();
    // Level 101 has two posts in a row, each higher than the arc.
    for seed in (0..200).filter(|&seed| seed < sample(200) as u32 || seed == 101) {
        let mut dice = Dice::new(seed);
        let ((boxes, start), body) = (playground(&mut dice, 4), any_player(&mut dice));
        let navigator = jumper(level_of(&boxes), body);
        let Some(start) = navigator.terrain.mover().stand(start) else { continue };
        let missed = coverage.add(&navigator, start, seed, 400_000);
        if let Some(first) = missed.first() {
            println!("seed {seed}: {} places are missed, the first at {first:.2}", missed.len());
        }
    }
    println!("random levels: {coverage:?}");
    coverage.assert_nearly_whole();
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_the_planner_gets_wherever_the_explorer_stands() {
    let mut coverages = Vec::new();
    for (name, level, body) in real_levels() {
        let (navigator, mut coverage) = (jumper(level, player(body)), Coverage::default());
        let missed = coverage.add(&navigator, on_largest_floor(&navigator), 1, sample(8_000_000) as u64);
        println!("{name}: {coverage:?} {:.2?}", &missed[..missed.len().min(3)]);
        coverages.push(coverage);
    }
    assert!(coverages.iter().all(|coverage| coverage.routed as f64 >= 0.999 * coverage.places as f64));
    assert!(coverages.iter().map(|coverage| coverage.tight).sum::<usize>() > 0);
}

/// Of the floor that the body can get all round.
pub fn on_largest_floor(Navigator { terrain, links, .. }: &Navigator) -> Motion {
    let areas = terrain.mesh.island_areas();
    let round_trip = |island: u32| -> f64 {
        let reach = links.islands.reach_from(island);
        areas.iter().zip(reach).filter(|(_, reach)| *reach == Reach::ThereAndBack).map(|(area, _)| area).sum()
    };
    let islands = 0..areas.len() as u32;
    let home = islands
        .max_by(|&a, &b| (round_trip(a) + areas[a as usize]).total_cmp(&(round_trip(b) + areas[b as usize])))
        .unwrap();
    terrain.mesh.scatter(|island| island == home, 1).find_map(|spot| terrain.stand_on(spot)).unwrap()
}

/// Runs legs from seeded spots to others that are said to be in reach, several from each start. Gives how many were
/// tight, and the ones that were not reached.
pub fn run_legs(navigator: &Navigator, dice: &mut Dice, count: usize) -> (usize, Vec<String>) {
    let (Navigator { terrain, links, .. }, mut legs) = (navigator, Vec::new());
    while legs.len() < count {
        let Some(from) = terrain.mover().stand(dice.spot(&terrain.mesh).at).map(|start| start.feet) else { continue };
        let reached = links.islands_from(terrain, from);
        let spots = terrain.mesh.scatter(|island| reached[island as usize], dice.below(1 << 30) as u32);
        let ends = spots.filter_map(|spot| terrain.stand_on(spot)).take((count / 25).max(10).min(count - legs.len()));
        legs.extend(ends.map(|to| (from, to.feet, run_leg(navigator, from, to.feet, |_| ()).unwrap())));
    }
    let missed = legs.iter().filter(|(.., leg)| leg.status != LegStatus::Reached);
    let told = missed.map(|(from, to, leg)| format!("{from} to {to}: {:?} at {:?}", leg.status, leg.closest));
    (legs.iter().filter(|(.., leg)| leg.tight).count(), told.collect())
}

#[test]
fn on_random_levels_no_planned_leg_fails() {
    let mut tight = 0;
    for seed in 0..sample(200) as u32 {
        let mut dice = Dice::new(seed);
        let ((boxes, _), body) = (playground(&mut dice, 4), Body { max_drop: 4.0, ..any_player(&mut dice) });
        let (taken, failed) = run_legs(&jumper(level_of(&boxes), body), &mut dice, 40);
        assert!(failed.is_empty(), "seed {seed}: {failed:#?}");
        tight += taken;
    }
    println!("random levels: {} legs, {tight} of them tight", 40 * sample(200));
    assert!(tight > 0);
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_no_planned_leg_fails() {
    let count = if sample(8) == 8 { 10_000 } else { 100 };
    let levels = real_levels().map(|(name, level, body)| {
        let (tight, failed) = run_legs(&jumper(level, body), &mut Dice::new(3), count);
        println!("{name}: {count} legs, {tight} of them tight; not reached: {failed:#?}");
        failed.len()
    });
    assert_eq!(levels.sum::<usize>(), 0);
}

#[test]
fn reach_a_click_and_a_verdict_agree() {
    let mut answers = [0, 0];
    for seed in 0..sample(80) as u32 {
        let mut dice = Dice::new(seed);
        let (boxes, start) = playground(&mut dice, 3);
        let scenario = |checkpoints| {
            let course = json!({ "start": start.to_array(), "checkpoints": checkpoints });
            json!({ "version": 1, "level": { "boxes": boxes }, "body": { "jumpSpeed": 2 * (seed % 5) }, "course": course })
        };
        let shown = simulate(&scenario(json!([])), &Files::new()).unwrap();
        for (tag, layer) in shown.draw_world(0).layers().filter(|(tag, _)| tag.starts_with("reach.")) {
            let corners = |face: &[f32]| {
                face.chunks(3).map(|at| DVec3::new(at[0].into(), at[1].into(), at[2].into())).collect::<Vec<_>>()
            };
            let wide =
                layer.triangles.chunks(9).map(corners).filter(|at| (at[1] - at[0]).cross(at[2] - at[0]).length() > 0.5);
            for middle in wide.step_by(5).take(6).map(|at| at.iter().sum::<DVec3>() / 3.0) {
                let Some((click, _)) =
                    shown.probe(0, (middle + DVec3::Y * 0.5).into(), (middle - DVec3::Y * 0.5).into())
                else {
                    continue;
                };
                let mut asked =
                    simulate(&scenario(json!([{ "at": click.at, "radius": 0.4, "stand": true }])), &Files::new())
                        .unwrap();
                asked.seek(u32::MAX);
                let is_in_reach = tag != "reach.out";
                assert_eq!(
                    [click.route.is_some(), asked.report().success],
                    [is_in_reach; 2],
                    "seed {seed} at {middle}"
                );
                answers[usize::from(is_in_reach)] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 0), "{answers:?}");
}

#[test]
fn a_post_has_a_perch_at_any_angle_and_place() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let half = dice.between(0.1, 0.4);
        let post = Placement::random(&mut dice).solids(&[block([-half, -1.0, -half], [half, 0.0, half])]);
        assert!(terrain(level_of(&post), Body::default()).mesh.perches().next().is_some(), "{post:?}");
    }
}
