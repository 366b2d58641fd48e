use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;

const EAST: Input = Input::toward(DVec2::X);

/// The start, and the state after each tick.
fn drive(level: &Level, body: Body, start: [f64; 3], inputs: impl IntoIterator<Item = Input>) -> Vec<Motion> {
    let mover = Mover::new(level, &body);
    let mut states = vec![mover.stand(start.into()).unwrap()];
    inputs.into_iter().for_each(|input| states.push(mover.step(states[states.len() - 1], input)));
    states
}

fn run_east(level: &Level, body: Body, ticks: usize) -> Vec<Motion> {
    drive(level, body, [1.0, 0.0, 2.0], vec![EAST; ticks])
}

fn jump_east(level: &Level, body: Body) -> Vec<Motion> {
    let mut states = drive(level, body, [1.0, 0.0, 2.0], [EAST.pressing(Move::Jump)].into_iter().chain([EAST; 200]));
    states.truncate(2 + states[1..].iter().position(|state| state.grounded).unwrap());
    states
}

fn with_step(height: f64) -> Level {
    level_of(&[floor(40.0, 4.0), block([4.0, 0.0, 0.0], [40.0, height, 4.0])])
}

fn with_ramp(degrees: f64) -> Level {
    let ramp = block([3.0, 0.0, 0.0], [13.0, 10.0 * degrees.to_radians().tan(), 4.0]);
    level(json!({ "boxes": [floor(40.0, 4.0)], "ramps": [ramp] }), &Files::new())
}

#[test]
fn a_level_jump_carries_run_speed_times_flight_time() {
    let flight = jump_east(&level_of(&[floor(40.0, 4.0)]), Body::default());
    assert_near(flight.last().unwrap().feet.x - 1.0, 6.0 * 2.0 * 8.0 / 20.0, 0.11);
}

#[test]
fn a_jump_peaks_at_speed_squared_over_twice_gravity() {
    let flight = jump_east(&level_of(&[floor(40.0, 4.0)]), Body { jump_speed: 9.0, gravity: 15.0, ..Body::default() });
    assert_near(flight.iter().map(|state| state.feet.y).fold(0.0, f64::max), 81.0 / 30.0, 1e-3);
}

#[test]
fn air_control_adds_half_a_t_squared() {
    let flight = jump_east(&level_of(&[floor(40.0, 4.0)]), Body { air_control: 5.0, ..Body::default() });
    assert_near(flight.last().unwrap().feet.x - 1.0, 4.8 + 0.5 * 5.0 * 0.8 * 0.8, 0.2);
}

#[test]
fn a_ceiling_ends_a_rise_and_leaves_the_run() {
    let flight = jump_east(&level_of(&[floor(40.0, 4.0), block([0.0, 2.3, 0.0], [40.0, 3.0, 4.0])]), Body::default());
    assert!(flight.iter().all(|state| state.feet.y <= 0.5));
    // Up to 0.5 m at 8 m/s, then a fall from rest.
    let time = (8.0 - (64.0_f64 - 20.0).sqrt()) / 20.0 + (2.0 * 0.5 / 20.0_f64).sqrt();
    assert_near(flight.last().unwrap().feet.x - 1.0, 6.0 * time, 0.2);
}

#[test]
fn steps_are_climbed_up_to_the_step_height_and_no_higher() {
    for (radius, step_height, run_speed) in
        [(0.4, 0.4, 6.0), (0.4, 0.2, 6.0), (0.25, 0.6, 2.0), (0.6, 0.9, 6.0), (0.8, 0.3, 30.0)]
    {
        let body = Body { radius, step_height, run_speed, ..Body::default() };
        let ticks = (6.0 / run_speed * 60.0) as usize;
        let over = run_east(&with_step(step_height), body, ticks);
        assert!(over.iter().all(|state| state.grounded), "{body:?}");
        assert!(over[ticks].feet.abs_diff_eq(DVec3::new(7.0, step_height, 2.0), 1e-3), "{body:?}");
        assert!(run_east(&with_step(step_height + 0.03), body, ticks)[ticks].feet.x < 4.0, "{body:?}");
    }
}

