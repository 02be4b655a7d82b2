//! A lenient parser for lists and objects as programs write them: commas are optional, and any brackets will do.

use super::tokens::{self, Token};
use super::{Content, Field, MAX_DEPTH, Node};

/// A list or an object that is still open.
struct OpenBracket {
    line: u64,
    closer: char,
    items: Vec<Node>,
    fields: Vec<Field>,
    /// The name of the next value.
    name: Option<String>,
    /// Whether no value has come since the bracket or the last comma.
    expects_value: bool,
}

impl OpenBracket {
    fn add(&mut self, node: Node) {
        match self.name.take() {
            Some(name) => self.fields.push(Field::new(name, node)),
            None => self.items.push(node),
        }
        self.expects_value = false;
    }

    fn into_node(mut self) -> Node {
        let content = if self.closer == ')' && self.items.len() == 1 {
            // Parentheses around one value are a call, as in `int64(5)` or `array([...], dtype=int)`.
            self.items.remove(0).content
        } else if self.fields.is_empty() {
            Content::List(self.items)
        } else {
            self.fields.extend(self.items.into_iter().map(|node| Field::new(String::new(), node)));
            Content::Object(self.fields)
        };
        Node { line: self.line, content }
    }
}

/// The value that text holds, or the line and message of its syntax error.
pub(super) fn parse(text: &str, first_line: u64) -> Result<Node, (u64, String)> {
    let mut open = Vec::new();
    for (number, mut line) in (first_line..).zip(text.split('\n')) {
        while let Some(token) = tokens::take(&mut line).map_err(|cause| (number, cause))? {
            if let Some(root) = read(token, number, &mut open).map_err(|cause| (number, cause.into()))? {
                return Ok(root);
            }
        }
    }
    Err((first_line, "the bracket that opens here is never closed".into()))
}

/// Adds a token to the innermost open list or object. It gives the whole value once the outermost bracket closes.
fn read(token: Token, line: u64, open: &mut Vec<OpenBracket>) -> Result<Option<Node>, &'static str> {
    if let Token::Open(closer) = token {
        open.push(OpenBracket { line, closer, items: Vec::new(), fields: Vec::new(), name: None, expects_value: true });
        return if open.len() > MAX_DEPTH { Err("brackets are nested too deeply") } else { Ok(None) };
    }
    let mut group = open.pop().ok_or("a value stands outside the brackets")?;
    let node = |content| Node { line, content };
    match token {
        // An opening token cannot occur here, since it was handled above. The type of a closing bracket is not checked:
        // any of them closes the innermost group.
        Token::Open(_) | Token::Close(_) => match open.pop() {
            Some(outer) => {
                let inner = std::mem::replace(&mut group, outer);
                group.add(inner.into_node());
            }
            None => return Ok(Some(group.into_node())),
        },
        Token::Comma => {
            // Two commas in a row leave out a value, which is a blank.
            if group.expects_value && group.closer == ']' {
                group.add(Node::text(line, ""));
            }
            group.expects_value = true;
        }
        Token::Colon => {
            let name = group.items.pop().and_then(|item| item.scalar().map(String::from));
            group.name = Some(name.ok_or("a colon here has no name before it")?);
        }
        Token::Text(raw) => {
            let unescaped = raw.contains('\\').then(|| serde_json::from_str(&format!("\"{raw}\"")).ok()).flatten();
            group.add(node(Content::Text(unescaped.unwrap_or_else(|| raw.into()))));
        }
        Token::Word(word) => group.add(node(Content::word(word))),
    }
    open.push(group);
    Ok(None)
}
