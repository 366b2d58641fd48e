/// Items numbered from 0, joined into groups pair by pair.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn first_of(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    pub fn are_joined(&mut self, a: u32, b: u32) -> bool {
        self.first_of(a) == self.first_of(b)
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each item's group, numbered in order of first appearance, and the number of groups.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // An item only ever points to an earlier one, which by then holds its group's number.
        for item in 0..self.0.len() {
            let earlier = self.0[item] as usize;
            self.0[item] = if earlier == item { count } else { self.0[earlier] };
            count += u32::from(earlier == item);
        }
        (self.0, count as usize)
    }
}
