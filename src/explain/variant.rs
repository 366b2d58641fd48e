//! Runs a case's course with something changed, and finds the least of a change that opens it.

use super::Case;
use crate::course::{CourseSettings, Runner};
use crate::geometry::{DVec3, rounded};
use crate::input::{Field, limits};
use crate::job::Meter;
use crate::level::{Changes, LevelSettings};
use crate::links::{Detail, Links, Method, leaping_reach};
use crate::motion::{Body, Motion, Trial, ticks_in};
use crate::navmesh::{Grid, Terrain, bake};
use crate::route::Goal;
use std::sync::Arc;

/// A change must not need more tiles than this, or than twice the level's own: a tiny body takes long to bake for.
const MOST_TILES: usize = 400;

pub struct Variant {
    pub body: Body,
    pub level: Option<LevelSettings>,
    pub course: CourseSettings,
    /// Where the last leg starts.
    pub stood: [f64; 3],
    pub bystanders: Vec<[f64; 3]>,
}

/// The states of the last leg of a run that reached every checkpoint.
pub type Trace = Vec<Motion>;

impl Variant {
    pub fn of(case: &Case) -> Self {
        let terrain = &case.navigator.terrain;
        // Well inside the floor, where a body of another size stands too.
        let stood = case.stood.map(|feet| case.navigator.links.footing(terrain, feet).map_or(feet, |spot| spot.at));
        Self {
            body: terrain.body,
            level: None,
            course: case.course.clone(),
            stood: stood.map_or(case.course.start, Into::into),
            bystanders: case.bystanders.iter().map(|&(_, at)| at).collect(),
        }
    }

    async fn terrain(&self, real: &Terrain, meter: &Meter) -> Option<Terrain> {
        self.body.validate(&Field::default()).ok()?;
        if self.level.is_none() && Grid::new(&self.body) == Grid::new(&real.body) {
            return Some(Terrain::new(real.level.clone(), real.mesh.clone(), self.body));
        }
        let level = self.level.clone().map_or(real.level.clone(), |settings| Arc::new(real.level.edited(settings)));
        let tiles = |body: &Body| Grid::new(body).tiles(&level).map(|tiles| tiles.len()).ok();
        (tiles(&self.body)? <= MOST_TILES.max(2 * tiles(&real.body)?)).then_some(())?;
        let changes = Changes::between(&real.level, &level);
        let earlier = (Grid::new(&self.body) == Grid::new(&real.body)).then_some((&*real.mesh, &changes));
        let mesh = Arc::new(bake(&level, Grid::new(&self.body), earlier, meter).await.ok()?);
        Some(Terrain::new(level, mesh, self.body))
    }

    async fn links(&self, case: &Case, terrain: &Terrain, detail: Detail<'_>, meter: &Meter) -> Links {
        let (real, changes) = (&case.navigator, Changes::between(&case.navigator.terrain.level, &terrain.level));
        let is_same_body = self.body == real.terrain.body;
        if is_same_body && case.repairs {
            return real.links.repaired(&real.terrain, terrain, &changes, meter).await;
        }
        let earlier = (is_same_body && matches!(detail, Detail::Full)).then_some((&*real.links, &changes));
        Links::find(terrain, Method::Generated, real.links.margin, detail, earlier, meter).await
    }

    /// Only whether the last leg has a route, from where the runner stood.
    pub async fn has_route(&self, case: &Case, meter: &Meter) -> Option<()> {
        let (real, meter) = (&case.navigator, meter.between(0.0, 0.0));
        // Among props, that depends on when it stood there and on what it had set off.
        if real.timetable.is_some() {
            return self.run(case, &meter).await.map(drop);
        }
        let (terrain, sphere) = (self.terrain(&real.terrain, &meter).await?, self.course.checkpoints.last()?.sphere());
        let mut start = Trial::new(terrain.mover(), case.at_rest(&terrain, self.stood.into())?);
        (start.coast() || start.motion.is_held).then_some(())?;
        let footing = terrain.sure_footing(start.motion.feet).filter(|_| !start.motion.is_held);
        let granted = case.shortcut.iter().flat_map(|shortcut| shortcut.islands(&terrain));
        let from: Vec<_> = footing.map(|spot| terrain.island(spot)).into_iter().chain(granted).collect();
        let links = self.links(case, &terrain, Detail::Connections { from: &from }, &meter).await;

        let mut wanted = vec![false; terrain.mesh.island_count];
        let goal = Goal::anyhow(&terrain, &links, sphere, footing.or_else(|| terrain.mesh.nearest(start.motion.feet))?);
        goal.spots().for_each(|spot| wanted[terrain.island(spot) as usize] = true);
        let (perch, reach) = (footing.is_none().then_some(start.motion.feet), leaping_reach(&terrain));
        let of_interest =
            |at: DVec3| case.shortcut.as_ref().is_none_or(|shortcut| shortcut.is_near_far_side(at, reach));
        links.leads_to(&terrain, (&from, perch), (&wanted, sphere), of_interest, &meter).await.then_some(())
    }

