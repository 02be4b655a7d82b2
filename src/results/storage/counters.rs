//! A solver's counters, such as `guesses`, in a form of which millions fit in memory.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Counters in the order of their names. In JSON they are an object.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Counters(Box<[(Arc<str>, u64)]>);

impl Counters {
    pub(crate) fn get(&self, name: &str) -> Option<u64> {
        self.iter().find(|&(other, _)| other == name).map(|(_, value)| value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }

    /// Replaces each name by the copy in `names`, so that all records share one.
    pub(super) fn intern(&mut self, names: &mut HashSet<Arc<str>>) {
        for (name, _) in &mut self.0 {
            if let Some(shared) = names.get(name) {
                *name = Arc::clone(shared);
            } else {
                names.insert(Arc::clone(name));
            }
        }
    }
}

impl<Name: Into<Arc<str>>> FromIterator<(Name, u64)> for Counters {
    fn from_iter<I: IntoIterator<Item = (Name, u64)>>(counters: I) -> Self {
        let mut counters: Box<[_]> = counters.into_iter().map(|(name, value)| (name.into(), value)).collect();
        counters.sort();
        Self(counters)
    }
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Counters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::<Arc<str>, u64>::deserialize(deserializer).map(Self::from_iter)
    }
}