#[test]
fn a_step_down_is_walked_and_a_ledge_is_fallen_from() {
    let leave =
        |height: f64| drive(&with_step(height), Body::default(), [6.0, height, 2.0], [Input::toward(-DVec2::X); 55]);
    assert!(leave(0.4).iter().all(|state| state.grounded));
    let fall = leave(1.5);
    assert!(fall.iter().any(|state| !state.grounded));
    assert!(fall[55].grounded && fall[55].feet.y.abs() < 1e-3);
}

#[test]
fn slopes_are_run_at_full_horizontal_speed_up_to_the_limit() {
    for step_height in [0.0, 0.4] {
        let body = Body { step_height, ..Body::default() };
        let up = run_east(&with_ramp(45.0), body, 90);
        assert!(up.iter().all(|state| state.grounded));
        assert_near(up[90].feet.x, 10.0, 1e-6);
        let down = drive(&with_ramp(45.0), body, [10.0, 7.0, 2.0], [Input::toward(-DVec2::X); 90]);
        assert!(down.iter().all(|state| state.grounded));
        assert!(run_east(&with_ramp(50.0), body, 90)[90].feet.y < 0.01);
    }
}

#[test]
fn a_wall_takes_only_the_part_of_the_run_that_points_into_it() {
    let room = level_of(&[floor(40.0, 4.0), block([0.0, 0.0, 2.4], [40.0, 3.0, 4.0])]);
    let steer = DVec2::from_angle(30_f64.to_radians());
    let end = drive(&room, Body::default(), [1.0, 0.0, 2.0], [Input::toward(steer); 60])[60].feet;
    assert!(end.abs_diff_eq(DVec3::new(1.0 + 6.0 * steer.x, 0.0, 2.0), 1e-3), "{end}");
}

#[test]
fn no_speed_tunnels_through_a_thin_wall() {
    let room = level_of(&[floor(40.0, 4.0), block([9.0, 0.0, 0.0], [9.001, 9.0, 4.0])]);
    let body = Body { run_speed: 200.0, ..Body::default() };
    assert!(run_east(&room, body, 30).iter().chain(&jump_east(&room, body)).all(|state| state.feet.x < 8.61));
}

fn clutter(dice: &mut Dice) -> Vec<Value> {
    let one = |dice: &mut Dice| {
        let min = DVec3::new(dice.between(-8.0, 8.0), dice.between(-1.0, 2.5), dice.between(-8.0, 8.0));
        let size = DVec3::new(dice.between(0.1, 4.0), dice.between(0.1, 1.5), dice.between(0.1, 4.0));
        json!({ "min": min.to_array(), "max": (min + size).to_array(), "yaw": dice.between(0.0, 90.0) })
    };
    (0..30).map(|_| one(dice)).chain([block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])]).collect()
}

