//! The queue of constraints that must be looked at again, in which each stands at most once.

use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct WorkQueue {
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl WorkQueue {
    /// A queue for `count` constraints, all of which are waiting.
    pub(super) fn full(count: usize) -> Self {
        Self { waiting: (0..count as u32).collect(), is_waiting: vec![true; count] }
    }

    #[inline]
    pub(super) fn push_all(&mut self, constraints: &[u32]) {
        for &constraint in constraints {
            if !std::mem::replace(&mut self.is_waiting[constraint as usize], true) {
                self.waiting.push_back(constraint);
            }
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let constraint = self.waiting.pop_front()? as usize;
        self.is_waiting[constraint] = false;
        Some(constraint)
    }

    pub(super) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
