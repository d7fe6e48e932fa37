//! From a trie to its table. Runs in `build.rs` and at run time.

pub(crate) mod builder;
pub(crate) mod error;
pub(crate) mod reader;
mod sections;

use std::cell::RefCell;
use std::cmp::Reverse;

use phf_generator::ptrhash::{HashState, generate_hash_with_hash_fn};

use crate::table::Table;
use crate::table::label_key::LabelKey;
use crate::table::rule_set::RuleSet;
use crate::table::shortcut::{self, Ending, Shortcut};
use crate::table::slot::{Packing, Slot};
use crate::table::word::{WORD, caseless};
use builder::{Node, ROOT, Trie};
use error::{ListError, Problem};

/// A seed seldom fails by chance, so this many failures mean names crafted to collide.
const MAX_SEEDS: usize = 32;

/// The filter then lets through about 1% of the names that are not in the list.
const FILTER_BITS_PER_NAME: usize = 16;

pub(crate) fn compile(trie: Trie, version: Option<&str>) -> Result<Table, ListError> {
    let Trie { nodes, mut labels } = trie;
    let version = version.map(|version| version.to_owned().into());
    if nodes.is_empty() {
        return Ok(Table { version, ..empty() });
    }
    let packing = Packing::new(nodes.len(), labels.len(), &rule_sets(&nodes));
    labels.extend([0; WORD]);
    let hash = generate(nodes.len(), |seed| hash_names(&nodes, &labels, seed))
        .ok_or(Problem::Unhashable.in_list())?;
    let table = Table {
        seed: hash.seed,
        slots: pack_slots(&nodes, &hash.map, &packing).into(),
        slot_count: nodes.len() as u32,
        packing,
        pilots: hash.pilots.into(),
        remap: hash.remap.into(),
        shortcut: shortcut(&nodes, &labels),
        labels: labels.into(),
        version,
    };
    finds_every_name(&table, &nodes).then_some(table).ok_or(Problem::Unhashable.in_list())
}

/// `phf` calls this perfect hash experimental. Should its generator and its lookup ever disagree,
/// the list must fail to compile, and not lose rules.
fn finds_every_name(table: &Table, nodes: &[Node]) -> bool {
    let mut places = Vec::with_capacity(nodes.len());
    nodes.iter().all(|node| {
        let parent = places.get(node.parent as usize).copied().unwrap_or(table.root());
        let label = LabelKey::new(&table.labels, node.label().start, node.label().end);
        table.child(parent, label).is_some_and(|(place, slot)| {
            places.push(place);
            slot.rules == node.rules
        })
    })
}

/// Each that is in use, once.
fn rule_sets(nodes: &[Node]) -> Vec<RuleSet> {
    let used = nodes.iter().fold(0u64, |used, node| used | 1 << node.rules.0);
    (0..64).filter(|bits| used >> bits & 1 != 0).map(RuleSet).collect()
}

/// A hash needs a slot to lead to. No label is as short as this one's.
pub(crate) fn empty() -> Table {
    Table {
        seed: 0,
        pilots: vec![0].into(),
        remap: Vec::new().into(),
        slots: vec![0; WORD].into(),
        slot_count: 1,
        packing: Packing::new(1, 0, &[RuleSet::NONE]),
        labels: Vec::new().into(),
        shortcut: shortcut(&[], &[]),
        version: None,
    }
}

/// `order` has the node of each slot.
fn pack_slots(nodes: &[Node], order: &[usize], packing: &Packing) -> Vec<u8> {
    let mut slot_of = vec![0; nodes.len()];
    for (slot, &node) in (0..).zip(order) {
        slot_of[node] = slot;
    }
    let mut slots = Vec::with_capacity(nodes.len() * usize::from(packing.bytes) + WORD);
    for node in order.iter().map(|&node| &nodes[node]) {
        let slot = Slot {
            parent: slot_of.get(node.parent as usize).copied().unwrap_or(nodes.len() as u32),
            label_start: node.label_start,
            label_len: node.label().len(),
            rules: node.rules,
            has_children: node.children > 0,
        };
        slots.extend(&packing.pack(slot)[..packing.bytes.into()]);
    }
    slots.extend([0; WORD]);
    slots
}

fn shortcut(nodes: &[Node], labels: &[u8]) -> Shortcut {
    let is_short_plain_tld = |node: &&Node| {
        node.parent == ROOT
            && node.rules == RuleSet::PLAIN_ICANN
            && node.label().len() <= size_of::<u32>()
    };
    let mut tlds: Vec<&Node> = nodes.iter().filter(is_short_plain_tld).collect();
    let children: usize = tlds.iter().map(|tld| tld.children as usize).sum();
    let filter = vec![0; children * FILTER_BITS_PER_NAME / 64 + 1].into();
    let mut shortcut = Shortcut { tlds: [[0; 2]; shortcut::TLD_PLACES], filter };

    // The last two to claim a place keep it. The list's best sign of wide use is many children.
    tlds.sort_by_key(|tld| (tld.children, Reverse(tld.label_len)));
    for tld in tlds {
        let tld = first_word(&labels[tld.label()]);
        let place = &mut shortcut.tlds[shortcut::place(tld)];
        *place = [tld as u32, place[0]];
    }
    for node in nodes {
        if let Some(tld) = nodes.get(node.parent as usize).filter(is_short_plain_tld) {
            let (label, tld) = (&labels[node.label()], &labels[tld.label()]);
            let name = [label, b".", tld, &[0; WORD]].concat();
            let (word, bits) = shortcut.bits_for(Ending::new(&name, name.len() - WORD));
            shortcut.filter.to_mut()[word] |= bits;
        }
    }
    shortcut
}

fn first_word<'b>(bytes: impl IntoIterator<Item = &'b u8>) -> u64 {
    caseless((0..WORD).zip(bytes).fold(0, |word, (at, &byte)| word | u64::from(byte) << (8 * at)))
}

fn hash_names(nodes: &[Node], labels: &[u8], seed: u64) -> Vec<u64> {
    let mut hashes = Vec::with_capacity(nodes.len());
    for node in nodes {
        let label = LabelKey::new(labels, node.label().start, node.label().end);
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
    use super::*;

    #[test]
    fn a_table_that_loses_a_name_is_noticed() {
        let trie = || {
            let mut builder = builder::Builder::default();
            for number in 0..100 {
                builder.insert(format!("a{number}.com").into(), RuleSet::PLAIN_ICANN).unwrap();
            }
            builder.finish()
        };
        let mut table = compile(trie(), None).unwrap();
        assert!(finds_every_name(&table, &trie().nodes));
        table.pilots.to_mut().reverse();
        assert!(!finds_every_name(&table, &trie().nodes));
    }

    #[test]
    fn gives_up_on_keys_that_always_collide() {
        assert!(generate(2, |seed| vec![seed, seed]).is_none());
        assert!(generate(2, |seed| vec![seed, !seed]).is_some());
    }
}
