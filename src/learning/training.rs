//! Trains a scenario's learners, a generation of one at a time. A generation's bouts may be fought anywhere and in
//! any order, so copies of a training that are each given all the results stay the same.

use super::bout::{Bout, BoutResult, FIRST_TRAINING_SEED};
use super::evolution::{Mutation, evolved};
use super::learner::Learner;
use crate::behaviour::{Rewards, Rival, Script, StoredPolicy};
use crate::input::{Files, Refusal, limits};
use crate::job::{Meter, at_once};
use crate::scenario::Scenario;
use crate::sim::Ring;
use crate::study::{Summary, summarise};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

/// A generation begins with so many bouts of the policy as it is, for the curve. Nothing is learnt from them.
const TESTS: usize = 8;
/// Then each of so many mutations has two.
const PAIRS: usize = 16;
/// Generations from one earlier self to the next.
const SELF_SPACING: u32 = 10;

pub struct Training {
    scenario: Scenario,
    seed: u32,
    /// Each with its pane's place in `rings`.
    learners: Vec<(Learner, usize)>,
    rings: Vec<Ring>,
    /// The learners whose last generation is still to be tested, in turn.
    waiting: Vec<usize>,
    rounds: (u32, u32),
}

/// A learner at one generation, and how it fought in a few bouts.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Generation {
    pub pane: usize,
    pub agent: usize,
    pub policy: StoredPolicy,
    /// For a bout.
    pub reward: Summary,
    /// Its kills, out of its kills and deaths. A bout with neither is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Summary>,
    /// Of the whole training, from 0 to 1.
    pub progress: f64,
}

impl Training {
    /// A learner that has a policy goes on from it. One that has had all its `generations` is left as it is.
    pub fn new(scenario: &Scenario, files: &Files, seed: u32) -> Result<Self, Refusal> {
        let (mut learners, mut rings) = (Vec::<(Learner, usize)>::new(), Vec::<Ring>::new());
        let all = Learner::all(scenario)?;
        let left = |one: &Learner| one.schooling.generations.saturating_sub(one.schooling.generation);
        if all.iter().all(|one| left(one) == 0) {
            let message =
                format!("has had its {} generations. Raise them, or train it afresh.", all[0].schooling.generations);
            return Err(all[0].field.child("learned").refuse(message));
        }
        for learner in all.iter().filter(|one| left(one) > 0) {
            check(learner, scenario)?;
            if learners.last().is_none_or(|(last, _)| last.pane != learner.pane) {
                rings.push(at_once(Ring::new(
                    (scenario, learner.pane),
                    files,
                    &Vec::from_iter(&rings),
                    &Meter::unread(),
                ))?);
            }
            learners.push((learner.clone(), rings.len() - 1));
        }
        rings.iter_mut().for_each(|ring| ring.is_hasty = true);
        let (waiting, rounds) = ((0..learners.len()).collect(), learners.iter().map(|(it, _)| left(it) + 1).sum());
        Ok(Self { scenario: scenario.clone(), seed, learners, rings, waiting, rounds: (0, rounds) })
    }

    /// Whoever has had the fewest generations.
    fn next(&self) -> Option<usize> {
        self.waiting.iter().copied().min_by_key(|&index| self.learners[index].0.schooling.generation)
    }

    /// How many the present generation has: 0 once the training is over.
    pub fn bouts(&self) -> usize {
        let schooling = self.next().map(|index| &self.learners[index].0.schooling);
        schooling.map_or(0, |it| if it.generation < it.generations { TESTS + 2 * PAIRS } else { TESTS })
    }

    fn mutation(&self, learner: &Learner, pair: usize) -> Mutation {
        let seed = self.seed.wrapping_add((learner.agent as u32).wrapping_mul(0x9e37_79b9));
        Mutation::draw(seed, (learner.schooling.generation, pair), learner.schooling.policy.weights.len())
    }

