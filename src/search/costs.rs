use std::cell::RefCell;

/// The least cost found so far for each of many nodes. A search that touches few of them pays for those alone,
/// because the table is kept for the next search and wiped entry by entry.
pub struct Costs {
    table: Vec<f64>,
    touched: Vec<u32>,
}

thread_local! {
    static SPARE_TABLES: RefCell<Vec<Vec<f64>>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn free_tables() {
    drop(SPARE_TABLES.try_with(RefCell::take));
}

impl Costs {
    pub fn new(nodes: usize) -> Self {
        let mut table = SPARE_TABLES.with_borrow_mut(Vec::pop).unwrap_or_default();
        table.resize(nodes.max(table.len()), f64::INFINITY);
        Self { table, touched: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, node: u32) -> f64 {
        self.table[node as usize]
    }

    /// Records a cost if it is lower by more than rounding, and says whether it was.
    #[inline]
    pub fn lower(&mut self, node: u32, cost: f64) -> bool {
        let is_lower = cost < self.get(node) - 1e-9;
        if is_lower {
            self.table[node as usize] = cost;
            self.touched.push(node);
        }
        is_lower
    }
}

impl Drop for Costs {
    fn drop(&mut self) {
        self.touched.iter().for_each(|&node| self.table[node as usize] = f64::INFINITY);
        SPARE_TABLES.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.table)));
    }
}
