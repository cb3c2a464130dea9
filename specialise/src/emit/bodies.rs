//! Writes the blocks of an instance, in its own function or in the place of a call.
//!
//! Blocks come in reverse postorder, so each is written after all the edges into it but those that close a
//! loop. A local becomes a block parameter only where its values differ, and SSA form needs no later step.

use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};
use pjuliac_ir::{self as ir, Block, Site, SiteData, Terminator};

use super::variables::Record;
use super::{Emitter, Held, Paths, summary};
use crate::facts::Fact;
use crate::generic::{Exit, Label, Rvalue, Span};
use crate::infer::outline::{Input, Outline};
use crate::infer::{Instance, Step};
use crate::plan::{Action, Operation, Plan};

/// An edge that is still open: its block, and the value of each local that its target needs.
type Arrival = (Block, Vec<Held>);

#[derive(Clone, Default)]
struct Target {
    arrivals: Vec<Arrival>,
    /// Once it is written: its block, and the fact for each live local that is a parameter.
    written: Option<(Block, Vec<Option<Fact>>)>,
}

struct Frame<'a> {
    instance: Instance,
    outline: &'a Outline,
    locals: Vec<Held>,
    targets: SecondaryMap<Label, Target>,
    returns: &'a mut Paths,
    /// The call that this body is in the place of.
    caller: Option<Site>,
    record: Option<Record>,
}

