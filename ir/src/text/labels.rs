//! The names under which a text refers to structs, fields, globals, failures and sites.
//!
//! A program's names need not be unique, nor be words. A *label* is both: the name, quoted if it is
//! no word, with `#` and a number if anything else has that name.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::cursor::is_word;
use super::literals::is_reserved;
use crate::{FailureId, GlobalId, Program, Site, StructId, Tag, reverse_postorder};

/// Deeper arrays are written as numbers.
const DEEPEST_SPELT: u64 = 8;

#[derive(Default)]
pub struct Labels {
    pub structs: SecondaryMap<StructId, String>,
    pub fields: SecondaryMap<StructId, Vec<String>>,
    pub globals: SecondaryMap<GlobalId, String>,
    pub failures: SecondaryMap<FailureId, String>,
    /// The failures without a handler that the code uses, in the order of first use.
    pub used_failures: Vec<FailureId>,
    pub sites: SecondaryMap<Site, Option<usize>>,
    /// The sites that the code uses, each after its caller.
    pub used_sites: Vec<Site>,
}

impl Labels {
    pub fn new(program: &Program) -> Labels {
        let mut labels = Labels::default();
        for func in program.functions.values() {
            for block in reverse_postorder(func) {
                for &inst in func[block].insts.iter().filter(|&&inst| func.constant(inst).is_none()) {
                    labels.use_site(program, func[inst].site);
                    if let Some((failure, _)) = func[inst].op.failure() {
                        labels.use_failure(program, failure);
                    }
                }
                labels.use_site(program, func[block].site);
            }
        }
        let structs = program.structs.iter().map(|(id, def)| (id, def.qualified_name.as_str()));
        labels.structs = label_each(structs.collect());
        let globals = program.globals.iter().map(|(id, def)| (id, def.name.as_str()));
        labels.globals = label_each(globals.collect());
        let failures = labels.used_failures.iter().map(|&id| (id, program.failures[id].name));
        labels.failures = label_each(failures.collect());
        for (id, def) in &program.structs {
            let names: Vec<&str> = def.fields.iter().map(|field| field.name.as_str()).collect();
            labels.fields[id] = distinguish(&names, |_| false);
        }
        labels
    }

    fn use_failure(&mut self, program: &Program, id: FailureId) {
        if program.failures[id].handler.is_none() && !self.used_failures.contains(&id) {
            self.used_failures.push(id);
        }
    }

    fn use_site(&mut self, program: &Program, site: Option<Site>) {
        let chain = std::iter::successors(site, |&site| program.sites[site].caller);
        let unseen: Vec<Site> = chain.take_while(|&site| self.sites[site].is_none()).collect();
        for site in unseen.into_iter().rev() {
            self.sites[site] = Some(self.used_sites.len());
            self.used_sites.push(site);
        }
    }

    pub fn tag(&self, program: &Program, tag: Tag) -> String {
        match (tag.element(), StructId::of_tag(tag)) {
            _ if tag.depth() > DEEPEST_SPELT => format!("Tag{}", tag.0),
            (Some(element), _) if tag != Tag::STRING => format!("Array{{{}}}", self.tag(program, element)),
            (_, Some(id)) => self.structs[id].clone(),
            _ => program.tag_name(tag),
        }
    }
}

/// A name as one token.
pub fn quote(name: &str) -> String {
    if is_word(name) { name.into() } else { format!("{name:?}") }
}

fn label_each<Id: EntityRef>(named: Vec<(Id, &str)>) -> SecondaryMap<Id, String> {
    let (ids, names): (Vec<Id>, Vec<&str>) = named.into_iter().unzip();
    ids.into_iter().zip(distinguish(&names, is_reserved)).collect()
}

fn distinguish(names: &[&str], is_taken: fn(&str) -> bool) -> Vec<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let label = |(index, &name): (usize, &&str)| {
        if counts[name] > 1 || is_taken(name) { format!("{}#{index}", quote(name)) } else { quote(name) }
    };
    names.iter().enumerate().map(label).collect()
}
