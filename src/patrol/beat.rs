//! What stays the same through a patrol, and the laps that its rule makes of that.

use super::best::best_route;
use super::game_search::{Routine, SearchArea};
use super::order::Order;
use super::pool::Pool;
use super::{Distances, PatrolSettings, Rule};
use crate::geometry::{Purpose, Random};
use crate::job::Meter;
use std::sync::Arc;

pub struct Beat {
    pub settings: PatrolSettings,
    pub distances: Arc<Distances>,
    /// The nodes that take part, in ascending order. The route starts at the first.
    pub usable: Vec<u32>,
    /// In the units of `distances`. The game's search states its own in metres, whatever the metric.
    pub precision: f64,
    /// For the rule `game-search`.
    pub area: Option<SearchArea>,
}

#[derive(Clone)]
pub struct Laps {
    pub beat: Arc<Beat>,
    pub now: Arc<Order>,
    /// Once it is over.
    pub first: Option<Arc<Order>>,
    /// Of those that are over.
    pub count: u32,
    pub random: Random,
}

impl Beat {
    pub fn home(&self) -> u32 {
        self.usable[0]
    }

    /// The distance that the precision is held against. The game's search takes a straight line, whatever the metric.
    pub fn separation(&self, from: u32, to: u32) -> f64 {
        match self.area {
            Some(_) => self.distances.at(from).distance(self.distances.at(to)),
            None => self.distances.between(from, to),
        }
    }

    pub(super) fn blank_lap(&self, start: u32) -> Order {
        let mut order = Order::new(self.distances.clone(), &self.usable, start);
        self.area.iter().for_each(|area| area.drop_outsiders(&mut order));
        order
    }

    /// Goes to each node that `choose` names, and strikes off those round it.
    fn lap_by(
        &self,
        pool: &mut Pool,
        mut choose: impl FnMut(&Order, &mut Pool) -> Option<(u32, Option<u32>)>,
    ) -> Order {
        let (mut order, mut next) = (self.blank_lap(self.home()), Some((self.home(), None)));
        while let Some((node, reference)) = next {
            order.walk_to(node, reference.map(|reference| self.distances.at(reference)));
            pool.take_within(node, self.precision, |near| order.strike_off(near));
            next = choose(&order, pool);
        }
        if self.settings.is_circuit() {
            order.go_home(self.home());
        }
        order
    }

    fn pool(&self) -> Pool<'_> {
        Pool::new(&self.distances, self.usable[1..].iter().copied())
    }

    fn lagging_lap(&self, lag: u32) -> Order {
        self.lap_by(&mut self.pool(), |order, pool| {
            let reference = order.stops[order.last_stop().saturating_sub(lag as usize)].node;
            Some((pool.take_nearest(reference, order.current())?, Some(reference)))
        })
    }

    fn random_lap(&self, random: &mut Random) -> Order {
        let mut shuffled = self.usable[1..].to_vec();
        random.shuffle(&mut shuffled);
        let mut shuffled = shuffled.into_iter();
        self.lap_by(&mut self.pool(), |order, _| {
            let is_open = |&node: &u32| order.is_waiting(node) && self.distances.leads(order.current(), node);
            Some((shuffled.find(is_open)?, None))
        })
    }

    /// The shortest route that searches `nodes`, from the first of them.
    pub async fn best_lap(&self, nodes: &[u32], meter: &Meter) -> Order {
        let (settings, kept) = (&self.settings, self.distances.on_one_route(nodes));
        let among = self.distances.among(&kept);
        let best = best_route(&among, self.precision, settings.is_circuit(), settings.budget, meter).await;
        let mut is_stop = vec![false; kept.len()];
        best.stops.iter().for_each(|&stop| is_stop[stop as usize] = true);
        let others = kept.iter().zip(is_stop).filter(|(_, is_stop)| !is_stop).map(|(&node, _)| node);
        let mut stops = best.stops[1..].iter().map(|&stop| (kept[stop as usize], None));
        let order = self.lap_by(&mut Pool::new(&self.distances, others), |_, _| stops.next());
        Order { is_exact: Some(best.is_exact && kept.len() == nodes.len()), ..order }
    }

    /// A lap of any rule but `best`. The game's search on a level fills its lap in as the body goes.
    fn lap(&self, start: u32, random: &mut Random) -> Order {
        match (self.settings.rule, &self.area) {
            (_, Some(area)) if area.is_on_level => self.blank_lap(start),
            (_, Some(area)) => Routine::whole_lap(self, area, start, random),
            (Rule::Random, _) => self.random_lap(random),
            (Rule::Lag(steps), _) => self.lagging_lap(steps),
            (rule, _) => self.lagging_lap((rule == Rule::OneStepBack).into()),
        }
    }
}

impl Laps {
    pub async fn new(beat: Beat, seed: u32, meter: &Meter) -> Self {
        let mut random = Random::new(seed, Purpose::NodeChoice);
        let order = match beat.settings.rule {
            Rule::Best => beat.best_lap(&beat.usable, meter).await,
            _ => beat.lap(beat.home(), &mut random),
        };
        Self { beat: Arc::new(beat), now: Arc::new(order), first: None, count: 0, random }
    }

    fn do_differ(&self) -> bool {
        matches!(self.beat.settings.rule, Rule::Random | Rule::GameSearch)
    }

    /// What a snapshot may share with no other.
    pub fn bytes(&self) -> usize {
        if self.do_differ() { size_of_val(&self.now.stops[..]) + size_of_val(&self.now.fates[..]) } else { 0 }
    }

    pub fn begin_next(&mut self) {
        self.first.get_or_insert_with(|| self.now.clone());
        self.count += 1;
        if self.do_differ() {
            self.now = Arc::new(self.beat.lap(self.now.current(), &mut self.random));
        }
    }

    /// The first lap, and how far it has got when this one is at `stop`.
    pub fn first_by(&self, stop: usize) -> (&Order, usize) {
        self.first.as_deref().map_or((&self.now, stop), |first| (first, first.last_stop()))
    }
}
