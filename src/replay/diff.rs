//! Naming the fields in which two values differ.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::walk::{Group, Leaf, Visitor, walk};

/// A value is shown up to this many characters.
const LONGEST_TEXT: usize = 120;

/// One place where two values differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The way there, such as `enemies[3].position.x` or `scores["ann"]`. Empty for the whole value.
    pub path: String,
    /// What the first value has there, or `nothing`.
    pub left: String,
    /// What the second value has there, or `nothing`.
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = if self.path.is_empty() { "the value" } else { &self.path };
        write!(formatter, "{path}: {} against {}", self.left, self.right)
    }
}

/// Every place where two serde values differ, in the order of their fields.
///
/// Maps are matched by key, so their order is no difference, as in [`hash_value`](super::hash_value).
///
/// ```
/// let differences = tictape::replay::diff(&vec![(1, 'a'), (2, 'b')], &vec![(1, 'a'), (2, 'c')]);
/// assert_eq!(differences[0].to_string(), "[1][1]: 'b' against 'c'");
/// ```
///
/// # Panics
///
/// If the value's own `Serialize` returns an error.
pub fn diff<T: Serialize + ?Sized>(left: &T, right: &T) -> Vec<Difference> {
    let mut differences = Vec::new();
    compare(Some(&Node::of(left)), Some(&Node::of(right)), "", &mut differences);
    differences
}

#[derive(PartialEq)]
enum Node {
    Integer(i128),
    Text(String),
    Group(Group, Vec<(Key, Node)>),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Position(usize),
    Field(&'static str),
    Entry(String),
}

impl Node {
    fn of(value: &(impl Serialize + ?Sized)) -> Self {
        let mut builder = Builder::default();
        walk(value, &mut builder);
        builder.root.unwrap_or(Self::Group(Group::Record, Vec::new()))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (group, parts) = match self {
            Self::Integer(value) => return write!(formatter, "{value}"),
            Self::Text(text) => return formatter.write_str(text),
            Self::Group(group, parts) => (group, parts),
        };
        let (open, close) = match group {
            Group::Variant { name, .. } if parts.is_empty() => return formatter.write_str(name),
            Group::Variant { name, .. } => (format!("{name}("), ")"),
            Group::Sequence => ("[".into(), "]"),
            Group::Map => ("{".into(), "}"),
            Group::Record | Group::Entry => ("(".into(), ")"),
        };
        let parts = parts.iter().map(|(key, part)| match key {
            Key::Position(_) => part.to_string(),
            Key::Field(name) => format!("{name}: {part}"),
            Key::Entry(key) => format!("{key}: {part}"),
        });
        write!(formatter, "{open}{}{close}", parts.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Default)]
struct OpenGroup {
    parts: Vec<(Key, Node)>,
    next_key: Option<Key>,
}

#[derive(Default)]
struct Builder {
    open: Vec<OpenGroup>,
    root: Option<Node>,
}

impl Builder {
    fn name_next(&mut self, key: Key) {
        if let Some(group) = self.open.last_mut() {
            group.next_key = Some(key);
        }
    }

    fn add(&mut self, node: Node) {
        match self.open.last_mut() {
            Some(OpenGroup { parts, next_key }) => {
                parts.push((next_key.take().unwrap_or(Key::Position(parts.len())), node));
            }
            None => self.root = Some(node),
        }
    }
}

impl Visitor for Builder {
    fn leaf(&mut self, leaf: Leaf) {
        self.add(match leaf {
            Leaf::Signed(value) => Node::Integer(value.into()),
            Leaf::Unsigned(value) => Node::Integer(value.into()),
            Leaf::WideSigned(value) => Node::Integer(value),
            Leaf::WideUnsigned(value) => Node::Text(value.to_string()),
            Leaf::Unit => Node::Text("()".into()),
            Leaf::Bool(value) => Node::Text(value.to_string()),
            Leaf::Single(value) => Node::Text(format!("{value:?}")),
            Leaf::Double(value) => Node::Text(format!("{value:?}")),
            Leaf::Char(value) => Node::Text(format!("{value:?}")),
            Leaf::Text(value) => Node::Text(format!("{value:?}")),
        });
    }

