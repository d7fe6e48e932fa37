//! From a trie to its table. Runs in `build.rs` and at run time.

use std::cell::RefCell;

use phf_generator::ptrhash::{HashState, generate_hash_with_hash_fn};

use super::error::{ListError, Problem};
use super::label::Label;
use super::rule_set::RuleSet;
use super::table::{ROOT, Slot, Table};
use super::trie::{Node, Trie};

/// A seed seldom fails by chance, so this many failures mean names crafted to collide.
const MAX_SEEDS: usize = 32;

pub(crate) fn compile(trie: Trie<'_>, version: Option<&str>) -> Result<Table, ListError> {
    let (nodes, labels) = trie.into_nodes_and_labels();
    let version = version.map(|version| version.to_owned().into());
    if nodes.is_empty() {
        return Ok(Table { version, ..empty() });
    }
    let hash = generate(nodes.len(), |seed| hash_names(&nodes, &labels, seed))
        .ok_or(Problem::Unhashable.in_list())?;

    let mut slot_of = vec![0; nodes.len()];
    for (slot, &node) in (0..).zip(&hash.map) {
        slot_of[node] = slot;
    }
    let slots = hash.map.iter().map(|&node| {
        let node = &nodes[node];
        let parent = slot_of.get(node.parent as usize).copied().unwrap_or(ROOT);
        let slot = Slot::new(parent, node.label_len.into(), node.rules);
        slot.placed(node.label_start, node.has_children).0
    });
    Ok(Table {
        seed: hash.seed,
        slots: slots.collect(),
        pilots: hash.pilots.into(),
        remap: hash.remap.into(),
        labels: labels.into(),
        version,
    })
}

/// A hash needs a slot to lead to. No label is as short as this one's.
pub(super) fn empty() -> Table {
    Table {
        seed: 0,
        pilots: vec![0].into(),
        remap: Vec::new().into(),
        slots: vec![Slot::new(ROOT, 0, RuleSet::NONE).0].into(),
        labels: Vec::new().into(),
        version: None,
    }
}

fn hash_names(nodes: &[Node], labels: &[u8], seed: u64) -> Vec<u64> {
    let mut hashes = Vec::with_capacity(nodes.len());
    for node in nodes {
        let start = node.label_start as usize;
        let label = Label::new(labels, start, start + usize::from(node.label_len));
        let parent_hash = hashes.get(node.parent as usize).copied().unwrap_or(seed);
        hashes.push(label.hash(parent_hash, seed));
    }
    hashes
}

/// Finds a perfect hash for `count` keys, whose hashes under a seed `hash_all` gives.
fn generate(count: usize, hash_all: impl Fn(u64) -> Vec<u64>) -> Option<HashState> {
    let keys: Vec<usize> = (0..count).collect();
    let attempts = RefCell::new((Vec::new(), Vec::new()));
    let state = generate_hash_with_hash_fn(&keys, |&key, &seed| {
        let (seeds, hashes) = &mut *attempts.borrow_mut();
        if seeds.last() != Some(&seed) {
            seeds.push(seed);
            *hashes = if seeds.len() <= MAX_SEEDS {
                hash_all(seed)
            } else {
                // The generator cannot be told to stop, so it is given keys that it can place.
                keys.iter().map(|&key| phf_shared::ptrhash::hash(&(key as u64), &seed)).collect()
            };
        }
        hashes[key]
    });
    (attempts.into_inner().0.len() <= MAX_SEEDS).then_some(state)
}

#[cfg(test)]
mod tests {
    use super::generate;

    #[test]
    fn gives_up_on_keys_that_always_collide() {
        assert!(generate(2, |seed| vec![seed, seed]).is_none());
        assert!(generate(2, |seed| vec![seed, !seed]).is_some());
    }
}
