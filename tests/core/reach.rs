//! The planner against the explorer, which knows no navmesh. `--nocapture` prints the figures.

use crate::corpus::real_levels;
use crate::playgrounds::playground;
use crate::support::*;
use wayleap::LegStatus;
use wayleap::internals::*;

/// A player is held to no `maxDrop`.
fn player(body: Body) -> Body {
    Body { max_drop: 10_000.0, ..body }
}

#[derive(Default, Debug)]
struct Coverage {
    places: usize,
    routed: usize,
    /// The same, of those that are not on the island of the start.
    elsewhere: usize,
    routed_elsewhere: usize,
    /// Of the routed places, those that the links with margins do not lead to.
    tight: usize,
}

impl Coverage {
    /// Asks for a route to every place where the explorer stands, and gives those that have none.
    fn add(&mut self, navigator: &Navigator, start: Motion, seed: u32, ticks: u64) -> Vec<DVec3> {
        let Navigator { terrain, links, .. } = navigator;
        let mut explorer = Explorer::new(terrain.mover(), start, seed);
        explorer.explore(ticks);
        let home = terrain.island(terrain.sure_footing(start.feet).unwrap());
        let (usual, reached) = (links.islands.reached_from(home), links.islands_from(terrain, start.feet));
        let mut missed = Vec::new();
        for feet in explorer.stands.iter().map(|stand| stand.motion.feet) {
            let island = terrain.sure_footing(feet).map(|spot| terrain.island(spot));
            let target = Target::Sphere { sphere: Sphere::floor_at(feet, terrain.body.radius), then: None };
            let is_routed = island
                .map_or_else(|| target.route(navigator, &start, &[]).is_some(), |island| reached[island as usize]);
            self.places += 1;
            self.routed += usize::from(is_routed);
            self.elsewhere += usize::from(island != Some(home));
            self.routed_elsewhere += usize::from(island != Some(home) && is_routed);
            self.tight += usize::from(is_routed && island.is_none_or(|island| !usual[island as usize]));
            missed.extend((!is_routed).then_some(feet));
            if !is_routed && missed.len() < 3 && std::env::var_os("WHY").is_some() {
                let index = explorer.stands.iter().position(|stand| stand.motion.feet == feet).unwrap();
                let states = terrain.mover().replay(start, explorer.witness(index as u32).into_iter());
                let ok = |state: &Motion| {
                    Target::Sphere { sphere: Sphere::floor_at(state.feet, terrain.body.radius), then: None }
                        .route(navigator, &start, &[])
                        .is_some()
                };
                if missed.len() <= 1
                    || missed[..missed.len() - 1].iter().all(|other| other.distance(feet) > 4.0 * terrain.body.radius)
                        && missed.len() < 30
                {
                    let last = states.iter().rposition(|state| state.grounded && ok(state)).unwrap();
                    let Some(next) = states[last + 1..].iter().position(|state| state.grounded).map(|at| at + last + 1) else { println!("  own place is ok"); continue };
                    let way = states[next].feet - states[last].feet;
                    let hits = (last + 2..next)
                        .filter(|&at| {
                            (states[at].velocity.y - states[at - 1].velocity.y + terrain.body.gravity / 60.0).abs()
                                > 1e-6
                        })
                        .count();
                    println!(
                        "  {:.2} (floor {}) -> {:.2} (floor {}) across {:.2} rise {:.2} ticks {} v0 {:.1}/{:.1} deflected {hits}",
                        states[last].feet,
                        terrain.sure_footing(states[last].feet).is_some(),
                        states[next].feet,
                        terrain.sure_footing(states[next].feet).is_some(),
                        way.xz().length(),
                        way.y,
                        next - last,
                        states[last + 1].velocity.xz().length(),
                        states[last + 1].velocity.y
                    );
                }
            }
        }
        missed
    }

    #[track_caller]
    fn assert_nearly_whole(&self) {
        assert!(self.tight > 0 && self.elsewhere > self.tight, "{self:?} tests nothing");
        assert!(self.routed as f64 >= 0.999 * self.places as f64, "{self:?}");
        assert!(self.routed_elsewhere as f64 >= 0.998 * self.elsewhere as f64, "{self:?}");
    }
}