    /// The run that the changed scenario itself would give, if it reaches every checkpoint.
    pub async fn run(&self, case: &Case, meter: &Meter) -> Option<Trace> {
        let (real, meter) = (&case.navigator, meter.between(0.0, 0.0));
        let terrain = self.terrain(&real.terrain, &meter).await?;
        let links = Arc::new(self.links(case, &terrain, Detail::Full, &meter).await);
        let navigator = Arc::new(real.on(terrain, links).charted(&meter).await);
        let mut agent = Runner::prepare(&self.course, navigator, &Field::default(), &meter).await.ok()?;
        let mut trace = vec![agent.walker.motion];
        for tick in 0..ticks_in(limits::DURATION) {
            let runner = &agent.brain;
            if runner.is_past_last_checkpoint() || runner.reached() < runner.ended.len() {
                break;
            }
            if runner.ended.len() + 1 < runner.checkpoints().len() {
                trace.clear();
            }
            agent.step();
            trace.push(agent.walker.motion);
            if tick % 2000 == 1999 {
                meter.pause(0, 1).await;
            }
        }
        (agent.brain.reached() == self.course.checkpoints.len()).then_some(trace)
    }

    /// The same, but one that has no route is given up sooner.
    pub async fn try_out(&self, case: &Case, meter: &Meter) -> Option<Trace> {
        if case.navigator.timetable.is_none() {
            self.has_route(case, meter).await?;
        }
        self.run(case, meter).await
    }
}

/// One number that can be turned.
pub trait Knob: Sync {
    /// Of the value that is reported.
    const DECIMALS: u32;
    fn original(&self, case: &Case) -> f64;
    fn variant(&self, case: &Case, value: f64) -> Variant;
}

pub async fn opens(case: &Case, knob: &impl Knob, value: f64, meter: &Meter) -> bool {
    knob.variant(case, value).has_route(case, meter).await.is_some()
}

/// Narrows down between a value that is `closed` and one that is `open`, to a round number within 3% of the change.
/// Opening need not be monotonic, so it goes on for as long as three quarters of the change still opens.
pub async fn narrow_down(case: &Case, knob: &impl Knob, [mut closed, mut open]: [f64; 2], meter: &Meter) -> f64 {
    let original = knob.original(case);
    for _ in 0..40 {
        let change = (open - original).abs();
        let decimals = (0..=4).find(|&decimals| 0.03 * change * f64::from(10_u32.pow(decimals)) >= 1.0).unwrap_or(4);
        let is_between = |value: f64| (value - closed) * (open - value) > 1e-12;
        let middle = rounded(closed.midpoint(open), decimals);
        let is_close = (open - closed).abs() <= 0.01 * change && rounded(open, decimals) == open;
        let next = if is_between(middle) && !is_close { middle } else { original + 0.75 * (open - original) };
        match (opens(case, knob, next, meter).await, next == middle) {
            (true, true) => open = next,
            (false, true) => closed = next,
            (true, false) if change > 1e-4 => [closed, open] = [original, next],
            (_, false) => break,
        }
    }
    open
}

/// The value, or one just past it, with which the changed scenario itself reaches the checkpoint.
pub async fn verify<K: Knob>(case: &Case, knob: &K, value: f64, meter: &Meter) -> Option<(f64, Trace)> {
    let original = knob.original(case);
    let almost_half = 0.499 / f64::from(10_u32.pow(K::DECIMALS)) * (value - original).signum();
    for value in [1.0, 1.04, 1.15].map(|more| rounded(original + (value - original) * more + almost_half, K::DECIMALS))
    {
        if let Some(trace) = knob.variant(case, value).run(case, meter).await {
            return Some((value, trace));
        }
    }
    None
}
