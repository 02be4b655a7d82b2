//! Activities (VSIDS, from Chaff): decide next on the variable that has taken part in the most recent conflicts.
//!
//! Old conflicts should count for less. Shrinking every activity would be slow, so each new bump grows instead.

/// Activities are scaled down on reaching this, long before they would overflow.
const CEILING: f64 = 1e100;

/// The variables in order of activity. Equal ones go in the order of their numbers, which is reading order.
pub(super) struct Activities {
    activity: Vec<f64>,
    bump: f64,
    /// A binary heap of variables: each goes before its two children.
    heap: Vec<usize>,
    /// Where each variable is in the heap, if it is there.
    place: Vec<Option<u32>>,
}

impl Activities {
    pub(super) fn new(variables: usize) -> Self {
        let place = (0..variables as u32).map(Some).collect();
        Self { activity: vec![0.0; variables], bump: 1.0, heap: (0..variables).collect(), place }
    }

    /// Credits a variable with a part in the current conflict.
    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.bump;
        if let Some(place) = self.place[variable] {
            self.rise(variable, place as usize);
        }
    }

    /// Makes all conflicts so far count for less than the next, by this factor.
    pub(super) fn decay(&mut self, factor: f64) {
        self.bump /= factor;
        if self.bump > CEILING {
            self.bump /= CEILING;
            for activity in &mut self.activity {
                *activity /= CEILING;
            }
        }
    }

    /// Takes out the most active variable.
    pub(super) fn pop(&mut self) -> Option<usize> {
        let &top = self.heap.first()?;
        let last = self.heap[self.heap.len() - 1];
        self.heap.pop();
        self.place[top] = None;
        if top != last {
            self.sink(last, 0);
        }
        Some(top)
    }

    /// Puts a variable back, if it was taken out.
    pub(super) fn insert(&mut self, variable: usize) {
        if self.place[variable].is_none() {
            self.heap.push(variable);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    fn goes_before(&self, a: usize, b: usize) -> bool {
        // The higher activity goes first. The numbers are crossed over, so that on a tie the lower number does.
        (self.activity[a], b) > (self.activity[b], a)
    }

    fn rise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.goes_before(variable, self.heap[(place - 1) / 2]) {
            let parent = (place - 1) / 2;
            self.put(self.heap[parent], place);
            place = parent;
        }
        self.put(variable, place);
    }

    fn sink(&mut self, variable: usize, mut place: usize) {
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, 2 * place + 2);
            let right_goes_first = right < self.heap.len() && self.goes_before(self.heap[right], self.heap[left]);
            let child = if right_goes_first { right } else { left };
            if !self.goes_before(self.heap[child], variable) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }

    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable;
        self.place[variable] = Some(place as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recent_conflict_outweighs_an_old_one_and_ties_go_in_reading_order() {
        let mut activities = Activities::new(6);
        assert_eq!(activities.pop(), Some(0));
        for variable in [4, 2, 0] {
            activities.bump(variable);
            activities.decay(0.99);
        }
        activities.insert(0);
        activities.insert(4);
        assert_eq!(std::iter::from_fn(|| activities.pop()).collect::<Vec<_>>(), [0, 2, 4, 1, 3, 5]);
    }
}
