//! Turns a tree into the instructions that `machine` runs. Counted repetitions of groups are written out.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::parse::{Parsed, Refusal};
use super::sets::{ByteSet, CharSet, span};
use super::starts::{self, Starts};
use super::tree::{Anchor, Look, Manner, Node, Reference, Repetition, UNBOUNDED};

/// How many nodes a pattern may have once it is written out. PCRE refuses far fewer.
const MOST_NODES: usize = 1 << 18;

/// Each goes on to the next unless it fails or says otherwise. A *slot* holds a position; group `n` has
/// slots `2n` and `2n + 1`. A *guard* has every byte at which the next instruction could lead to a match.
#[repr(u8)]
pub enum Instruction {
    Byte(u8),
    Set(Rc<CharSet>),
    /// Repeats a set.
    Run {
        set: Rc<CharSet>,
        times: Repetition,
        guard: ByteSet,
    },
    /// Goes to `other` if going on fails.
    Fork {
        other: usize,
        guard: ByteSet,
    },
    Jump(usize),
    Save(usize),
    /// A `Save` that every match passes before it reads the slot, so that backtracking need not undo it.
    Overwrite(usize),
    /// Sets both of a group's slots at once, since a back reference inside it must see its previous text.
    Close {
        group: usize,
        start: usize,
    },
    /// Leaves a loop whose round matched nothing, which began at the position in `slot`.
    LeaveIfEmpty {
        slot: usize,
        exit: usize,
    },
    /// The head of a loop, by its number. Coming here twice at one position is sure to fail again.
    Visit(usize),
    /// This and `Look` are followed by a body that ends with `Accept`.
    Atomic {
        exit: usize,
    },
    Look {
        look: Look,
        lengths: (usize, usize),
        exit: usize,
    },
    Anchor(Anchor),
    Boundary(Rc<CharSet>, bool),
    Reference(Reference),
    Accept,
}

pub struct Program {
    pub code: Vec<Instruction>,
    pub slots: usize,
    pub loops: usize,
    pub is_bytes: bool,
    pub starts: Starts,
}

struct Builder {
    code: Vec<Instruction>,
    nodes: usize,
    slots: usize,
    loops: usize,
    is_bytes: bool,
    has_early_reference: bool,
    /// Whether what happens from here on depends on the position alone.
    is_memoryless: bool,
}

pub fn compile(parsed: &Parsed) -> Result<Program, Refusal> {
    let mut builder = Builder {
        code: Vec::new(),
        nodes: 0,
        slots: 2 * (parsed.names.len() + 1),
        loops: 0,
        is_bytes: parsed.is_bytes,
        has_early_reference: parsed.has_early_reference,
        is_memoryless: parsed.last_referenced == 0,
    };
    builder.spine(&parsed.tree)?;
    builder.code.push(Instruction::Accept);
    let Builder { mut code, slots, loops, is_bytes, .. } = builder;
    add_guards(&mut code);
    let starts = Starts::new(parsed, &code);
    Ok(Program { code, slots, loops, is_bytes, starts })
}

fn add_guards(code: &mut [Instruction]) {
    for place in 0..code.len() {
        if !matches!(code[place], Instruction::Run { .. } | Instruction::Fork { .. }) {
            continue;
        }
        let next_bytes = starts::guard(code, place + 1);
        if let Instruction::Run { guard, .. } | Instruction::Fork { guard, .. } = &mut code[place] {
            *guard = next_bytes;
        }
        // Giving back a character is of no use if what follows cannot start with it.
        if let Instruction::Run { set, times, .. } = &mut code[place]
            && (times.least == times.most || set.first_bytes.is_disjoint(&next_bytes))
        {
            times.manner = Manner::Possessive;
        }
    }
}

type Step = Result<(), Refusal>;

impl Builder {
    fn put(&mut self, instruction: Instruction) -> usize {
        self.code.push(instruction);
        self.code.len() - 1
    }

    fn put_fork(&mut self) -> usize {
        self.put(Instruction::Fork { other: 0, guard: ByteSet::ALL })
    }

    /// Makes each of these instructions lead to the next one that is put.
    fn land(&mut self, places: &[usize]) {
        let here = self.code.len();
        for &place in places {
            match &mut self.code[place] {
                Instruction::Fork { other: target, .. }
                | Instruction::Jump(target)
                | Instruction::LeaveIfEmpty { exit: target, .. }
                | Instruction::Atomic { exit: target }
                | Instruction::Look { exit: target, .. } => *target = here,
                _ => unreachable!(),
            }
        }
    }

    /// Saves the position in a new slot.
    fn put_mark(&mut self) -> usize {
        self.put(Instruction::Save(self.slots));
        self.slots += 1;
        self.slots - 1
    }

    /// Puts a node that every match passes just once.
    fn spine(&mut self, node: &Node) -> Step {
        match node {
            Node::Sequence(items) => items.iter().try_for_each(|item| self.spine(item)),
            Node::Capture(group, body) if !self.has_early_reference => {
                self.put(Instruction::Overwrite(2 * group));
                self.spine(body)?;
                self.put(Instruction::Overwrite(2 * group + 1));
                Ok(())
            }
            _ => self.node(node),
        }
    }