pub fn any_player(dice: &mut Dice) -> Body {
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
        let replayed = terrain.mover().replay(start, explorer.witness(last as u32).into_iter());
        assert_eq!(replayed.last(), Some(&explorer.stands[last].motion));
    }
}

#[test]
fn on_random_levels_the_planner_gets_wherever_the_explorer_stands() {
    let mut coverage = Coverage::default();
    for seed in 0..sample(200) as u32 {
        let mut dice = Dice::new(seed);
        let ((boxes, start), body) = (playground(&mut dice, 4), any_player(&mut dice));
        let navigator = jumper(level_of(&boxes), body);
        let Some(start) = navigator.terrain.mover().stand(start) else { continue };
        let missed = coverage.add(&navigator, start, seed, 400_000);
        if let Some(first) = missed.first() {
            println!(
                "seed {seed}: {} places missed, from {first:.2}; air {} accel {}",
                missed.len(),
                body.air_control,
                body.acceleration
            );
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
        let missed = coverage.add(&navigator, on_largest_floor(&navigator), 1, sample(16_000_000) as u64);
        println!("{name}: {coverage:?} {:.2?}", &missed[..missed.len().min(3)]);
        coverages.push(coverage);
    }
    assert!(coverages.iter().all(|coverage| coverage.routed as f64 >= 0.999 * coverage.places as f64));
    assert!(coverages.iter().map(|coverage| coverage.tight).sum::<usize>() > 0);
}

/// Of the floors that are under no open sky, if there are any: a roof is often the largest.
fn on_largest_floor(Navigator { terrain, links, .. }: &Navigator) -> Motion {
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
fn run_legs(navigator: &Navigator, dice: &mut Dice, count: usize) -> (usize, Vec<String>) {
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
    let mut all = Vec::new();
    for seed in 0..sample(200) as u32 {
        let mut dice = Dice::new(seed);
        let ((boxes, _), body) = (playground(&mut dice, 4), Body { max_drop: 4.0, ..any_player(&mut dice) });
        let (taken, failed) = run_legs(&jumper(level_of(&boxes), body), &mut dice, 40);
        all.extend(failed.iter().take(2).map(|one| format!("seed {seed} accel {}: {one}", body.acceleration)));
        tight += taken;
    }
    assert!(all.is_empty(), "{all:#?}");
    assert!(tight > 0);
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_no_planned_leg_fails() {
    let mut failures = 0;
    for (name, level, body) in real_levels() {
        let clock = std::time::Instant::now();
        let (tight, failed) = run_legs(&jumper(level, body), &mut Dice::new(3), sample(10_000));
        println!(
            "{name}: {} of {} legs failed, {tight} tight {:#?} {:?}",
            failed.len(),
            sample(10_000),
            &failed[..failed.len().min(8)],
            clock.elapsed()
        );
        failures += failed.len();
    }
    assert_eq!(failures, 0);
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn timing() {
    for (name, level, body) in real_levels() {
        let clock = cpu();
        let terrain = terrain(level, body);
        let baked = cpu() - clock;
        let navigator = with_links(terrain, Method::Generated, 0.0);
        let linked = cpu() - clock;
        let start = on_largest_floor(&navigator);
        let clock = cpu();
        let survey = at_once(Survey::new(&navigator.terrain, &navigator.links, start.feet, &Meter::unread()));
        let areas = navigator.terrain.mesh.island_areas();
        println!(
            "start {:.2} out {:.2?}",
            start.feet,
            (0..areas.len())
                .filter(|&i| survey.reach[i] == Reach::Out)
                .take(7)
                .map(|i| (areas[i], navigator.terrain.mesh.scatter(|o| o == i as u32, 1).next().unwrap().at.to_array()))
                .collect::<Vec<_>>()
        );
        println!(
            "{name}: bake {baked:.3} links {linked:.3} survey {:.3}; {} perches, {} islands, {} -> {} crossings",
            cpu() - clock,
            navigator.terrain.mesh.perches().count(),
            navigator.terrain.mesh.island_count,
            navigator.links.crossings.len(),
            survey.links.crossings.len()
        );
    }
}
fn cpu() -> f64 {
    std::fs::read_to_string("/proc/thread-self/schedstat").unwrap().split(' ').next().unwrap().parse::<f64>().unwrap()
        / 1e9
}
