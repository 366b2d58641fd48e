//! Gives each small size of `memory.copy` a function of vector loads and stores. Rust moves every struct by that
//! instruction, and V8 leaves the module to carry it out, which costs several times the copy.

use std::collections::BTreeMap;
use std::error::Error;
use walrus::ir::{Call, Const, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

const VECTOR: i32 = 16;
/// In bytes. A longer copy would run out of registers.
const LONGEST: i32 = 16 * VECTOR;

/// By size.
struct Copiers(BTreeMap<i32, FunctionId>);

pub fn unroll(module: &mut Module) -> Result<(), Box<dyn Error>> {
    let memory = module.get_memory_id()?;
    // Those that nothing calls are dropped by wasm-opt.
    let mut copiers = Copiers((VECTOR..=LONGEST).map(|size| (size, copier(module, memory, size))).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut copiers, function, entry);
    }
    Ok(())
}

/// It loads all before it stores any, since the two ranges may overlap.
fn copier(module: &mut Module, memory: MemoryId, size: i32) -> FunctionId {
    let [to, from] = [ValType::I32; 2].map(|kind| module.locals.add(kind));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.name(format!("copy {size} bytes")).func_body();
    let starts = (0..size).step_by(VECTOR as usize).map(|start| start.min(size - VECTOR));
    let places = starts.map(|start| MemArg { align: 1, offset: start as u64 }).collect::<Vec<_>>();
    for &place in &places {
        body.local_get(to).local_get(from).load(memory, LoadKind::V128, place);
    }
    for &place in places.iter().rev() {
        body.store(memory, StoreKind::V128, place);
    }
    builder.finish(vec![to, from], &mut module.funcs)
}

impl VisitorMut for Copiers {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        sequence.instrs.dedup_by(|(copy, _), (size, _)| {
            let (Instr::MemoryCopy(_), Instr::Const(Const { value: Value::I32(bytes) })) = (copy, &*size) else {
                return false;
            };
            self.0.get(bytes).map(|&func| *size = Call { func }.into()).is_some()
        });
    }
}
