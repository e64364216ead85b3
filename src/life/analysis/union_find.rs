//! Disjoint sets (union-find) of the numbers from 0 up.

#[derive(Default)]
pub struct UnionFind {
    /// The parent of each member, which is never greater than the member. A root is its own parent.
    parents: Vec<u32>,
}

impl UnionFind {
    /// Adds members, each in a set of its own, until there are `count`.
    pub fn grow(&mut self, count: usize) {
        self.parents.extend(self.parents.len() as u32..count as u32);
    }

    /// Returns the lowest number in the set of `member`.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let one = self.root(one);
        let other = self.root(other);
        self.parents[one.max(other)] = one.min(other) as u32;
    }
}
