//! Numbered things that are joined into sets (union-find).

#[derive(Default)]
pub struct Partition {
    /// Never greater than the index.
    parents: Vec<u32>,
}

impl Partition {
    /// Adds things, each in a set of its own, until there are `count`.
    pub fn grow(&mut self, count: usize) {
        self.parents.extend(self.parents.len() as u32..count as u32);
    }

    /// The lowest number in the set of `member`.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }
}