    fn open(&mut self, _: Group) {
        self.open.push(OpenGroup::default());
    }

    fn field(&mut self, name: &'static str) {
        self.name_next(Key::Field(name));
    }

    fn close(&mut self, group: Group, _: usize) {
        let mut parts = self.open.pop().unwrap_or_default().parts;
        if group == Group::Entry
            && let (Some((_, value)), Some((_, key))) = (parts.pop(), parts.pop())
        {
            self.name_next(Key::Entry(key.to_string()));
            return self.add(value);
        }
        if group == Group::Map {
            parts.sort_by(|(first, _), (second, _)| first.cmp(second));
        }
        self.add(Node::Group(group, parts));
    }
}

fn compare(left: Option<&Node>, right: Option<&Node>, path: &str, found: &mut Vec<Difference>) {
    match (left, right) {
        _ if left == right => {}
        (Some(Node::Group(group, left)), Some(Node::Group(other, right))) if group == other => {
            let is_wrapper = matches!(group, Group::Variant { .. }) && left.len() == 1;
            let mut unmatched: BTreeMap<_, _> =
                right.iter().map(|(key, part)| (key, part)).collect();
            for (key, part) in left {
                compare(Some(part), unmatched.remove(key), &join(path, key, is_wrapper), found);
            }
            for (key, part) in unmatched {
                compare(None, Some(part), &join(path, key, is_wrapper), found);
            }
        }
        _ => found.push(Difference { path: path.into(), left: show(left), right: show(right) }),
    }
}

/// The one unnamed field of a wrapper such as `Some` adds nothing to a path.
fn join(path: &str, key: &Key, is_wrapper: bool) -> String {
    match key {
        Key::Position(_) if is_wrapper => path.into(),
        Key::Position(position) => format!("{path}[{position}]"),
        Key::Entry(key) => format!("{path}[{key}]"),
        Key::Field(name) if path.is_empty() => (*name).into(),
        Key::Field(name) => format!("{path}.{name}"),
    }
}

fn show(node: Option<&Node>) -> String {
    let text = node.map_or("nothing".into(), Node::to_string);
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[derive(Clone, Serialize)]
    enum Mood {
        Idle,
        Chasing { target: Option<u8> },
    }

    #[derive(Clone, Serialize)]
    struct World {
        moods: Vec<Mood>,
        scores: HashMap<(u8, &'static str), f32>,
    }

    fn after(change: impl FnOnce(&mut World)) -> Vec<String> {
        let world = || World {
            moods: vec![Mood::Idle, Mood::Chasing { target: Some(1) }],
            scores: (0..20).map(|team| ((team, "ann"), f32::NAN)).collect(),
        };
        let mut changed = world();
        change(&mut changed);
        diff(&world(), &changed).iter().map(Difference::to_string).collect()
    }

    #[test]
    fn equal_values_have_no_differences_whatever_the_order_of_their_maps() {
        assert_eq!(after(|_| {}), [""; 0]);
    }

    #[test]
    fn paths_lead_through_lists_variants_and_maps() {
        let retarget = |world: &mut World| world.moods[1] = Mood::Chasing { target: Some(2) };
        assert_eq!(after(retarget), ["moods[1].target: 1 against 2"]);
        assert_eq!(
            after(|world| world.moods[1] = Mood::Idle),
            ["moods[1]: Chasing(target: Some(1)) against Idle"]
        );
        assert_eq!(
            after(|world| _ = world.scores.insert((3, "ann"), 0.1)),
            [r#"scores[(3, "ann")]: NaN against 0.1"#]
        );
    }

    #[test]
    fn a_part_on_one_side_only_is_named() {
        assert_eq!(after(|world| world.moods.push(Mood::Idle)), ["moods[2]: nothing against Idle"]);
        assert_eq!(
            after(|world| _ = world.scores.remove(&(0, "ann"))),
            [r#"scores[(0, "ann")]: NaN against nothing"#]
        );
    }
}