/// A trial takes short cuts on the open floor and in the open air. Gives the ticks that were on the ground.
fn assert_a_trial_is_the_mover(mover: Mover, mut motion: Motion, dice: &mut Dice) -> usize {
    let (mut steer, mut trial, mut grounded) = (DVec2::X, Trial::new(mover, motion), 0);
    for tick in 0..300 {
        // Along an axis or a diagonal, it keeps to the seams between faces.
        let ways = [dice.direction() * dice.between(0.1, 1.5), dice.direction().round()];
        steer = if tick % 25 == 0 { ways[dice.below(2)] } else { steer };
        let input = jumping_if(dice.below(100) == 0, steer);
        motion = mover.step(motion, input);
        trial.step(input);
        assert_eq!(trial.motion, motion);
        grounded += usize::from(motion.grounded);
    }
    grounded
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_a_trial_has_the_movers_own_states() {
    for (name, level, body) in crate::corpus::real_levels() {
        let (terrain, mut dice) = (terrain(level, body), Dice::new(1));
        let starts: Vec<_> = (0..200).filter_map(|_| terrain.stand_on(dice.spot(&terrain.mesh))).collect();
        let grounded = starts.into_iter().map(|start| assert_a_trial_is_the_mover(terrain.mover(), start, &mut dice));
        assert!(grounded.sum::<usize>() > 2_000, "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_contact_adds_height_that_the_speed_at_take_off_could_not(seed: u32, air_control in 0.0..1000.0) {
        let mut dice = Dice::new(seed);
        let body = Body { radius: 0.5, height: 2.0, run_speed: 5.0, jump_speed: 4.5, gravity: 9.8, air_control, max_air_speed: 5.0, ..Body::default() };
        let ramps = clutter(&mut dice)[..12].iter().map(|solid| crate::links::with(solid.clone(), "max", json!((vector(&solid["max"]) + DVec3::Y * 4.0).to_array()))).collect::<Vec<_>>();
        let level = level(json!({ "boxes": clutter(&mut dice), "ramps": ramps }), &Files::new());
        let mover = Mover::new(&level, &body);
        let (mut motion, mut steer, mut ceiling) = (mover.stand(DVec3::new(-14.0, 0.0, 0.0)).unwrap(), DVec2::X, 0.0);
        for tick in 0..1500 {
            if tick % 50 == 0 {
                steer = (dice.direction() * 6.0 - motion.feet.xz()).normalize();
            }
            // Half the jumps are from a standstill, so that all their speed across comes from the air control.
            let jump = motion.grounded && dice.below(10) == 0;
            let input = jumping_if(jump, steer * if jump { dice.below(2) as f64 } else { 1.0 });
            let (before, across) = (motion, input.steer.length() * body.run_speed);
            motion = mover.step(before, input);
            if before.grounded {
                let up = if jump { body.jump_speed } else { 0.0 };
                ceiling = before.feet.y.max(if jump { f64::MIN } else { motion.feet.y }) + (up * up + across * across) / (2.0 * body.gravity);
            }
            prop_assert!(motion.grounded || motion.feet.y <= ceiling + 0.02, "{motion:?} is over {ceiling}");
        }
    }

    #[test]
    fn pushing_at_a_lip_does_not_get_a_body_over_it(seed: u32, lip in 1.5..2.6) {
        let body = Body { radius: 0.5, height: 2.0, run_speed: 5.0, jump_speed: 4.5, gravity: 9.8, air_control: 600.0, max_air_speed: 5.0, ..Body::default() };
        let (dice, level) = (&mut Dice::new(seed), level_of(&[floor(40.0, 400.0), block([4.0, 0.0, 0.0], [40.0, lip, 400.0])]));
        let push = Input::toward(DVec2::from_angle(dice.between(0.0, 1.2)));
        let states = drive(&level, body, [dice.between(0.5, 3.4), 0.0, 2.0], [push.pressing(Move::Jump)].into_iter().chain([push; 200]));
        prop_assert!(states.iter().all(|state| state.feet.y < 4.5 * 4.5 / 19.6 + 0.08));
    }

    #[test]
    fn among_ramps_and_kerbs_a_trial_has_the_movers_own_states(seed: u32, step_height in 0.0..2.5, run_speed in 1.0..20.0) {
        let mut dice = Dice::new(seed);
        let ramps: Vec<_> = clutter(&mut dice).into_iter().take(12).collect();
        let level = level(json!({ "boxes": clutter(&mut dice)[20..], "ramps": ramps }), &wayleap::Files::new());
        let body = Body { step_height, run_speed, max_slope: dice.between(5.0, 80.0), ..Body::default() };
        let mover = Mover::new(&level, &body);
        for start in (0..6).filter_map(|_| mover.stand(plan::lift(dice.direction() * 6.0, 0.0))).collect::<Vec<_>>() {
            assert_a_trial_is_the_mover(mover, start, &mut dice);
        }
    }

    #[test]
    fn random_inputs_never_put_the_body_in_a_box_or_ground_it_on_nothing(seed: u32) {
        let mut dice = Dice::new(seed);
        let (boxes, body) = (clutter(&mut dice), Body { air_control: 4.0, ..Body::default() });
        let level = level_of(&boxes);
        let mover = Mover::new(&level, &body);
        let mut motion = mover.stand(DVec3::new(-14.0, 0.0, 0.0)).unwrap();
        let (mut steer, mut trial) = (DVec2::X, Trial::new(mover, motion));
        for tick in 0..900 {
            if tick % 40 == 0 {
                steer = (dice.direction() * 6.0 - motion.feet.xz()).normalize();
            }
            let before = motion;
            let input = jumping_if(dice.below(50) == 0, steer);
            motion = mover.step(before, input);
            trial.step(input);
            prop_assert_eq!(trial.motion, motion);
            let room = least_clearance(motion.feet, &body, &boxes);
            prop_assert!(room > -1e-5 && (!motion.grounded || room < 0.01), "{room} at {motion:?}");
            let walked = before.grounded && motion.grounded;
            prop_assert!(!walked || motion.feet.xz().distance(before.feet.xz()) < 0.103);
        }
    }
}
