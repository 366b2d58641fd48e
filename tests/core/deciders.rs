//! Behaviour trees, GOAP and state machines.

use crate::fights::{dummy, fight, fighter, fighters};
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::planner::{Operator, Outcome, Wish, plan};
use wayleap::internals::*;
use wayleap::{DecisionKind, NodeStatus, Simulation};

fn alone(decider: Value) -> Value {
    let settings = json!({ "decider": decider, "blackboard": { "mark": 0 } });
    fight(&[floor(6.0, 6.0)], 5.0, &[fighter([2.0, 0.0, 2.0], json!({}), settings)])
}

fn start(scenario: &Value) -> Simulation {
    simulate(scenario, &Files::new()).unwrap()
}

fn status_of(simulation: &Simulation, label: &str) -> NodeStatus {
    simulation.mind(0, 0).unwrap().nodes.into_iter().find(|node| node.label == label).unwrap().status
}

fn log(simulation: &Simulation) -> Vec<String> {
    let own = simulation.decisions(0, 0, u32::MAX).filter(|decision| decision.agent == 0);
    own.map(|decision| format!("{} {} ({})", decision.tick, decision.what, decision.why)).collect()
}

/// The root's status on the first ticks: `r`unning, `s`uccess or `f`ailure.
fn course_of(tree: Value, ticks: usize) -> String {
    let mut simulation = start(&alone(json!({ "tree": tree })));
    let letter = |_| {
        let status = simulation.mind(0, 0).unwrap().nodes[0].status;
        simulation.step(1);
        format!("{status:?}").to_lowercase().remove(0)
    };
    (0..ticks).map(letter).collect()
}

#[test]
fn each_kind_of_node_ends_when_and_as_its_definition_says() {
    let ticks = |count: f64| json!({ "do": format!("wait {}", count / 60.0) });
    let (no, unmarked) = (json!({ "if": "seesEnemy" }), json!({ "if": "mark == 0" }));
    let marking = json!({ "sequence": [ticks(1.0), { "do": "set mark 1" }, ticks(2.0)] });
    for (tree, expected) in [
        (json!({ "sequence": [ticks(1.0), ticks(2.0)] }), "rrrsrrrs"),
        (json!({ "sequence": [ticks(1.0), no] }), "rfrf"),
        (json!({ "selector": [no, ticks(2.0), no] }), "rrsrrs"),
        (json!({ "sequence": [unmarked, marking] }), "rrrsff"),
        (json!({ "reactiveSequence": [unmarked, marking] }), "rrffff"),
        (json!({ "selector": [{ "invert": unmarked }, marking] }), "rrrsss"),
        (json!({ "reactiveSelector": [{ "invert": unmarked }, marking] }), "rrssss"),
        (json!({ "parallel": [ticks(1.0), ticks(3.0)] }), "rrrsrrrs"),
        (json!({ "parallel": [{ "invert": ticks(1.0) }, ticks(3.0)] }), "rfrf"),
        // An interrupted wait starts from the beginning, or the second would win the next race.
        (json!({ "race": [ticks(2.0), { "invert": ticks(3.0) }] }), "rrsrrsrrs"),
        (json!({ "succeed": no }), "ss"),
        (json!({ "repeat": { "sequence": [unmarked, marking] } }), "rrrrff"),
        (json!({ "timeout": { "seconds": 2.0 / 60.0, "child": ticks(3.0) } }), "rrrfrrrf"),
        (json!({ "cooldown": { "seconds": 2.0 / 60.0, "child": ticks(1.0) } }), "rsffrsff"),
    ] {
        assert_eq!(course_of(tree.clone(), expected.len()), expected, "{tree}");
    }
}

#[test]
fn a_target_that_shows_for_one_tick_interrupts_the_patrol_and_rewinding_shows_it() {
    // The target runs 0.1 m a tick past a slit 5 cm wide, just behind the wall.
    let boxes = [
        floor(20.0, 12.0),
        block([10.0, 0.0, 0.0], [10.05, 3.0, 5.975]),
        block([10.0, 0.0, 6.025], [10.05, 3.0, 12.0]),
    ];
    let guard = json!({ "body": { "runSpeed": 1 }, "fighter": { "method": "walk", "patrol": { "nodes": { "points": [[1, 0, 6], [8, 0, 6]] } } } });
    let mut simulation = start(&fight(&boxes, 2.0, &[guard, dummy([10.5, 0.0, 2.0], "go-to 10.5 0 11")]));
    simulation.run_to_end();
    let interrupts: Vec<_> =
        simulation.decisions(0, 0, u32::MAX).filter(|one| one.kind == DecisionKind::Interrupt).cloned().collect();
    assert_eq!(
        interrupts.iter().map(|one| (one.tick, &*one.why)).collect::<Vec<_>>()[..1],
        [(40, "seesEnemy")],
        "{:?}",
        log(&simulation)
    );
    assert!(interrupts[0].what.ends_with("in place of shield, patrol"), "{interrupts:?}");
    for (tick, sight, patrol) in [
        (41, NodeStatus::Failure, NodeStatus::Running),
        (40, NodeStatus::Success, NodeStatus::Interrupted),
        (39, NodeStatus::Failure, NodeStatus::Running),
    ] {
        simulation.seek(tick);
        assert_eq!([status_of(&simulation, "seesEnemy"), status_of(&simulation, "patrol")], [sight, patrol]);
    }
}

