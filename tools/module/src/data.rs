//! A module's constants. The linker is asked for a segment for each, so that a lean module can do without some.

use std::collections::BTreeSet;
use walrus::ir::{Const, Load, Value, Visitor, dfs_in_order};
use walrus::{ConstExpr, Data, DataKind, Module};

/// Joins the segments into one, as the linker would have.
pub fn pack(module: &mut Module) {
    let mut image = Vec::new();
    let Some(first) = module.data.iter().filter_map(start_of).min() else { return };
    let segments: Vec<_> = module.data.iter().filter_map(|data| Some((data.id(), start_of(data)? - first))).collect();
    for &(id, start) in &segments {
        let bytes = &module.data.get(id).value;
        image.resize(image.len().max(start + bytes.len()), 0);
        image[start..start + bytes.len()].copy_from_slice(bytes);
        module.data.delete(id);
    }
    let memory = module.memories.iter_mut().next().expect("the module has a memory");
    let offset = ConstExpr::Value(Value::I32(first as i32));
    memory.data_segments =
        [module.data.add(DataKind::Active { memory: memory.id(), offset }, image)].into_iter().collect();
}

/// Blanks the messages that nothing points at any more, and the places of panics, which the whole module tells of.
/// Tables all stay, since code may reach one from an address that lies outside it.
pub fn blank_unused(module: &mut Module) {
    let is_file = |data: &&Data| data.value.ends_with(b".rs\0");
    let files: BTreeSet<_> = module.data.iter().filter(is_file).filter_map(start_of).collect();
    let is_place =
        |data: &Data| data.value.len() == 16 && words(&data.value).next().is_some_and(|file| files.contains(&file));

    let mut addresses = Addresses::default();
    module.funcs.iter_local().for_each(|(_, own)| dfs_in_order(&mut addresses, own, own.entry_block()));
    addresses.0.extend(module.data.iter().filter(|data| !is_place(data)).flat_map(|data| words(&data.value)));
    let is_unused = |data: &Data| {
        start_of(data).is_some_and(|start| addresses.0.range(start..start + data.value.len()).next().is_none())
    };
    let blank =
        module.data.iter().filter(|data| is_place(data) || (is_file(data) || is_prose(data)) && is_unused(data));
    blank.map(Data::id).collect::<Vec<_>>().into_iter().for_each(|id| module.data.get_mut(id).value.fill(0));
}

fn start_of(data: &Data) -> Option<usize> {
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind else { return None };
    Some(start as usize)
}

fn words(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize)
}

/// A message's template has a few bytes that are not text.
fn is_prose(Data { value, .. }: &Data) -> bool {
    let letters = value.iter().filter(|byte| byte.is_ascii_lowercase()).count();
    value.windows(3).any(|own| matches!(own, [b'a'..=b'z', b' ', b'a'..=b'z'])) && 2 * letters > value.len()
}

/// Every number in the code that might be one.
#[derive(Default)]
struct Addresses(BTreeSet<usize>);

impl Visitor<'_> for Addresses {
    fn visit_const(&mut self, Const { value }: &Const) {
        match *value {
            Value::I32(number) => self.0.extend(words(&number.to_le_bytes())),
            Value::I64(number) => self.0.extend(words(&number.to_le_bytes())),
            Value::V128(number) => self.0.extend(words(&number.to_le_bytes())),
            _ => {}
        }
    }

    fn visit_load(&mut self, load: &Load) {
        self.0.insert(load.arg.offset as usize);
    }
}
