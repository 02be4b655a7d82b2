//! A value in a structured document, with its line.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde_json::Value;
use smallvec::SmallVec;

use crate::format::field_names::{Role, truth};
use crate::format::rule_names::bare;

#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub(crate) line: u64,
    pub(crate) content: Content<'a>,
}

#[derive(Debug)]
pub(crate) enum Content<'a> {
    /// A number or a word without quotes, such as `true` or `None`.
    Word(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// A list of numbers from 0 to 9, a byte each. Nearly every list in a puzzle file is one.
    Digits(SmallVec<[u8; 16]>),
    /// The fields in the order of the file.
    Object(Vec<Field<'a>>),
}

#[derive(Debug)]
pub(crate) struct Field<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) role: Role,
    pub(crate) node: Node<'a>,
}

impl<'a> Field<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, node: Node<'a>) -> Self {
        let name = name.into();
        Self { role: Role::of(&name), name, node }
    }
}

impl Content<'_> {
    pub(crate) fn digit(digit: u8) -> Self {
        Self::Word("0123456789"[digit.into()..=digit.into()].into())
    }
}

impl<'a> Node<'a> {
    pub(crate) fn text(line: u64, text: &'a str) -> Self {
        Self { line, content: Content::Text(text.into()) }
    }

    /// The items of a list, and none for anything else. Those of a list of digits are shared, and have no line.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Node<'a>> {
        static SHARED: LazyLock<[Node<'static>; 10]> =
            LazyLock::new(|| std::array::from_fn(|digit| Node { line: 0, content: Content::digit(digit as u8) }));
        let nodes = if let Content::List(nodes) = &self.content { &nodes[..] } else { &[] };
        nodes.iter().chain(self.digits().unwrap_or_default().iter().map(|&digit| &SHARED[usize::from(digit)]))
    }

    pub(crate) fn digits(&self) -> Option<&[u8]> {
        if let Content::Digits(digits) = &self.content { Some(digits) } else { None }
    }

    pub(crate) fn item_count(&self) -> usize {
        match &self.content {
            Content::List(nodes) => nodes.len(),
            Content::Digits(digits) => digits.len(),
            _ => 0,
        }
    }

    /// The items of a list of two.
    pub(crate) fn pair(&self) -> Option<(&Node<'a>, &Node<'a>)> {
        self.items().next().zip(self.items().nth(1)).filter(|_| self.item_count() == 2)
    }

    /// Whether it is a list or an object with something in it.
    pub(crate) fn has_children(&self) -> bool {
        self.item_count() > 0 || self.is_object()
    }

    /// The fields of an object, and none for anything else.
    pub(crate) fn fields(&self) -> &[Field<'a>] {
        if let Content::Object(fields) = &self.content { fields } else { &[] }
    }

    /// The items of a list, or the values of an object.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Node<'a>> {
        self.items().chain(self.fields().iter().map(|field| &field.node))
    }

    /// The text of a word or a string.
    #[inline]
    pub(crate) fn scalar(&self) -> Option<&str> {
        match &self.content {
            Content::Word(text) => Some(text),
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it is an object with something in it.
    pub(crate) fn is_object(&self) -> bool {
        !self.fields().is_empty()
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(&self.content, Content::Word(word) if ["null", "None", "nil"].contains(&&**word))
    }

    /// The field with exactly this name.
    pub(crate) fn get(&self, name: &str) -> Option<&Node<'a>> {
        self.fields().iter().find(|field| field.name == name).map(|field| &field.node)
    }

    /// The first field whose bare name is among these.
    pub(crate) fn any_of(&self, names: &[&str]) -> Option<&Node<'a>> {
        self.fields().iter().find(|field| names.contains(&&*bare(&field.name))).map(|field| &field.node)
    }

    /// Reads the value as a boolean, if it is one such as `true`, `1`, `"yes"` or `{"active": true}`. An empty list is
    /// `false`.
    pub(crate) fn truth(&self) -> Option<bool> {
        match self.scalar() {
            Some(word) => truth(word.trim()),
            None if !self.has_children() => Some(false),
            None => self.any_of(&["active", "enabled", "on", "value"])?.truth(),
        }
    }

    /// The value as a whole number, if it is one. Numeric libraries write 5 as `5.0`.
    pub(crate) fn whole_number(&self) -> Option<usize> {
        let text = self.scalar()?.trim();
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }

    pub(crate) fn is_off(&self) -> bool {
        self.truth() == Some(false)
    }

    /// The same value as a `serde_json::Value`, from which serde can fill a struct.
    pub(crate) fn to_json(&self) -> Value {
        match &self.content {
            _ if self.is_null() => Value::Null,
            Content::Word(word) => match self.whole_number().filter(|_| word.len() < 16) {
                Some(number) => number.into(),
                // A long run of digits is a puzzle without quotes, which floating point would round.
                None if word.bytes().all(|byte| byte.is_ascii_digit()) => word.as_ref().into(),
                None => word.to_lowercase().parse().unwrap_or_else(|_| word.as_ref().into()),
            },
            Content::Text(text) => text.as_ref().into(),
            Content::List(_) | Content::Digits(_) => self.items().map(Self::to_json).collect(),
            Content::Object(fields) => fields.iter().map(|field| (&*field.name, field.node.to_json())).collect(),
        }
    }
}
