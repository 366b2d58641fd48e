//! The learned decider, its training, what is shown of it, and its environment.

use crate::fights::{dummy, fight, fighter, fighters};
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::{Appraisal, AppraisalOptions, ContenderKind, Environment, EnvironmentOptions, Files, NodeStatus};
use wayleap::{FightPlan, FightSweep, Generation, Scenario, Tactics, Training};

const SCENE: &str = include_str!("../../scenes/learner.json");

fn learner(learned: Value) -> Value {
    fighter([2.0, 0.0, 4.0], json!({}), json!({ "decider": { "learned": learned } }))
}

fn against(enemy: Value, learned: Value) -> Value {
    fight(&[floor(20.0, 8.0)], 10.0, &[learner(learned), enemy])
}

/// It has the usual tree.
fn rival() -> Value {
    json!({ "fighter": { "start": [15, 0, 4], "facing": 180, "method": "walk", "aim": { "difficulty": 0.5 } } })
}

fn target() -> Value {
    dummy([12.0, 0.0, 4.0], "wait")
}

fn checked(scenario: &Value) -> Scenario {
    Scenario::from_json(&scenario.to_string()).unwrap()
}

fn trained(scenario: &Value, seed: u32) -> (Value, Vec<Generation>) {
    let mut training = Training::new(&checked(scenario), &Files::new(), seed).unwrap();
    let curve = std::iter::from_fn(|| training.advance().unwrap()).collect();
    (serde_json::from_str(&training.scenario().unwrap().to_json()).unwrap(), curve)
}

fn tactics(scenario: &Value, seeds: u32) -> Tactics {
    let mut options = AppraisalOptions::default();
    options.seeds = seeds;
    Appraisal::new(&checked(scenario), &Files::new(), &options).unwrap().finish().unwrap().0
}

fn environment(scenario: &Value) -> Environment {
    Environment::new(&checked(scenario), &Files::new(), &EnvironmentOptions::default()).unwrap()
}

/// It shoots while it has a bullet, and otherwise reloads.
fn gunner() -> Value {
    let weights = json!([{ "wait": [0, 0], "shoot": [5, 0], "reload": [-1, 9] }]);
    let policy = json!({ "generation": 1, "conditions": ["not hasAmmo"], "weights": weights });
    json!({ "actions": [["wait", "shoot", "reload"]], "bout": 10, "policy": policy })
}

/// The learner's kills, out of both fighters', by plain runs of the scenario.
fn share_of_kills(scenario: &Scenario, seeds: u32) -> f64 {
    let (mut sweep, mut kills) = (FightSweep::new(scenario, &Files::new(), FightPlan::default()).unwrap(), [0.0; 2]);
    for sample in (0..seeds).flat_map(|seed| sweep.samples(seed).unwrap()) {
        kills[sample.agent] += f64::from(sample.report.kills);
    }
    kills[0] / (kills[0] + kills[1])
}

#[test]
fn a_policy_fights_as_the_tree_with_the_same_rule_does() {
    let tree = json!({ "reactiveSelector": [
        { "reactiveSequence": [{ "if": "not hasAmmo" }, { "do": "reload" }] },
        { "do": "shoot" }
    ] });
    let written = fight(&[floor(20.0, 8.0)], 10.0, &[fighter([2.0, 0.0, 4.0], tree, json!({})), target()]);
    let [by_policy, by_tree] = [against(target(), gunner()), written].map(|it| fighters(&it).remove(0));
    // Fifteen shots 0.35 s apart, 1.5 s to reload, and then as many as fit.
    assert_eq!((by_policy.shots, by_policy.hits), (by_tree.shots, by_tree.hits));
    assert_near(by_policy.shots.into(), 15.0 + (10.0 - 14.0 * 0.35 - 1.5) / 0.35, 1.0);
}

#[test]
fn the_debugger_gives_each_preference_and_the_log_what_changed_it() {
    let mut simulation = simulate(&against(target(), gunner()), &Files::new()).unwrap();
    let mut shown = |tick: u32| {
        simulation.seek(tick);
        let group = simulation.mind(0, 0).unwrap().preferences.remove(0);
        let chosen = group.iter().position(|one| one.status != NodeStatus::Idle).unwrap();
        (group.iter().map(|one| one.score).collect::<Vec<_>>(), chosen)
    };
    assert_eq!([shown(330), shown(60)], [(vec![0, 5, 8], 2), (vec![0, 5, -1], 1)]);
    let log = simulation.decisions(0, 1, 330).map(|decision| format!("{} ({})", decision.what, decision.why));
    assert_eq!(log.collect::<Vec<_>>(), ["reload, in place of shoot (not hasAmmo)"]);
}