impl Emitter<'_> {
    pub(super) fn write_body(&mut self, instance: Instance, mut locals: Vec<Held>, returns: &mut Paths) {
        let outline = self.known.solver.instances[instance].outline.clone();
        let record = self.keeps_record(instance).then(|| self.open_record(instance, &locals)).flatten();
        locals.resize(outline.body().locals.len().max(locals.len()), Held::known(Fact::UNSET));
        let mut frame = Frame {
            instance,
            outline: &outline,
            locals,
            targets: SecondaryMap::new(),
            returns,
            caller: self.site,
            record,
        };
        let allowance = self.allowance;
        for (rank, &label) in outline.order.iter().enumerate() {
            if rank == 0 && outline.loop_headers.contains(label) {
                self.go_to(&mut frame, label);
            }
            if (rank > 0 || outline.loop_headers.contains(label)) && !self.open_block(&mut frame, label) {
                continue;
            }
            let steps = self.known.solver.instances[instance].blocks[label].steps.clone();
            if steps.last().is_some_and(|step| step.result == Fact::NEVER) {
                self.allowance = allowance.min(summary::TRIVIAL);
            }
            self.write_statements(&mut frame, label, &steps, 0);
            self.allowance = allowance;
        }
        self.site = frame.caller;
    }

    /// Joins the edges into a block, if there are any.
    fn open_block(&mut self, frame: &mut Frame, label: Label) -> bool {
        let mut arrivals = std::mem::take(&mut frame.targets[label].arrivals);
        let live = &frame.outline.live[label];
        let is_header = frame.outline.loop_headers.contains(label);
        if arrivals.len() <= 1 && !is_header {
            let Some((block, values)) = arrivals.pop() else { return false };
            self.block = block;
            for (local, value) in live.iter().zip(values) {
                frame.locals[local.index()] = value;
            }
            return true;
        }
        let Some((_, first)) = arrivals.first() else { return false };
        let block = self.func.add_block();
        let entry = self.known.solver.instances[frame.instance].blocks[label]
            .entry
            .clone()
            .expect("the block is reached");
        let mut params = Vec::with_capacity(live.len());
        for (index, (&local, fact)) in live.iter().zip(entry).enumerate() {
            let changes_in_loop =
                is_header && frame.outline.last_assignment[local] >= Some(frame.outline.rank[label]);
            let differs = changes_in_loop || arrivals.iter().any(|arrival| arrival.1[index] != first[index]);
            params.push(differs.then_some(fact));
            frame.locals[local.index()] = if differs {
                Held {
                    fact,
                    words: self.layout(fact).tys.iter().map(|&ty| self.func.add_param(block, ty)).collect(),
                }
            } else {
                first[index].clone()
            };
        }
        for (source, values) in &arrivals {
            self.block = *source;
            self.jump(block, &params, values);
        }
        frame.targets[label].written = is_header.then_some((block, params));
        self.block = block;
        true
    }

    fn jump(&mut self, target: Block, params: &[Option<Fact>], values: &[Held]) {
        let mut args = ir::Args::new();
        for (param, value) in params.iter().zip(values) {
            if let Some(fact) = *param {
                args.extend(self.convert(value, fact).words);
            }
        }
        self.builder().jump(target, &args);
    }

    /// Leads the current block to a label.
    fn go_to(&mut self, frame: &mut Frame, label: Label) {
        if self.known.solver.instances[frame.instance].blocks[label].entry.is_none() {
            return self.builder().terminate(Terminator::Unreachable);
        }
        let values: Vec<Held> =
            frame.outline.live[label].iter().map(|local| frame.locals[local.index()].clone()).collect();
        match &frame.targets[label].written {
            Some((block, params)) => self.jump(*block, params, &values),
            None => frame.targets[label].arrivals.push((self.block, values)),
        }
    }

    fn write_statements(&mut self, frame: &mut Frame, label: Label, steps: &Rc<[Step]>, first: usize) {
        let block = &frame.outline.body().blocks[label];
        for (index, statement) in block.statements.iter().enumerate().skip(first) {
            let step = &steps[index];
            let paths = self.write_step(frame, block.handler, step, &statement.inputs(), statement.span);
            let name = statement.target.and_then(|local| frame.outline.body().locals[local]);
            if let (Rvalue::Copy(_), Some(_)) = (&statement.value, name) {
                self.note_constant(frame, statement.span, step.result);
            }
            let resume = |this: &mut Self, frame: &mut Frame, block: Block, value: Held| {
                this.block = block;
                if let Some(record) = &frame.record
                    && let Some(name) = name
                {
                    this.note_assignment(record, name, &value);
                }
                if let Some(target) = statement.assigned() {
                    frame.locals[target.index()] = value;
                }
            };
            // A call that ends in several ways often decides the branch after it, as `iterate` does.
            let only_tests_remain = match &steps[index + 1..] {
                [] | [_] => index + 1 == block.statements.len(),
                [test, _] => matches!(block.exit, Exit::Branch(..)) && is_test(&test.plan),
                _ => false,
            };
            if paths.len() != 1 && (only_tests_remain || paths.is_empty()) {
                for (end, value) in paths {
                    resume(self, frame, end, value);
                    self.write_statements(frame, label, steps, index + 1);
                }
                return;
            }
            let value = self.join(paths, step.result);
            resume(self, frame, self.block, value);
        }
        self.write_exit(frame, label, steps);
    }

    fn write_step(
        &mut self,
        frame: &mut Frame,
        handler: Option<Label>,
        step: &Step,
        inputs: &[Input],
        span: Span,
    ) -> Paths {
        let held = |(input, &fact): (&Input, &Fact)| {
            input.local().map_or(Held::known(fact), |local| frame.locals[local.index()].clone())
        };
        let args: smallvec::SmallVec<[Held; 4]> = inputs.iter().zip(&step.plan.args).map(held).collect();
        if self.shows_every_line(frame.instance)
            || !matches!(step.plan.action, Action::Do(Operation::Give, _))
        {
            self.site = self.site_at(frame.instance, span, frame.caller);
        }
        let outer = handler.map(|_| self.thrown.replace(Vec::new()));
        let mut paths = Paths::new();
        self.follow(&step.plan, &args, &mut paths);
        if let Some((handler, outer)) = handler.zip(outer) {
            let thrown = std::mem::replace(&mut self.thrown, outer).unwrap_or_default();
            if !thrown.is_empty() {
                self.join(
                    thrown.into_iter().map(|block| (block, Held::known(Fact::NOTHING))).collect(),
                    Fact::NOTHING,
                );
                self.go_to(frame, handler);
            }
        }
        if step.result == Fact::NEVER {
            for (block, _) in paths.drain(..) {
                self.func[block].terminator = Terminator::Unreachable;
            }
        } else if self.known.facts.is_known(step.result) {
            paths.iter_mut().for_each(|path| path.1 = Held::known(step.result));
        }
        paths
    }

    fn shows_every_line(&self, instance: Instance) -> bool {
        self.keeps_record(instance) || self.known.is_whole(instance)
    }

    fn note_constant(&mut self, frame: &Frame, span: Span, fact: Fact) {
        if let Some(bits) = self.known.facts.bits(fact)
            && let Some(site) =
                self.site_at(frame.instance, span, frame.caller).filter(|&site| Some(site) != frame.caller)
            && let [ir::Ty::Exact(tag)] = self.shape_layout(self.known.facts.shapes(fact)[0]).tys[..]
        {
            self.program.assigned_constants.push((ir::Constant { tag, bits }, site));
        }
    }

    pub(super) fn site_at(&mut self, instance: Instance, span: Span, caller: Option<Site>) -> Option<Site> {
        let Some(position) = self.known.host.position(span) else { return caller };
        let name = self.instance_name(instance);
        let function =
            *self.unit.names.entry(name).or_insert_with(|| self.program.names.push(name.to_string()));
        Some(self.program.sites.push(SiteData { position, function, caller }))
    }

    fn write_exit(&mut self, frame: &mut Frame, label: Label, steps: &[Step]) {
        let block = &frame.outline.body().blocks[label];
        let (then, otherwise) = match block.exit {
            Exit::Jump(target) => return self.go_to(frame, target),
            Exit::Unreachable => return self.builder().terminate(Terminator::Unreachable),
            Exit::Return(_) => (None, None),
            Exit::Branch(_, then, otherwise) => (Some(then), Some(otherwise)),
        };
        let operand = block.exit_operand().expect("the exit has an operand");
        let step = &steps[block.statements.len()];
        for (end, value) in self.write_step(frame, block.handler, step, &[operand.into()], block.span) {
            self.block = end;
            let Some(labels) = then.zip(otherwise).map(<[Label; 2]>::from) else {
                if self.shows_every_line(frame.instance) {
                    // A debugger can stop at the `return`.
                    self.func[end].site = self.site;
                }
                frame.returns.push((end, value));
                continue;
            };
            if let Some(holds) = self.known.facts.bits(value.fact) {
                self.go_to(frame, labels[usize::from(holds == 0)]);
                continue;
            }
            let condition = self.words(&value, step.result)[0];
            for (block, label) in self.branch(condition).into_iter().zip(labels) {
                self.block = block;
                self.go_to(frame, label);
            }
        }
    }
}

/// Whether a plan only looks at what its arguments are.
fn is_test(plan: &Plan) -> bool {
    matches!(&plan.action, Action::Split(_, cases) if cases.iter().all(|case| matches!(case.action, Action::Do(Operation::Give, _))))
}
