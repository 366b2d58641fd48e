//! Takes the lesser or greater of two numbers by a vector instruction. LLVM writes a comparison and a `select`, and for
//! floats V8 makes a branch of that, which in geometry the processor often guesses wrong.

use walrus::ir::{
    BinaryOp, Binop, Const, Drop, Instr, InstrSeq, LocalGet, UnaryOp, Unop, Value, VisitorMut, dfs_pre_order_mut,
};
use walrus::{InstrLocId, LocalId, Module};

type Line = (Instr, InstrLocId);

/// A number that can be put on the stack again.
#[derive(Clone, Copy, PartialEq)]
enum Operand {
    Local(LocalId),
    Constant(u64),
}

struct Selects;

pub fn unbranch(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut Selects, function, entry);
    }
}

impl VisitorMut for Selects {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let mut lines = Vec::with_capacity(sequence.instrs.len());
        for line in std::mem::take(&mut sequence.instrs) {
            let Some((op, [chosen, other])) = matches!(line.0, Instr::Select(_)).then(|| extreme(&lines)).flatten()
            else {
                lines.push(line);
                continue;
            };
            let [splat, first] =
                [UnaryOp::F64x2Splat, UnaryOp::F64x2ExtractLane { idx: 0 }].map(|op| Instr::from(Unop { op }));
            lines.truncate(lines.len() - 3);
            let drop = || Drop {}.into();
            let instead =
                [drop(), drop(), other.again(), splat.clone(), chosen.again(), splat, Binop { op }.into(), first];
            lines.extend(instead.map(|instruction| (instruction, line.1)));
        }
        sequence.instrs = lines;
    }
}

/// If a `select` after these lines would choose between the two numbers that they compare: the instruction that does the
/// same, the number that is chosen if the comparison holds, and the other.
fn extreme(lines: &[Line]) -> Option<(BinaryOp, [Operand; 2])> {
    let [before @ .., (left, _), (right, _), (Instr::Binop(comparison), _)] = lines else { return None };
    let read = |instruction: &Instr| Operand::of(instruction).filter(|_| !matches!(instruction, Instr::LocalTee(_)));
    let ascending = match comparison.op {
        BinaryOp::F64Lt => [read(left)?, read(right)?],
        BinaryOp::F64Gt => [read(right)?, read(left)?],
        _ => return None,
    };
    let (first, second) = before.split_at(start_of_last_value(before)?);
    let (chosen, other) = (Operand::of(&first.last()?.0)?, Operand::of(&second.last()?.0)?);
    let is_overwritten =
        second.iter().any(|(own, _)| matches!(own, Instr::LocalTee(_)) && Operand::of(own) == Some(chosen));
    let op = match () {
        _ if is_overwritten => return None,
        _ if ascending == [chosen, other] => BinaryOp::F64x2PMin,
        _ if ascending == [other, chosen] => BinaryOp::F64x2PMax,
        _ => return None,
    };
    Some((op, [chosen, other]))
}

/// None unless it is made by plain arithmetic.
fn start_of_last_value(lines: &[Line]) -> Option<usize> {
    let mut wanted = 1;
    for (place, (instruction, _)) in lines.iter().enumerate().rev() {
        wanted += match instruction {
            Instr::Const(_) | Instr::LocalGet(_) => -1,
            Instr::LocalTee(_) | Instr::Unop(_) | Instr::Load(_) => 0,
            Instr::Binop(_) | Instr::Drop(_) => 1,
            Instr::Select(_) => 2,
            _ => return None,
        };
        if wanted == 0 && !matches!(lines[..place].last(), Some((Instr::Drop(_), _))) {
            return Some(place);
        }
    }
    None
}

impl Operand {
    fn of(instruction: &Instr) -> Option<Self> {
        match instruction {
            Instr::LocalGet(get) => Some(Self::Local(get.local)),
            Instr::LocalTee(tee) => Some(Self::Local(tee.local)),
            Instr::Const(Const { value: Value::F64(number) }) => Some(Self::Constant(number.to_bits())),
            _ => None,
        }
    }

    fn again(self) -> Instr {
        match self {
            Self::Local(local) => LocalGet { local }.into(),
            Self::Constant(bits) => Const { value: Value::F64(f64::from_bits(bits)) }.into(),
        }
    }
}