    fn node(&mut self, node: &Node) -> Step {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err(Refusal::Unsupported);
        }
        match node {
            Node::Char(char) => {
                self.code.extend(char.encode_utf8(&mut [0; 4]).bytes().map(Instruction::Byte))
            }
            Node::Set(set) => _ = self.put(Instruction::Set(set.clone())),
            Node::Sequence(items) => items.iter().try_for_each(|item| self.node(item))?,
            Node::Choice(branches) => self.choice(branches, Builder::node)?,
            Node::Capture(group, body) => self.capture(*group, body)?,
            Node::Repeat(body, times) => self.repeat(body, *times)?,
            Node::Atomic(body) => self.atomic(|builder| builder.node(body))?,
            Node::Look(body, look) => self.look(body, *look)?,
            Node::Anchor(anchor) => _ = self.put(Instruction::Anchor(*anchor)),
            Node::Boundary(set, is_wanted) => _ = self.put(Instruction::Boundary(set.clone(), *is_wanted)),
            Node::Reference(reference) => _ = self.put(Instruction::Reference(*reference)),
            Node::Keep => _ = self.put(Instruction::Save(0)),
        }
        Ok(())
    }

    fn choice(&mut self, branches: &[Node], put_branch: impl Fn(&mut Builder, &Node) -> Step) -> Step {
        let mut exits = Vec::new();
        for branch in &branches[..branches.len() - 1] {
            let fork = self.put_fork();
            put_branch(self, branch)?;
            exits.push(self.put(Instruction::Jump(0)));
            self.land(&[fork]);
        }
        put_branch(self, &branches[branches.len() - 1])?;
        self.land(&exits);
        Ok(())
    }

    fn capture(&mut self, group: usize, body: &Node) -> Step {
        if self.has_early_reference {
            let start = self.put_mark();
            self.node(body)?;
            self.put(Instruction::Close { group, start });
        } else {
            self.put(Instruction::Save(2 * group));
            self.node(body)?;
            self.put(Instruction::Save(2 * group + 1));
        }
        Ok(())
    }

    /// Puts code whose outcome depends on how it was reached.
    fn with_memory(&mut self, put_body: impl FnOnce(&mut Builder) -> Step) -> Step {
        let was_memoryless = core::mem::replace(&mut self.is_memoryless, false);
        put_body(self)?;
        self.is_memoryless = was_memoryless;
        Ok(())
    }

    fn enclose(&mut self, head: Instruction, put_body: impl FnOnce(&mut Builder) -> Step) -> Step {
        let head = self.put(head);
        self.with_memory(put_body)?;
        self.put(Instruction::Accept);
        self.land(&[head]);
        Ok(())
    }

    fn atomic(&mut self, put_body: impl FnOnce(&mut Builder) -> Step) -> Step {
        self.enclose(Instruction::Atomic { exit: 0 }, put_body)
    }

    fn look(&mut self, body: &Node, look: Look) -> Step {
        // The order of the branches comes before that of their lengths, which shows in what they capture.
        if let (Node::Choice(branches), Look { is_behind: true, is_negated: false, .. }) = (body, look) {
            return self
                .atomic(|builder| builder.choice(branches, |builder, branch| builder.look(branch, look)));
        }
        let lengths = body.lengths();
        self.enclose(Instruction::Look { look, lengths, exit: 0 }, |builder| builder.node(body))
    }

    fn repeat(&mut self, body: &Node, times: Repetition) -> Step {
        let set = match body {
            Node::Set(set) => set.clone(),
            Node::Char(char) => Rc::new(CharSet::new(span(*char, *char), self.is_bytes)),
            _ if times.manner == Manner::Possessive => {
                return self.atomic(|builder| builder.repeat_group(body, times));
            }
            _ => return self.repeat_group(body, times),
        };
        self.put(Instruction::Run { set, times, guard: ByteSet::ALL });
        Ok(())
    }

    fn repeat_group(&mut self, body: &Node, times: Repetition) -> Step {
        let is_endless = times.most == UNBOUNDED;
        // The loop's first round is the last of those that must match.
        for _ in 0..times.least.saturating_sub(is_endless.into()) {
            self.node(body)?;
        }
        let mut exits = Vec::new();
        if is_endless {
            if times.least == 0 {
                exits.push(self.put_option(times.manner));
            }
            self.put_loop(body, times.manner, &mut exits)?;
        } else {
            for _ in times.least..times.most {
                exits.push(self.put_option(times.manner));
                self.node(body)?;
            }
        }
        self.land(&exits);
        Ok(())
    }

    /// Offers both to go on and to leave, and returns the instruction that leaves.
    fn put_option(&mut self, manner: Manner) -> usize {
        let fork = self.put_fork();
        if manner != Manner::Lazy {
            return fork;
        }
        let exit = self.put(Instruction::Jump(0));
        self.land(&[fork]);
        exit
    }

    fn put_loop(&mut self, body: &Node, manner: Manner, exits: &mut Vec<usize>) -> Step {
        let head = self.code.len();
        if self.is_memoryless {
            self.put(Instruction::Visit(self.loops));
            self.loops += 1;
        }
        if body.lengths().0 == 0 {
            let slot = self.put_mark();
            self.with_memory(|builder| builder.node(body))?;
            exits.push(self.put(Instruction::LeaveIfEmpty { slot, exit: 0 }));
        } else {
            self.node(body)?;
        }
        exits.push(self.put_option(manner));
        self.put(Instruction::Jump(head));
        Ok(())
    }
}
