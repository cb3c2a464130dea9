//! Turns moves that must seem to happen all at once into a sequence.

use iced_x86::Code;
use rustc_hash::FxHashMap;

use crate::convention::CYCLE_BREAKER;
use crate::machine::{Inst, Loc, Move, Operand};

/// No two of `moves` have one destination. Takes linear time, and leaves the flags alone.
pub fn sequence(mut moves: Vec<Move>) -> Vec<Inst> {
    moves.retain(|step| step.to != step.from);
    if moves.len() <= 1 {
        return moves.into_iter().map(Inst::from).collect();
    }
    let writers: FxHashMap<Loc, usize> =
        moves.iter().enumerate().map(|(index, step)| (step.to, index)).collect();
    // Each move holds up the one that overwrites its source.
    let holds_up: Vec<Option<usize>> = moves.iter().map(|step| writers.get(&step.from).copied()).collect();
    let mut waits_for = vec![0; moves.len()];
    holds_up.iter().flatten().for_each(|&index| waits_for[index] += 1);

    let mut code = Vec::with_capacity(moves.len());
    let mut done = vec![false; moves.len()];
    for first in 0..moves.len() {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| !done[index] && waits_for[index] == 0) {
            code.push(moves[index].into());
            done[index] = true;
            next = holds_up[index].inspect(|&other| waits_for[other] -= 1);
        }
    }
    // Only cycles are left.
    for first in 0..moves.len() {
        let around = std::iter::successors(Some(first), |&index| holds_up[index]);
        let cycle = around.take_while(|&index| !std::mem::replace(&mut done[index], true));
        rotate(&cycle.map(|index| moves[index]).collect::<Vec<_>>(), &mut code);
    }
    code
}

/// Each move of `cycle` reads what the next one overwrites, and the last reads the first's destination.
fn rotate(cycle: &[Move], code: &mut Vec<Inst>) {
    let Some((&last, rest)) = cycle.split_last() else { return };
    let exchange = |step: &Move| match (step.to, step.from) {
        (Loc::Reg(to), Loc::Reg(from)) if to.is_general() => {
            Some(Inst::x86(Code::Xchg_rm64_r64, &[Operand::word(to), Operand::word(from)]))
        }
        _ => None,
    };
    if let Some(exchanges) = rest.iter().map(exchange).collect::<Option<Vec<_>>>() {
        code.extend(exchanges);
    } else {
        let aside = Loc::Reg(CYCLE_BREAKER);
        code.push(Move { to: aside, ..last }.into());
        code.extend(rest.iter().copied().map(Inst::from));
        code.push(Move { from: aside, ..last }.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Class, Op, Reg};

    /// Runs `code` on places that each start with their own name as their value.
    fn simulate(code: &[Inst]) -> FxHashMap<Loc, Loc> {
        let mut contents = FxHashMap::default();
        for inst in code {
            let read = |loc| contents.get(&loc).copied().unwrap_or(loc);
            let writes = match (&inst.op, &inst.operands[..]) {
                (Op::Move(step), _) => vec![(step.to, read(step.from))],
                (_, &[Operand::Reg(a, _), Operand::Reg(b, _)]) => {
                    vec![(Loc::Reg(a), read(Loc::Reg(b))), (Loc::Reg(b), read(Loc::Reg(a)))]
                }
                _ => panic!("{inst:?} is neither a move nor an exchange"),
            };
            contents.extend(writes);
        }
        contents
    }

    #[test]
    fn every_assignment_among_five_places_is_carried_out() {
        let [a, b, c] = [Reg::RAX, Reg::RCX, Reg::RDX].map(Loc::Reg);
        let sources = [a, b, c, Loc::Stack(0), Loc::Stack(8), Loc::Constant(7)];
        for choice in 0..6_usize.pow(5) {
            let source = |place: usize| sources[choice / 6_usize.pow(place as u32) % 6];
            let moves: Vec<Move> = (0..5)
                .map(|place| Move { to: sources[place], from: source(place), class: Class::Word })
                .collect();
            let contents = simulate(&sequence(moves.clone()));
            for step in &moves {
                assert_eq!(contents.get(&step.to).unwrap_or(&step.to), &step.from, "in {moves:?}");
            }
        }
    }
}
