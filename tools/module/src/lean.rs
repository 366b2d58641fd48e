//! Cuts a module down to the code that some runs of it needed. All that is cut traps, so the lean module either does
//! just what the whole one would, or stops.

use crate::data;
use std::collections::{HashMap, HashSet};
use walrus::ir::{
    Call, Const, Instr, InstrSeq, InstrSeqId, MemArg, Store, StoreKind, Unreachable, Value, Visitor, dfs_in_order,
};
use walrus::{FunctionId, FunctionKind, LocalFunction, Module};

/// Where a straight run of instructions begins.
type Mark = (FunctionId, InstrSeqId, usize);

/// Each mark sets a byte of its own. They lie at the foot of the stack, which grows down toward them.
pub fn watched(mut module: Module) -> Module {
    let memory = module.memories.iter().next().expect("the module has a memory").id();
    let store = Store { memory, kind: StoreKind::I32_8 { atomic: false }, arg: MemArg { align: 1, offset: 0 } };
    for (number, (id, sequence, place)) in marks(&module).into_iter().enumerate().rev() {
        let [address, one] = [number as i32, 1].map(|value| Const { value: Value::I32(value) }.into());
        let noting = [address, one, store.clone().into()].map(|instruction| (instruction, Default::default()));
        module.funcs.get_mut(id).kind.unwrap_local_mut().block_mut(sequence).instrs.splice(place..place, noting);
    }
    module
}

/// `ran` has those bytes. A function whose name holds any of `whole` is kept whole, with all that it calls by name.
/// Code that did not run is kept too if it has `rare` instructions or fewer, with all that only it calls. Such branches
/// are mostly for unusual geometry, which a reader's own level may well have.
pub fn cut(mut module: Module, ran: &[u8], rare: usize, whole: &[&str]) -> Module {
    let (run, idle): (Vec<_>, Vec<_>) = marks(&module).into_iter().zip(ran).partition(|(_, ran)| **ran != 0);
    let is_whole = |name: &String| whole.iter().any(|part| name.contains(part));
    let roots = module.funcs.iter().filter(|function| function.name.as_ref().is_some_and(is_whole));
    let mut kept = HashSet::new();
    weigh_callees(&module, roots.map(|function| function.id()).collect(), &mut kept, usize::MAX, &HashSet::new());
    let entered: HashSet<_> = run.iter().map(|((id, ..), _)| *id).chain(kept.iter().copied()).collect();

    // What follows a mark that did not run, in its sequence, did not run either.
    let mut firsts = HashMap::new();
    for ((id, sequence, place), _) in idle.into_iter().filter(|((id, ..), _)| !kept.contains(id)) {
        firsts.entry((id, sequence)).or_insert(place);
    }
    let is_rare = |id: FunctionId, sequence: InstrSeqId, place: usize| {
        let (size, callees) = weigh(module.funcs.get(id).kind.unwrap_local(), sequence, place);
        size + weigh_callees(&module, callees, &mut HashSet::new(), rare + 1, &entered) <= rare
    };
    firsts.retain(|&(id, sequence), place| !is_rare(id, sequence, *place));
    for ((id, sequence), place) in firsts {
        let instructions = &mut module.funcs.get_mut(id).kind.unwrap_local_mut().block_mut(sequence).instrs;
        instructions.splice(place.., [(Unreachable {}.into(), Default::default())]);
    }
    walrus::passes::gc::run(&mut module);
    data::blank_unused(&mut module);
    data::pack(&mut module);
    module
}

fn marks(module: &Module) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (id, function) in module.funcs.iter_local() {
        let mut survey = Survey::default();
        dfs_in_order(&mut survey, function, function.entry_block());
        for sequence in survey.sequences {
            let instructions = &function.block(sequence).instrs;
            let may_part = |place: &usize| {
                let before = &instructions[place - 1].0;
                matches!(before, Instr::Block(_) | Instr::Loop(_) | Instr::IfElse(_) | Instr::BrIf(_))
            };
            marks.extend([0].into_iter().chain((1..instructions.len()).filter(may_part)).map(|at| (id, sequence, at)));
        }
    }
    marks
}

/// The instructions of a sequence from some place on, and the functions that they call.
fn weigh(function: &LocalFunction, sequence: InstrSeqId, place: usize) -> (usize, Vec<FunctionId>) {
    let mut survey = Survey::default();
    for (instruction, _) in &function.block(sequence).instrs[place..] {
        survey.size += 1;
        match instruction {
            Instr::Call(call) => survey.visit_call(call),
            Instr::Block(block) => dfs_in_order(&mut survey, function, block.seq),
            Instr::Loop(block) => dfs_in_order(&mut survey, function, block.seq),
            Instr::IfElse(fork) => {
                [fork.consequent, fork.alternative].into_iter().for_each(|arm| dfs_in_order(&mut survey, function, arm))
            }
            _ => {}
        }
    }
    (survey.size, survey.callees)
}

/// The instructions of some functions and all that they call, other than the `known`, counted up to about `most`.
fn weigh_callees(
    module: &Module,
    mut pending: Vec<FunctionId>,
    seen: &mut HashSet<FunctionId>,
    most: usize,
    known: &HashSet<FunctionId>,
) -> usize {
    let mut total = 0;
    while let Some(id) = pending.pop().filter(|_| total < most) {
        if let (true, FunctionKind::Local(function)) =
            (!known.contains(&id) && seen.insert(id), &module.funcs.get(id).kind)
        {
            let (size, callees) = weigh(function, function.entry_block(), 0);
            total += size;
            pending.extend(callees);
        }
    }
    total
}

#[derive(Default)]
struct Survey {
    size: usize,
    sequences: Vec<InstrSeqId>,
    callees: Vec<FunctionId>,
}

impl Visitor<'_> for Survey {
    fn start_instr_seq(&mut self, sequence: &InstrSeq) {
        self.size += sequence.instrs.len();
        self.sequences.push(sequence.id());
    }

    fn visit_call(&mut self, call: &Call) {
        self.callees.push(call.func);
    }
}