#[test]
fn a_bot_with_a_melee_weapon_plans_to_go_to_its_target_and_strike() {
    let mut simulation = start(&serde_json::from_str(include_str!("../../scenes/goap.json")).unwrap());
    let plans = [0, 1].map(|pane| simulation.decisions(pane, 0, 0).next().unwrap().what.clone());
    assert_eq!(plans, ["Kill enemy: Go to target → Melee attack", "Kill enemy: Ranged attack"]);
    assert_eq!(
        [status_of(&simulation, "Go to target"), status_of(&simulation, "Melee attack")],
        [NodeStatus::Running, NodeStatus::Planned]
    );
    simulation.run_to_end();
    let [melee, gun] = [0, 1].map(|pane| simulation.report().panes[pane].fighter.clone().unwrap());
    assert!(melee.kills > 0 && melee.shots == 0 && gun.kills > 0 && gun.blows == 0);
}

#[test]
fn goap_plans_again_when_a_plan_breaks() {
    let actions = json!([
        { "name": "Short cut", "do": "wait 1", "with": ["set mark 1"], "needs": "not mark", "effects": "done" },
        { "name": "Long way", "do": "go-to 5 0 2", "effects": "done", "cost": 5 },
    ]);
    let mut simulation =
        start(&alone(json!({ "goap": { "goals": [{ "name": "Finish", "wants": "done" }], "actions": actions } })));
    simulation.step(10);
    assert_eq!(log(&simulation), ["0 Finish: Short cut ()", "1 Finish: Long way (Short cut needs not mark)"]);
}

/// The least cost of every state, by relaxing every move until nothing changes.
fn exhaustive_cost(operators: &[Operator], start: u64, goal: Wish) -> f64 {
    let holds = |wish: Wish, state: u64| state & wish.on == wish.on && state & wish.off == 0;
    let mut costs = [f64::INFINITY; 64];
    costs[start as usize] = 0.0;
    for state in (0..64).cycle().take(64 * 64) {
        for one in operators.iter().filter(|one| holds(one.needs, state)) {
            let next = ((state | one.effects.on) & !one.effects.off) as usize;
            costs[next] = costs[next].min(costs[state as usize] + one.cost);
        }
    }
    (0..64).filter(|&state| holds(goal, state)).map(|state| costs[state as usize]).fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn goaps_cost_equals_an_exhaustive_searchs(seed: u32, count in 1..14_usize, start in 0..64_u64) {
        let mut dice = Dice::new(seed);
        let mut wish = || {
            let (tested, on) = ((dice.below(64) & dice.below(64)) as u64, dice.below(64) as u64);
            (Wish { on: tested & on, off: tested & !on }, dice.below(6) as f64)
        };
        let operators: Vec<_> = (0..count).map(|_| (wish(), wish())).map(|((needs, cost), (effects, _))| Operator { needs, effects, cost }).collect();
        let (goal, usable) = (wish().0, operators.iter().copied().map(Some).collect::<Vec<_>>());
        let least = exhaustive_cost(&operators, start, goal);
        let Outcome::Plan { steps, cost } = plan(&usable, start, goal).outcome else {
            prop_assert!(least.is_infinite());
            return Ok(());
        };
        let steps = steps.into_iter().map(|step| operators[step]);
        let end = steps.clone().try_fold(start, |state, step| step.needs.is_met(state).then(|| step.effects.applied_to(state)));
        prop_assert!(end.is_some_and(|end| goal.is_met(end)));
        prop_assert_eq!([cost, steps.map(|step| step.cost).sum()], [least; 2]);
    }
}

#[test]
fn a_machine_moves_on_an_ending_a_time_and_a_condition() {
    let states = json!([
        { "name": "Go", "do": ["go-to 5.4 0 2"], "transitions": [{ "to": "Rest", "on": "failure" }, { "to": "Hit", "on": "success" }] },
        { "name": "Hit", "do": ["melee"], "transitions": [{ "to": "Rest", "on": "failure" }] },
        { "name": "Rest", "transitions": [{ "to": "Mark", "after": 1 }] },
        { "name": "Mark", "do": ["set mark 3"] },
        { "name": "End" },
    ]);
    let mut simulation =
        start(&alone(json!({ "machine": { "states": states, "always": [{ "to": "End", "if": "mark>=3" }] } })));
    simulation.run_to_end();
    let expected = [
        "0 Go (the first state)",
        "32 Go → Hit (done)",
        "33 Hit → Rest (failed: it has no melee weapon)",
        "93 Rest → Mark (after 1 s)",
        "94 Mark → End (mark >= 3)",
    ];
    assert_eq!(log(&simulation), expected);
}

