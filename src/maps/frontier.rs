//! How far a search has been shown, and its open set at that step.

use super::PathPhase;
use super::run::{Inquiry, PathRun};
use crate::geometry::{Order, Vec3Swizzles, plan, reported, rounded};
use crate::search::Offer;
use schemars::JsonSchema;
use serde::Serialize;

const LISTED: usize = 200;

/// A search between two expansions.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Frontier {
    pub closed: u32,
    /// The node that was last expanded. For the exact search, the apex of the last cone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<FrontierNode>,
    /// The size of the open set, and its first 200 nodes by cost plus estimate. The exact search shows none.
    pub open: usize,
    pub next: Vec<FrontierNode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FrontierNode {
    pub at: [f64; 3],
    /// From the start.
    pub cost: f64,
    /// To the goal, with the weight.
    pub estimate: f64,
}

impl From<&Offer> for FrontierNode {
    fn from(offer: &Offer) -> Self {
        Self {
            at: reported(offer.at),
            cost: rounded(offer.cost.into(), 3),
            estimate: rounded(offer.estimate.into(), 3),
        }
    }
}

impl PathRun {
    pub fn expanded(&self) -> u32 {
        let (phase, step) = self.phase();
        if phase == PathPhase::Search { step } else { self.inquiry.answer.expansions }
    }

    pub(super) fn offers_so_far(&self) -> &[Offer] {
        let offers = &self.inquiry.answer.offers;
        &offers[..offers.partition_point(|offer| offer.opened <= self.expanded())]
    }

    pub fn frontier(&self) -> Frontier {
        let (step, offers, Inquiry { answer, ends, .. }) = (self.expanded(), self.offers_so_far(), &*self.inquiry);
        // Of equals, the search takes the latest.
        let mut next: Vec<_> = offers.iter().rev().filter(|offer| offer.ended > step).collect();
        next.order_by(|a, b| (a.cost + a.estimate).total_cmp(&(b.cost + b.estimate)));
        let cone = step.checked_sub(1).and_then(|last| answer.sights.get(last as usize)).map(|sight| FrontierNode {
            at: reported(plan::lift(sight.cone.apex, ends[0].at.y)),
            cost: rounded(sight.so_far, 3),
            estimate: rounded(sight.cone.apex.distance(ends[1].at.xz()), 3),
        });
        let current =
            offers.iter().rfind(|offer| offer.is_expanded && offer.ended == step).map(FrontierNode::from).or(cone);
        Frontier {
            closed: step,
            current,
            open: next.len(),
            next: next.into_iter().take(LISTED).map(Into::into).collect(),
        }
    }
}
