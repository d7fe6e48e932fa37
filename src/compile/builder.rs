//! The trie while rules are added to it, before it has a hash.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::error::Problem;
use crate::syntax::MAX_LABEL;
use crate::table::rule_set::RuleSet;
use crate::table::slot::{self, Packing};
use crate::table::word::WORD;

const MAX_NAMES: usize = 1_000_000;

// Within that limit, no field of a slot can overflow.
const _: () = assert!(MAX_LABEL < 1 << slot::LEN_BITS);
const _: () = assert!({
    let widest =
        Packing::new(MAX_NAMES, MAX_NAMES * MAX_LABEL, &[RuleSet::NONE; slot::MAX_RULE_SETS]);
    widest.bytes as usize <= WORD
});

pub(super) const ROOT: u32 = u32::MAX;

pub(crate) struct Node {
    /// An earlier node, or [`ROOT`].
    pub(super) parent: u32,
    pub(crate) label_start: u32,
    pub(super) label_len: u8,
    pub(super) rules: RuleSet,
    pub(super) children: u32,
}

impl Node {
    pub(crate) fn label(&self) -> Range<usize> {
        let start = self.label_start as usize;
        start..start + usize::from(self.label_len)
    }
}

pub(crate) struct Trie {
    pub(crate) nodes: Vec<Node>,
    /// The text that the nodes' labels lie in.
    pub(crate) labels: Vec<u8>,
}

/// The maps only find things; the order of nodes and labels is the text's, so builds repeat.
#[derive(Default)]
pub(crate) struct Builder<'t> {
    nodes: Vec<Node>,
    labels: Vec<u8>,
    label_starts: HashMap<Cow<'t, str>, u32, RandomState>,
    /// By the parent and the start of the label.
    children: HashMap<u64, u32, RandomState>,
    /// The nodes of the last name, from the top. Neighbouring rules share most of them.
    path: Vec<u32>,
}

impl<'t> Builder<'t> {
    pub(super) fn reserve(&mut self, names: usize) {
        self.nodes.reserve(names);
        self.label_starts.reserve(names);
        self.children.reserve(names);
    }

    /// Adds rules to a canonical name, and gives its node.
    pub(crate) fn insert(&mut self, name: Cow<'t, str>, rules: RuleSet) -> Result<u32, Problem> {
        let mut node = ROOT;
        let mut end = name.len();
        for (depth, label) in name.as_bytes().rsplit(|&byte| byte == b'.').enumerate() {
            let start = end - label.len();
            if self.path.get(depth).is_none_or(|&known| self.label_of(known) != label) {
                let label = match &name {
                    Cow::Borrowed(name) => Cow::Borrowed(&name[start..end]),
                    Cow::Owned(name) => Cow::Owned(name[start..end].to_owned()),
                };
                let child = self.child(node, label)?;
                self.path.truncate(depth);
                self.path.push(child);
            }
            node = self.path[depth];
            end = start.saturating_sub(1);
        }
        let known = &mut self.nodes[node as usize].rules;
        *known = known.union(rules);
        Ok(node)
    }

    pub(super) fn parent_rules(&self, node: u32) -> RuleSet {
        let parent = self.nodes.get(self.nodes[node as usize].parent as usize);
        parent.map_or(RuleSet::NONE, |parent| parent.rules)
    }

    fn label_of(&self, node: u32) -> &[u8] {
        &self.labels[self.nodes[node as usize].label()]
    }

    fn child(&mut self, parent: u32, label: Cow<'t, str>) -> Result<u32, Problem> {
        let label_len = label.len() as u8;
        let label_start = *self.label_starts.entry(label).or_insert_with_key(|label| {
            let start = self.labels.len() as u32;
            self.labels.extend_from_slice(label.as_bytes());
            start
        });
        let next = self.nodes.len() as u32;
        let edge = u64::from(parent) << 32 | u64::from(label_start);
        let child = *self.children.entry(edge).or_insert(next);
        if child == next {
            if self.nodes.len() == MAX_NAMES {
                return Err(Problem::TooManyNames);
            }
            if let Some(parent) = self.nodes.get_mut(parent as usize) {
                parent.children += 1;
            }
            let (rules, children) = (RuleSet::NONE, 0);
            self.nodes.push(Node { parent, label_start, label_len, rules, children });
        }
        Ok(child)
    }

    /// Frees the maps, which the hash generator does not need.
    pub(crate) fn finish(self) -> Trie {
        Trie { nodes: self.nodes, labels: self.labels }
    }
}
