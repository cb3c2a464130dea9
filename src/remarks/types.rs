//! Remarks on the variables that stay tagged: which types meet in them, and from which lines.

use std::collections::{BTreeMap, BTreeSet};

use pjuliac_ir::{Constant, Function, NameId, Op, Program, Site, Tag, Ty, Value, print, reverse_postorder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Place, Remark, own_frame};

/// How many block parameters a value is followed back through, to where it was computed.
const MAX_JOINS: usize = 8;
const HINT: &str = "give the variable one type, as by starting a sum of floats at `0.0`";

#[derive(Default)]
pub struct Watcher {
    /// Where each constant that a function puts in a variable was written.
    constants: Option<FxHashMap<(NameId, Constant), BTreeSet<Place>>>,
}

/// What the edges of a function pass to each block parameter, with the site of the edge.
type Arrivals = BTreeMap<Value, Vec<(Value, Option<Site>)>>;

fn arrivals(func: &Function) -> Arrivals {
    let mut arrivals = Arrivals::new();
    for block in reverse_postorder(func) {
        for (arg, param) in func.passed(block) {
            arrivals.entry(param).or_default().push((arg, func[block].site));
        }
    }
    arrivals
}

impl Watcher {
    pub fn record(&mut self, program: &Program) {
        if self.constants.is_some() {
            return;
        }
        let constants = self.constants.insert(FxHashMap::default());
        for &(constant, site) in &program.assigned_constants {
            let place = Place::of(own_frame(program, site));
            constants.entry((place.function, constant)).or_default().insert(place);
        }
    }

    pub fn finish(&self, program: &Program) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for func in program.functions.values().filter(|func| !func.is_primitive()) {
            let arrivals = arrivals(func);
            for &param in arrivals.keys().filter(|&&param| func[param].ty == Ty::Tagged) {
                let mut sources = self.sources(program, func, &arrivals, param).into_iter();
                let Some((first_place, first)) = sources.next() else { continue };
                if let Some((place, second)) = sources.find(|(_, other)| *other != first) {
                    let text = format!(
                        "stays tagged: {first} from line {} meets {second} from line {}",
                        first_place.line, place.line
                    );
                    remarks.push(Remark::missed(place, text, Some(HINT)));
                }
            }
        }
        remarks
    }

    /// The types that flow into a tagged parameter, by where they come from.
    fn sources(
        &self,
        program: &Program,
        func: &Function,
        arrivals: &Arrivals,
        param: Value,
    ) -> BTreeSet<(Place, String)> {
        let mut sources = BTreeSet::new();
        let mut seen = FxHashSet::from_iter([param]);
        let mut pending = arrivals[&param].clone();
        while let Some((value, edge)) = pending.pop() {
            let ty = match func[value].op {
                Op::Const(constant) if constant.tag != Tag::UNSET => Ty::Exact(constant.tag),
                Op::Widen => func[func[value].args[0]].ty,
                Op::Pack(tag) => Ty::Exact(tag),
                Op::Param if seen.insert(value) => {
                    pending.extend(arrivals.get(&value).into_iter().flatten());
                    continue;
                }
                _ => continue,
            };
            sources.extend(
                self.origin(program, func, arrivals, value, edge)
                    .map(|place| (place, type_name(program, ty))),
            );
        }
        sources
    }

    /// Where a constant was written, or where the value that an instruction tags was computed.
    fn origin(
        &self,
        program: &Program,
        func: &Function,
        arrivals: &Arrivals,
        value: Value,
        edge: Option<Site>,
    ) -> Option<Place> {
        let place = |site| Place::of(own_frame(program, site));
        if let Some(constant) = constant_in(func, value) {
            let used = place(edge?);
            let written = self.constants.as_ref().and_then(|all| all.get(&(used.function, constant)));
            return written
                .and_then(|places| places.range(..=used).next_back().or(places.first()))
                .copied()
                .or(Some(used));
        }
        let earlier = |value: &Value| {
            arrivals.get(value)?.iter().map(|&(arg, _)| arg).find(|&arg| func.constant(arg).is_none())
        };
        let mut values = std::iter::successors(Some(func[value].args[0]), earlier).take(MAX_JOINS);
        let computed = values.find(|&value| func[value].op != Op::Param);
        computed.and_then(|computed| func[computed].site).or(func[value].site).or(edge).map(place)
    }
}

fn type_name(program: &Program, ty: Ty) -> String {
    match program.scalar_names.iter().find(|&&(tag, _)| ty == Ty::Exact(tag)) {
        Some((_, name)) => name.clone(),
        None if matches!(ty, Ty::Object | Ty::Nullable) => "an object".into(),
        None => print::ty(program, ty),
    }
}

/// The constant that a tagged value is, or is made from.
fn constant_in(func: &Function, value: Value) -> Option<Constant> {
    let inner = if matches!(func[value].op, Op::Widen | Op::Pack(_)) { func[value].args[0] } else { value };
    func.constant(inner)
}
