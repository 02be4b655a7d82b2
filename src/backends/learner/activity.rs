//! The variables in order of how much they took part in recent conflicts (Chaff's VSIDS), as a binary heap.

/// The factor by which all earlier conflicts fade at each new one.
const DECAY: f32 = 0.995;

/// Scores are scaled down by `RESCALE` when the bump passes `LARGEST_BUMP`, before they would overflow.
const LARGEST_BUMP: f32 = 1e30;
const RESCALE: f32 = 1e-30;
/// The position of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;

pub(super) struct Activity {
    scores: Vec<f32>,
    /// What a conflict adds to a score. It grows, which makes all earlier conflicts fade.
    bump: f32,
    /// Every unassigned variable, and some assigned ones. None has a higher score than its parent.
    heap: Vec<u32>,
    positions: Vec<u32>,
}

impl Activity {
    pub(super) fn new(variables: usize) -> Self {
        let in_order: Vec<u32> = (0..variables as u32).collect();
        Self { scores: vec![0.0; variables], bump: 1.0, heap: in_order.clone(), positions: in_order }
    }

    pub(super) fn score(&self, variable: usize) -> f32 {
        self.scores[variable]
    }

    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.bump;
        if self.positions[variable] != ABSENT {
            self.sift_up(self.positions[variable] as usize, variable as u32);
        }
    }

    /// Makes the conflicts so far count for less than the next.
    pub(super) fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > LARGEST_BUMP {
            self.bump *= RESCALE;
            for score in &mut self.scores {
                *score *= RESCALE;
            }
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, variable: usize) {
        if self.positions[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1, variable as u32);
        }
    }

    /// Takes out the variable with the highest score.
    pub(super) fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            // The hole at the root sinks all the way to a leaf, and `last` rises from there. That avoids a comparison
            // with `last` at each level, which is hard to predict, and `last` seldom rises far.
            let mut hole = 0;
            while let Some(&[left, right]) = self.heap.get(2 * hole + 1..2 * hole + 3) {
                let child = 2 * hole + 1 + usize::from(self.scores[right as usize] > self.scores[left as usize]);
                self.place(hole, self.heap[child]);
                hole = child;
            }
            if let Some(&only_child) = self.heap.get(2 * hole + 1) {
                self.place(hole, only_child);
                hole = 2 * hole + 1;
            }
            self.sift_up(hole, last);
        }
        self.positions[top as usize] = ABSENT;
        Some(top as usize)
    }

    #[inline]
    fn sift_up(&mut self, mut hole: usize, variable: u32) {
        let score = self.scores[variable as usize];
        while hole > 0 {
            let parent = self.heap[(hole - 1) / 2];
            if self.scores[parent as usize] >= score {
                break;
            }
            self.place(hole, parent);
            hole = (hole - 1) / 2;
        }
        self.place(hole, variable);
    }

    #[inline]
    fn place(&mut self, position: usize, variable: u32) {
        self.heap[position] = variable;
        self.positions[variable as usize] = position as u32;
    }
}
