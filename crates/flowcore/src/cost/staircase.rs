//! Rising staircases in the plane, which can be cut and lengthened anywhere in logarithmic time.
//!
//! A staircase's steps are the nodes of a splay tree, and each knows how far its subtree reaches.
//!
//! D. D. Sleator and R. E. Tarjan, "Self-adjusting binary search trees", 1985.

/// A position or a distance, along each of the two axes.
pub(super) type Point = [i128; 2];

/// The tree without steps.
const EMPTY: u32 = 0;

/// A staircase whose steps are held by some [`Steps`].
#[derive(Clone, Debug)]
pub(super) struct Staircase {
    pub(super) start: Point,
    root: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    axis: u8,
    length: i128,
    reach: Point,
    children: [u32; 2],
}

/// Which end is meant, where a staircase stays at one coordinate for a while.
#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

/// The steps of many staircases.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    all: Vec<Step>,
    /// The roots of trees that are no longer in use.
    spare: Vec<u32>,
    /// The way down from a root: each step, and the side on which it was left.
    path: Vec<(u32, usize)>,
    /// The steps visited, until the caller takes the count.
    pub(super) visited: usize,
}

impl Steps {
    pub(super) fn new() -> Self {
        Self { all: vec![Step::default()], spare: Vec::new(), path: Vec::new(), visited: 0 }
    }

    /// The staircase through these corners.
    pub(super) fn build(&mut self, corners: &[Point]) -> Staircase {
        let root = corners.windows(2).fold(EMPTY, |root, pair| {
            let axis = usize::from(pair[0][0] == pair[1][0]);
            self.extend(root, 0, axis, pair[1][axis] - pair[0][axis])
        });
        Staircase { start: corners[0], root }
    }

    /// Lists a staircase's start and the end of each step, and frees it.
    pub(super) fn dismantle(&mut self, stairs: Staircase, corners: &mut Vec<Point>) {
        let (mut corner, mut next) = (stairs.start, stairs.root);
        corners.push(corner);
        loop {
            while next != EMPTY {
                self.path.push((next, 0));
                next = self.all[next as usize].children[0];
            }
            let Some((step, _)) = self.path.pop() else { break };
            let step = &self.all[step as usize];
            corner[usize::from(step.axis)] += step.length;
            corners.push(corner);
            next = step.children[1];
        }
        self.visited += corners.len();
        self.free(stairs.root);
    }

    pub(super) fn end(&self, stairs: &Staircase) -> Point {
        [0, 1].map(|axis| stairs.start[axis] + self.reach(stairs.root, axis))
    }

    /// Keeps the part from `low` to `high` on an axis. The staircase must reach both.
    pub(super) fn clip(&mut self, stairs: &mut Staircase, axis: usize, low: i128, high: i128) {
        let [before, rest] = self.split(stairs.root, axis, low - stairs.start[axis], End::First);
        let [root, after] = self.split(rest, axis, high - low, End::Last);
        let start = [0, 1].map(|axis| stairs.start[axis] + self.reach(before, axis));
        *stairs = Staircase { start, root };
        self.free(before);
        self.free(after);
    }

    /// Makes a staircase go `extra` further on the other axis where it is `at` on this one.
    /// Returns from where to where it went there before.
    pub(super) fn stretch(
        &mut self,
        stairs: &mut Staircase,
        axis: usize,
        at: i128,
        extra: i128,
    ) -> (i128, i128) {
        let [before, rest] = self.split(stairs.root, axis, at - stairs.start[axis], End::First);
        let [there, after] = self.split(rest, axis, 0, End::Last);
        let other = 1 - axis;
        let (from, length) =
            (stairs.start[other] + self.reach(before, other), self.reach(there, other));
        self.free(there);
        stairs.root = self.join([before, after], other, length + extra);
        (from, from + length)
    }

    /// Cuts a tree in two where it has gone `distance` along an axis.
    fn split(&mut self, root: u32, axis: usize, mut distance: i128, end: End) -> [u32; 2] {
        if end == End::First && distance == 0 {
            return [EMPTY, root];
        }
        if end == End::Last && distance == self.reach(root, axis) {
            return [root, EMPTY];
        }
        let holds_cut =
            |reach, distance| distance < reach || distance == reach && end == End::First;
        let mut step = root;
        loop {
            let [left, right] = self.all[step as usize].children;
            let through = self.reach(step, axis) - self.reach(right, axis);
            if holds_cut(self.reach(left, axis), distance) {
                self.path.push((std::mem::replace(&mut step, left), 0));
            } else if holds_cut(through, distance) {
                distance -= self.reach(left, axis);
                break;
            } else {
                distance -= through;
                self.path.push((std::mem::replace(&mut step, right), 1));
            }
        }
        self.visited += 1 + self.path.len();
        let [left, right] = self.splay(step);
        let length = std::mem::take(&mut self.all[step as usize]).length;
        self.free(step);
        [self.extend(left, 0, axis, distance), self.extend(right, 1, axis, length - distance)]
    }

    /// Rotates the step at the end of the path up to the root, and returns its two subtrees.
    fn splay(&mut self, step: u32) -> [u32; 2] {
        let mut subtrees = self.all[step as usize].children;
        while let Some((parent, side)) = self.path.pop() {
            let above = self.path.pop();
            if let Some((grandparent, _)) = above.filter(|above| above.1 == side) {
                self.adopt(grandparent, side, self.all[parent as usize].children[1 - side]);
                self.all[parent as usize].children[1 - side] = grandparent;
            } else if let Some((grandparent, _)) = above {
                self.adopt(grandparent, 1 - side, subtrees[side]);
                subtrees[side] = grandparent;
            }
            self.adopt(parent, side, subtrees[1 - side]);
            subtrees[1 - side] = parent;
        }
        subtrees
    }

    /// Adds a step, unless it has no length, which has the tree on the given side.
    fn extend(&mut self, tree: u32, side: usize, axis: usize, length: i128) -> u32 {
        let children = if side == 0 { [tree, EMPTY] } else { [EMPTY, tree] };
        if length == 0 { tree } else { self.join(children, axis, length) }
    }

    /// Puts a new step between two trees.
    fn join(&mut self, children: [u32; 2], axis: usize, length: i128) -> u32 {
        let index = self.spare.pop().unwrap_or_else(|| {
            self.all.push(Step::default());
            self.all.len() as u32 - 1
        });
        let step = Step { axis: axis as u8, length, reach: [0; 2], children };
        for orphan in std::mem::replace(&mut self.all[index as usize], step).children {
            self.free(orphan);
        }
        self.adopt(index, 0, children[0]);
        index
    }

    fn adopt(&mut self, parent: u32, side: usize, child: u32) {
        let sibling = self.all[parent as usize].children[1 - side];
        let reach = [0, 1].map(|axis| self.reach(child, axis) + self.reach(sibling, axis));
        let parent = &mut self.all[parent as usize];
        (parent.children[side], parent.reach) = (child, reach);
        parent.reach[usize::from(parent.axis)] += parent.length;
    }

    fn reach(&self, tree: u32, axis: usize) -> i128 {
        self.all[tree as usize].reach[axis]
    }

    fn free(&mut self, tree: u32) {
        self.spare.extend((tree != EMPTY).then_some(tree));
    }
}