#[test]
fn a_bot_takes_cover_where_it_cannot_be_shot_and_a_search_finds_it() {
    let boxes = [floor(24.0, 12.0), block([14.0, 0.0, 4.0], [15.0, 3.0, 8.0])];
    let hider = fighter(
        [12.0, 0.0, 9.0],
        json!({ "sequence": [{ "do": "take-cover" }, { "do": "wait" }] }),
        json!({ "facing": 180 }),
    );
    let hits = |action: &str| {
        let tree = json!({ "sequence": [{ "do": "wait 1.5" }, { "do": action }, { "succeed": { "do": "shoot" } }, { "do": "wait" }] });
        fighters(&fight(&boxes, 8.0, &[fighter([2.0, 0.0, 6.0], tree, json!({})), hider.clone()]))[0].hits
    };
    assert_eq!([hits("wait 0"), hits("search")], [0, 1]);
}

#[test]
fn a_bot_runs_its_course_and_chases_across_a_gap() {
    let boxes = [floor(6.0, 4.0), block([9.0, -1.0, 0.0], [15.0, 0.0, 4.0])];
    for action in ["run-course", "chase"] {
        let settings = json!({ "method": "generated", "melee": {}, "course": [{ "at": [12, 1, 2], "radius": 0.1 }] });
        let bot = fighter(
            [1.0, 0.0, 2.0],
            json!({ "sequence": [{ "do": action }, { "do": "melee" }, { "do": "wait" }] }),
            settings,
        );
        assert_eq!(fighters(&fight(&boxes, 4.0, &[bot, dummy([13.0, 0.0, 2.0], "wait")]))[0].blows, 1, "{action}");
    }
}

#[test]
fn a_faulty_decider_is_refused_by_its_path_and_cause() {
    let nested =
        |depth| json!({ "tree": (1..depth).fold(json!({ "do": "wait" }), |child, _| json!({ "sequence": [child] })) });
    let goap = |wants: &str, needs: &str| {
        let actions = json!([{ "name": "Open", "do": "wait", "needs": needs, "effects": "open" }, { "do": "wait", "needs": "open", "effects": "key" }]);
        json!({ "goap": { "goals": [{ "name": "Escape", "wants": wants }], "actions": actions } })
    };
    assert!(simulate(&alone(nested(32)), &Files::new()).is_ok());
    for (decider, words) in [
        (nested(33), "decider.tree: is nested more deeply than the limit of 32 nodes."),
        (nested(55), "A behaviour tree may be 32 nodes deep."),
        (nested(90), "A behaviour tree may be 32 nodes deep."),
        (
            json!({ "tree": { "selector": [{ "do": "wait" }, { "invert": { "do": "dance" } }] } }),
            "tree.selector[1].invert.do: there is no action \"dance\". There are: patrol, go-to,",
        ),
        (json!({ "tree": { "do": "go-to 1 2" } }), "\"go-to 1 2\" is not of the form \"go-to X Y Z\"."),
        (json!({ "tree": { "do": "set health 5" } }), "health is a sense, which cannot be set."),
        (json!({ "tree": { "if": "seesEnemi" } }), "tree.if: there is no sense or blackboard key \"seesEnemi\"."),
        (json!({ "tree": { "if": "hasGun or hasMelee" } }), "is not a condition. Join tests by \"and\""),
        (json!({ "tree": { "parallel": [] } }), "tree.parallel: needs at least one child."),
        (
            json!({ "machine": { "states": [{ "name": "A", "transitions": [{ "to": "B" }] }] } }),
            "states[0].transitions[0].to: there is no state \"B\". There are: A.",
        ),
        (goap("outside", ""), "goals[0].wants: no plan can meet \"Escape\": no action has outside among its effects."),
        (goap("hasMelee", ""), "no plan can meet \"Escape\": no action has hasMelee among its effects."),
        (goap("open", "key"), "no plan can meet \"Escape\": Open needs key."),
    ] {
        let message = refusal(&alone(decider), &Files::new());
        assert!(message.contains(words), "{message}");
    }
    let problems = run(&alone(goap("open", "hasMelee"))).first.problems;
    assert_eq!(problems[0].path, "agents[0].fighter.decider.goap.goals[0]");
    assert_eq!(problems[0].message, "No plan has met the goal \"Escape\": Open needs hasMelee.");
}

#[test]
fn a_long_name_is_cut_short_in_the_log() {
    let simulation = start(&alone(json!({ "machine": { "states": [{ "name": "é".repeat(5_000) }] } })));
    assert_eq!(simulation.decisions(0, 0, 0).next().unwrap().what, "é".repeat(400));
}
