//! The clause store: all clauses in one array, and the choice of which learned ones to forget.

use crate::backends::lit::Lit;

/// Where a clause starts in the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseId(pub(super) u32);

/// Where an explanation starts in the store: a list of false literals that lasts only until its level is undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct ExplanationId(u32);

/// The words before a clause's literals: its length, and its index among the learned clauses.
const HEADER: usize = 2;

/// The index of a clause that is never forgotten.
const PERMANENT: u32 = u32::MAX;

/// The factor by which the past uses of a clause fade each time that another clause is learned.
const CLAUSE_DECAY: f32 = 0.9998;

/// Activities are scaled down by `RESCALE` when the bump passes `LARGEST_BUMP`, long before they would overflow.
const LARGEST_BUMP: f32 = 1e20;
const RESCALE: f32 = 1e-20;
/// A learned clause with no more glue than this is never forgotten.
const LASTING_GLUE: u32 = 5;

/// What decides whether a learned clause is worth keeping.
#[derive(Debug, Clone, Copy)]
struct Learned {
    id: ClauseId,
    /// The number of decision levels among its literals (Audemard and Simon's "glue").
    glue: u32,
    /// How often it took part in a conflict, with recent ones counting for more.
    activity: f32,
}

pub(super) struct ClauseStore {
    /// Each clause's header and then its literals, so that a visit touches one stretch of memory.
    words: Vec<Lit>,
    learned: Vec<Learned>,
    /// What a use adds to a clause's activity. It grows, which makes all earlier uses fade.
    bump: f32,
    /// Each explanation's length and then its literals.
    explanations: Vec<Lit>,
    /// For each open decision, where its explanations start.
    levels: Vec<usize>,
}

impl ClauseStore {
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), learned: Vec::new(), bump: 1.0, explanations: Vec::new(), levels: Vec::new() }
    }

    pub(super) fn add_permanent(&mut self, literals: &[Lit]) -> ClauseId {
        self.add(literals, PERMANENT)
    }

    pub(super) fn add_learned(&mut self, literals: &[Lit], glue: u32) -> ClauseId {
        let id = self.add(literals, self.learned.len() as u32);
        self.learned.push(Learned { id, glue, activity: self.bump });
        self.bump /= CLAUSE_DECAY;
        if self.bump > LARGEST_BUMP {
            self.bump *= RESCALE;
            for clause in &mut self.learned {
                clause.activity *= RESCALE;
            }
        }
        id
    }

    fn add(&mut self, literals: &[Lit], index: u32) -> ClauseId {
        let id = ClauseId(self.words.len() as u32);
        self.words.extend([Lit(literals.len() as u32), Lit(index)]);
        self.words.extend_from_slice(literals);
        id
    }

    #[inline]
    pub(super) fn literals(&self, id: ClauseId) -> &[Lit] {
        let start = id.0 as usize;
        &self.words[start + HEADER..][..self.words[start].index()]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, id: ClauseId) -> &mut [Lit] {
        let (start, length) = (id.0 as usize, self.words[id.0 as usize].index());
        &mut self.words[start + HEADER..][..length]
    }

    pub(super) fn add_explanation(&mut self, literals: impl Iterator<Item = Lit>) -> ExplanationId {
        let start = self.explanations.len();
        self.explanations.push(Lit(0));
        self.explanations.extend(literals);
        self.explanations[start] = Lit((self.explanations.len() - start - 1) as u32);
        ExplanationId(start as u32)
    }

    #[inline]
    pub(super) fn explanation(&self, id: ExplanationId) -> &[Lit] {
        let start = id.0 as usize;
        &self.explanations[start + 1..][..self.explanations[start].index()]
    }

    /// Notes a decision, to which the explanations from now on belong.
    pub(super) fn open_level(&mut self) {
        self.levels.push(self.explanations.len());
    }

    /// Drops the explanations of every decision after the first `level`.
    pub(super) fn backtrack(&mut self, level: u32) {
        self.explanations.truncate(self.levels[level as usize]);
        self.levels.truncate(level as usize);
    }

    pub(super) fn learned_count(&self) -> usize {
        self.learned.len()
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub(super) fn note_use(&mut self, id: ClauseId) {
        if let Some(clause) = self.learned.get_mut(self.words[id.0 as usize + 1].index()) {
            clause.activity += self.bump;
        }
    }

    /// Forgets all but the `keep` most useful learned clauses. That moves every clause from the first learned one on,
    /// so none of them may be a reason. It returns the position of the first learned clause, and the new positions of
    /// the clauses from there on, which must be watched again.
    pub(super) fn forget_all_but(&mut self, keep: usize) -> (ClauseId, Vec<ClauseId>) {
        let old = std::mem::take(&mut self.learned);
        let usefulness = |clause: &Learned| clause.activity / u64::from(clause.glue).pow(2) as f32;
        let usefulness: Vec<f32> = old.iter().map(usefulness).collect();
        let mut ranked = usefulness.clone();
        let threshold = *ranked.select_nth_unstable_by(keep, |a, b| b.total_cmp(a)).1;

        let first = old[0].id;
        let (mut from, mut to, mut kept) = (first.0 as usize, first.0 as usize, Vec::new());
        while from < self.words.len() {
            let (size, index) = (HEADER + self.words[from].index(), self.words[from + 1].index());
            let learned = old.get(index);
            if learned.is_none_or(|clause| usefulness[index] > threshold || clause.glue <= LASTING_GLUE) {
                let id = ClauseId(to as u32);
                self.words.copy_within(from..from + size, to);
                if let Some(&clause) = learned {
                    self.words[to + 1] = Lit(self.learned.len() as u32);
                    self.learned.push(Learned { id, ..clause });
                }
                kept.push(id);
                to += size;
            }
            from += size;
        }
        self.words.truncate(to);
        (first, kept)
    }
}