#[test]
fn a_policy_that_does_not_fit_is_refused_by_its_path() {
    for (place, value, expected) in [
        ("/actions/0", json!(["wait", "shoot"]), "policy.weights[0].reload: is not among this fighter's actions"),
        ("/actions/0", json!(["wait", "shoot", "reload", "aim"]), "policy.weights[0]: has no weights for"),
        ("/actions", json!([["wait"], ["aim"]]), "policy.weights: is for 1 groups of actions, but this fighter has 2"),
        ("/actions/0/1", json!("wait"), "actions[0][1]: is in this group twice"),
        ("/actions/0/1", json!("dance"), "actions[0][1]: there is no action \"dance\""),
        ("/policy/weights/0/shoot", json!([1]), "policy.weights[0].shoot: needs 2 weights"),
        ("/policy/weights/0/shoot/1", json!(2_000_000), "policy.weights[0].shoot[1]: "),
        ("/policy/weights/0/shoot/1", json!(0.5), "policy.weights[0].shoot[1]: "),
        ("/policy/conditions/0", json!("seesGhost"), "policy.conditions[0]: there is no sense"),
        ("/bout", json!(0), "bout: "),
    ] {
        let mut learned = gunner();
        *learned.pointer_mut(place).unwrap() = value;
        let message = refusal(&against(target(), learned), &Files::new());
        assert!(message.starts_with(&format!("agents[0].fighter.decider.learned.{expected}")), "{message}");
    }
    let mut disarmed: Value = serde_json::from_str(SCENE).unwrap();
    disarmed["agents"][0]["fighter"]["weapon"] = "none".into();
    assert!(refusal(&disarmed, &Files::new()).contains("policy.weights[0].reload: is not among"));
}

