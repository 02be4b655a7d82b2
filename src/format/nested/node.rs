//! A value in a structured document, with its line.

use serde_json::Value;

use crate::format::keys::are_alike;

#[derive(Debug)]
pub(super) struct Node {
    pub(super) line: u64,
    /// Its name, in an object.
    pub(super) key: Option<Box<str>>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// A number or a bare word, as written.
    Atom(Box<str>),
    Text(Box<str>),
    /// A list or an object.
    Group(Vec<Node>),
}

impl Node {
    pub(super) fn key(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    pub(super) fn items(&self) -> &[Node] {
        if let Content::Group(items) = &self.content { items } else { &[] }
    }

    pub(super) fn scalar(&self) -> Option<&str> {
        if let Content::Atom(text) | Content::Text(text) = &self.content { Some(text) } else { None }
    }

    pub(super) fn is_true(&self) -> bool {
        self.scalar().is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub(super) fn is_object(&self) -> bool {
        self.items().iter().any(|item| item.key.is_some())
    }

    /// The field with this name, however it is spelt.
    pub(super) fn field(&self, bare_name: &str) -> Option<&Node> {
        self.items().iter().find(|item| item.key.as_deref().is_some_and(|key| are_alike(key, bare_name)))
    }

    pub(super) fn to_json(&self) -> Value {
        match &self.content {
            Content::Atom(text) => {
                text.to_lowercase().replace("none", "null").parse().unwrap_or_else(|_| (**text).into())
            }
            Content::Text(text) => (**text).into(),
            Content::Group(items) if self.is_object() => {
                items.iter().map(|item| (item.key(), item.to_json())).collect()
            }
            Content::Group(items) => items.iter().map(Self::to_json).collect(),
        }
    }
}