    /// Fights one bout of the present generation.
    pub fn fight(&mut self, bout: usize) -> Result<BoutResult, Refusal> {
        let no_bout = || Refusal::new(format!("There is no bout {bout}: this generation has {}.", self.bouts()));
        let (learner, ring) = &self.learners[self.next().filter(|_| bout < self.bouts()).ok_or_else(no_bout)?];
        let (schooling, mut settings) = (&learner.schooling, self.rings[*ring].settings().clone());
        for (other, _) in self.learners.iter().filter(|(other, _)| other.pane == learner.pane) {
            other.cast(&mut settings, [other.agent].into_iter(), &Script::Learned(other.schooling.policy.clone()));
        }
        let (seed, policy, rival) = match bout.checked_sub(TESTS) {
            // A curve needs a yardstick that stays put, which its earlier selves are not.
            None => {
                let turn = schooling.generation as usize * TESTS + bout;
                let rival =
                    learner.rival(turn).filter(|_| schooling.rivals[turn % schooling.rivals.len()] != Rival::Earlier);
                (FIRST_TRAINING_SEED + turn as u32, schooling.policy.clone(), rival)
            }
            Some(trial) => {
                let mutation = self.mutation(learner, trial / 2);
                let policy = schooling.policy.with(mutation.applied(&schooling.policy.weights, trial % 2 == 1));
                (mutation.seed, policy, learner.rival(schooling.generation as usize * PAIRS + trial / 2))
            }
        };
        let (settings, ring) =
            (learner.matched(&settings, seed, Script::Learned(policy), rival), &mut self.rings[*ring]);
        Ok(Bout::begin(ring, learner, &settings)?.fight(ring, |_| ()))
    }

    /// Takes the results of all the present generation's bouts, in order, and breeds the next. Returns the one that
    /// fought them.
    pub fn learn(&mut self, results: &[BoutResult]) -> Result<Generation, Refusal> {
        let is_whole = results.len() == self.bouts() && results.iter().all(|result| result.reward.is_finite());
        let misfit = || Refusal::new(format!("This generation needs the results of its {} bouts.", self.bouts()));
        let index = self.next().filter(|_| is_whole).ok_or_else(misfit)?;
        let (learner, (tests, trials)) = (&self.learners[index].0, results.split_at(TESTS));
        let summary = |of: fn(&BoutResult) -> f64| summarise(&tests.iter().map(of).collect::<Vec<_>>());
        self.rounds.0 += 1;
        let fought = Generation {
            pane: learner.pane,
            agent: learner.agent,
            policy: learner.schooling.stored(),
            reward: summary(|result| result.reward).expect("the rewards are finite"),
            share: summary(BoutResult::share),
            progress: f64::from(self.rounds.0) / f64::from(self.rounds.1),
        };
        let tried =
            |(pair, two): (usize, &[BoutResult])| (self.mutation(learner, pair), [two[0].reward, two[1].reward]);
        let trials: Vec<_> = trials.chunks(2).enumerate().map(tried).collect();
        let schooling = &mut self.learners[index].0.schooling;
        if trials.is_empty() {
            self.waiting.retain(|&other| other != index);
            return Ok(fought);
        }
        if schooling.rivals.contains(&Rival::Earlier) && (schooling.generation + 1).is_multiple_of(SELF_SPACING) {
            schooling.earlier.push(schooling.policy.weights.clone());
            schooling.earlier.drain(..schooling.earlier.len().saturating_sub(limits::EARLIER_SELVES));
        }
        schooling.policy.weights = evolved(&schooling.policy.weights, &trials, schooling.generation);
        schooling.generation += 1;
        Ok(fought)
    }

    /// Fights and learns from a whole generation here. None once the training is over.
    pub fn advance(&mut self) -> Result<Option<Generation>, Refusal> {
        let results: Vec<_> = (0..self.bouts()).map(|bout| self.fight(bout)).collect::<Result<_, _>>()?;
        (!results.is_empty()).then(|| self.learn(&results)).transpose()
    }

    /// With what has been learnt so far. A training of it, with the same seed, goes on as this one would.
    pub fn scenario(&self) -> Result<Scenario, Refusal> {
        let written =
            |(it, _): &(Learner, usize)| (it.pane, it.field.child("learned.policy"), json!(it.schooling.stored()));
        self.scenario.with(self.learners.iter().map(written))
    }
}

/// Refuses a learner whose every bout would earn the same.
fn check(learner: &Learner, scenario: &Scenario) -> Result<(), Refusal> {
    let Rewards { kills, deaths, damage, survival, unseen } = learner.schooling.rewards;
    if [kills, deaths, damage, survival, unseen] == [0.0; 5] {
        return Err(learner.field.child("learned.rewards").refuse("are all 0, so there is nothing to learn."));
    }
    match learner.enemies(&scenario.panes()[learner.pane]).next() {
        Some(_) => Ok(()),
        None => {
            Err(learner.field.child("learned").refuse("has no enemy to learn from: add a fighter of another team."))
        }
    }
}
