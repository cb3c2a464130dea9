//! Turns a chain of tests of one value against constants, or of its tag, into a switch, which the
//! back end makes a jump table or a tree of comparisons.

use std::collections::BTreeMap;

use cranelift_entity::EntitySet;
use pjuliac_ir::{Block, Builder, Cfg, Cond, Edge, Function, Op, Terminator, Ty, TypeTest, Value};

use crate::analysis::use_counts;

/// A shorter chain of branches beats an indirect jump, whether or not its outcome is easy to predict.
const MIN_CASES: usize = 10;

/// One link of a chain: go to `equal` if the subject is `key`, else to `other`.
struct Link {
    subject: Subject,
    key: i64,
    equal: Edge,
    other: Edge,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Word(Value),
    TagOf(Value),
}

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    let uses = use_counts(func, cfg.order());
    let mut absorbed = EntitySet::new();
    for &block in cfg.order() {
        let Some(first) = link(func, block).filter(|_| !absorbed.contains(block)) else { continue };
        let mut cases = BTreeMap::from([(first.key, first.equal)]);
        let mut default = first.other;
        while let Some(next) = link(func, default.target)
            && next.subject == first.subject
            && default.args.is_empty()
            && cfg.only_incoming(default.target).is_some()
            && func[default.target].insts == func[default.target].terminator.operands()
            && uses[func[default.target].insts[0]] == 1
        {
            absorbed.insert(default.target);
            cases.entry(next.key).or_insert(next.equal);
            default = next.other;
        }
        if cases.len() >= MIN_CASES {
            let mut builder = Builder::at(func, block);
            let value = match first.subject {
                Subject::Word(value) => value,
                Subject::TagOf(value) => builder.emit(Op::TagOf, &[value], Ty::INT),
            };
            let (keys, mut edges): (Vec<i64>, Vec<Edge>) = cases.into_iter().unzip();
            edges.push(default);
            builder.terminate(Terminator::Switch { value, keys, edges });
        }
    }
}

fn link(func: &Function, block: Block) -> Option<Link> {
    let Terminator::Branch(condition, [then, otherwise]) = &func[block].terminator else { return None };
    let args = &func[*condition].args;
    let (subject, key, equal, other) = match func[*condition].op {
        Op::Compare(Cond::Eq) => (Subject::Word(args[0]), func.word(args[1])?, then, otherwise),
        Op::Compare(Cond::Ne) => (Subject::Word(args[0]), func.word(args[1])?, otherwise, then),
        Op::Is(TypeTest::Exact(tag)) => (Subject::TagOf(args[0]), tag.0 as i64, then, otherwise),
        _ => return None,
    };
    Some(Link { subject, key, equal: equal.clone(), other: other.clone() })
}
