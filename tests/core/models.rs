//! Level files made in memory, node by node.

use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Files, Matter, Model, Node, PaneAudit, Simulation};

#[derive(Default)]
pub struct Sketch(pub Model);

impl Sketch {
    pub fn node(&mut self, name: &str, faces: &[Triangle]) -> &mut Node {
        let first = self.0.corners.len() / 9;
        self.0.corners.extend(coordinates(faces));
        self.0.nodes.push(Node { name: name.into(), faces: [first, first + faces.len()], ..Node::default() });
        self.0.nodes.last_mut().unwrap()
    }

    pub fn block(&mut self, name: &str, min: [f64; 3], max: [f64; 3]) -> &mut Node {
        self.node(name, &BoxSettings { min, max, yaw: 0.0 }.triangles())
    }

    pub fn brush(&mut self, solid: &BoxSettings, matter: Matter) {
        let node = self.node("stone", &solid.triangles());
        (node.is_brush, node.matter) = (true, matter);
    }

    pub fn empty(&mut self, name: &str, at: [f64; 3]) -> &mut Node {
        let node = self.node(name, &[]);
        node.at = at;
        node
    }

    pub fn files(&self) -> Files {
        let mut files = Files::new();
        files.insert_model("a.glb", self.0.clone(), "0");
        files
    }

    pub fn simulate(&self, roles: Value) -> Result<Simulation, Refusal> {
        crate::support::simulate(&scenario(roles), &self.files())
    }

    pub fn audit(&self, roles: Value) -> PaneAudit {
        let simulation = self.simulate(roles).unwrap();
        while !simulation.audit().done {}
        simulation.audit_report().unwrap().first
    }
}

pub fn scenario(roles: Value) -> Value {
    json!({ "version": 1, "level": { "mesh": { "url": "a.glb", "roles": roles } }, "audit": {} })
}

pub fn mark(node: &mut Node, extras: Value) {
    node.extras = extras.as_object().unwrap().clone();
}