#[test]
fn training_that_could_teach_nothing_is_refused() {
    let nothing = json!({ "rewards": { "kills": 0, "deaths": 0, "damage": 0 } });
    let mut finished = gunner();
    finished["generations"] = 1.into();
    for (scenario, expected) in [
        (fight(&[floor(20.0, 8.0)], 5.0, &[rival()]), "has no learner"),
        (fight(&[floor(20.0, 8.0)], 5.0, &[learner(json!({}))]), "has no enemy"),
        (against(rival(), nothing), "are all 0"),
        (against(rival(), finished), "has had its 1 generations"),
    ] {
        let message = Training::new(&checked(&scenario), &Files::new(), 0).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn training_is_the_same_whoever_fights_each_bout_and_wherever_it_is_saved() {
    let lesson =
        |generations: u32| json!({ "generations": generations, "bout": 3, "opponents": ["scenario", "earlier"] });
    let scenario = against(rival(), lesson(12));
    let (whole, _) = trained(&scenario, 7);
    assert_eq!(whole["agents"][0]["fighter"]["decider"]["learned"]["policy"]["earlier"].as_array().unwrap().len(), 1);
    assert_ne!(whole, trained(&scenario, 8).0);

    let mut copies = [0, 1, 2].map(|_| Training::new(&checked(&scenario), &Files::new(), 7).unwrap());
    for _ in 0..11 {
        let backward = (0..copies[0].bouts()).rev().map(|bout| copies[bout % 3].fight(bout).unwrap());
        let results: Vec<_> = backward.collect::<Vec<_>>().into_iter().rev().collect();
        copies.iter_mut().for_each(|copy| drop(copy.learn(&results).unwrap()));
    }
    let saved = Scenario::from_link(&copies[2].scenario().unwrap().to_link("")).unwrap();
    assert_eq!(trained(&serde_json::from_str(&saved.to_json()).unwrap(), 7).0, whole);
}

#[test]
fn every_learner_of_every_pane_is_trained() {
    let lesson = json!({ "generations": 2, "bout": 2 });
    let mut scenario = against(rival(), lesson.clone());
    scenario["agents"][1]["fighter"]["decider"] = json!({ "learned": lesson });
    scenario["panes"] = json!([{ "name": "One" }, { "name": "Two", "patch": { "body": { "runSpeed": 3 } } }]);
    let (after, curve) = trained(&scenario, 1);
    assert_eq!((curve.len(), curve.last().unwrap().progress), (4 * 3, 1.0));
    for (pane, agent) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let fighter = &after["panes"][pane]["patch"]["agents"][agent]["fighter"];
        assert_eq!(fighter["decider"]["learned"]["policy"]["generation"], 2);
    }
}

#[test]
fn it_learns_what_it_is_rewarded_for() {
    let outcome = |rewards: Value| {
        // The enemy stands and stares, and a pillar would hide the learner from it.
        let mut scenario = against(target(), json!({ "generations": 12, "bout": 6, "rewards": rewards }));
        scenario["level"]["boxes"] = json!([floor(20.0, 8.0), block([4.0, 0.0, 0.0], [5.0, 3.0, 2.5])]);
        let mut simulation = simulate(&trained(&scenario, 3).0, &Files::new()).unwrap();
        simulation.seek(300);
        let is_seen = simulation.mind(0, 1).unwrap().blackboard[0].value == Some(1.0);
        (simulation.report().first.agents[0].fighter.clone().unwrap().hits, is_seen)
    };
    // A handgun fires 15 times in 5 s, and the last may still be in the air.
    let (hits, _) = outcome(json!({ "damage": 1 }));
    assert!(hits >= 13, "{hits}");
    assert_eq!(outcome(json!({ "damage": -1, "unseen": 1 })), (0, false));
}

#[test]
fn an_opponent_takes_the_place_of_the_enemy_s_decider() {
    let deaths = |opponents: Value| {
        let mut arena = environment(&against(target(), json!({ "bout": 5, "opponents": opponents })));
        arena.reset(Some(0)).unwrap();
        std::iter::from_fn(|| arena.step(&[0, 0, 0]).ok()).last().unwrap().info.deaths
    };
    assert_eq!([deaths(json!(["scenario"])), deaths(json!([{ "decider": { "tree": { "do": "shoot" } } }]))], [0, 1]);
}

#[test]
fn a_few_generations_beat_the_arena_s_bot() {
    let mut scenario: Value = serde_json::from_str(SCENE).unwrap();
    let arena: Value = serde_json::from_str(include_str!("../../scenes/arena.json")).unwrap();
    assert_eq!(scenario["agents"][1], arena["agents"][0]);
    assert!(share_of_kills(&checked(&scenario), 10) > 0.65);
    scenario["agents"][0]["fighter"]["decider"] = json!({ "learned": { "generations": 8 } });
    assert_eq!(share_of_kills(&checked(&scenario), 3), 0.0);
    assert!(share_of_kills(&checked(&trained(&scenario, 5).0), 10) > 0.65);
}

#[test]
fn a_policy_of_one_rule_distils_into_that_rule_and_keeps_its_strength() {
    let scenario = against(target(), gunner());
    let found = tactics(&scenario, 2);
    let rules: Vec<_> = found.rules.concat().into_iter().map(|rule| (rule.condition, rule.action)).collect();
    assert_eq!(rules, [(Some("not hasAmmo".into()), "reload".into()), (None, "shoot".into())]);
    assert_eq!(found.kept, Some(1.0));

    // Its rows are those of plain runs: of the policy, and of the tree as a decider.
    let mut copied = scenario.clone();
    copied["agents"][0]["fighter"]["decider"] = json!({ "tree": found.tree });
    for (kind, plain) in [(ContenderKind::Learned, scenario), (ContenderKind::Tree, copied)] {
        let row = found.contenders.iter().find(|row| row.kind == kind).unwrap();
        assert_near(row.reward.mean, 0.25 * 15.0 * f64::from(fighters(&plain)[0].hits) / 100.0, 1e-9);
    }
    let share = |action: &str| found.habits[0].actions.iter().find(|used| used.action == action).unwrap().share;
    assert_near(share("reload"), 1.5 / 10.0, 0.005);
    assert_near(share("shoot"), 8.5 / 10.0, 0.005);
    assert_eq!(found.habits[1].actions, []);
}

#[test]
fn the_environment_pays_by_the_minute_and_ends_with_the_bout() {
    let rewards = json!({ "survival": 6, "unseen": 60 });
    let turned_away = fighter([12.0, 0.0, 4.0], json!({ "do": "wait" }), json!({}));
    for (enemy, expected) in [(target(), 0.2), (turned_away, 2.2)] {
        let mut arena = environment(&against(enemy, json!({ "bout": 2, "rewards": rewards })));
        assert!(arena.step(&[0, 0, 0]).unwrap_err().to_string().contains("call reset"));
        let (spaces, first) = (arena.spaces(), arena.reset(None).unwrap());
        assert_eq!(first.len(), spaces.blackboard.len() + spaces.conditions.len());
        assert_near(first[spaces.blackboard.iter().position(|name| name == "distance").unwrap()], 10.0, 1e-6);
        assert!(arena.step(&[0, 99, 0]).unwrap_err().to_string().starts_with("action[1]: "));
        assert!(arena.step(&[0]).unwrap_err().to_string().starts_with("action: needs 3"));
        let steps: Vec<_> = std::iter::from_fn(|| arena.step(&[0, 0, 0]).ok()).collect();
        assert_eq!((steps.len(), steps.iter().position(|step| step.truncated)), (20, Some(19)));
        assert_near(steps.iter().map(|step| step.reward).sum(), expected, 1e-9);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_policy_does_its_highest_sum_and_replays_after_a_rewind(seed: u32) {
        let mut dice = Dice::new(seed);
        let spaces = environment(&against(rival(), json!({}))).spaces();
        let mut row = || (0..=spaces.conditions.len()).map(|_| dice.below(101) as i32 - 50).collect::<Vec<_>>();
        let weights: Vec<Value> =
            spaces.actions.iter().map(|group| group.iter().map(|action| (action.clone(), row())).collect()).collect();
        let policy = json!({ "generation": 1, "conditions": spaces.conditions, "weights": weights });
        let mut simulation = simulate(&against(rival(), json!({ "policy": policy })), &Files::new()).unwrap();
        for tick in (0..120).step_by(7) {
            simulation.seek(tick);
            for group in simulation.mind(0, 0).unwrap().preferences {
                let most = group.iter().map(|one| one.parts.iter().map(|part| part.1).sum::<i32>()).max();
                prop_assert_eq!(group.iter().find(|one| one.status != NodeStatus::Idle).map(|one| one.score), most);
            }
        }
        simulation.seek(600);
        let hash = simulation.state_hash();
        simulation.seek(dice.below(600) as u32);
        simulation.seek(600);
        prop_assert_eq!(simulation.state_hash(), hash);
    }
}
