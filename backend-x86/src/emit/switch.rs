//! Many-way branches: a jump table where the keys are dense, and a binary search elsewhere.

use iced_x86::Code::*;
use pjuliac_ir::Cond;

use super::{Emitter, Label, Line};
use crate::machine::{Address, Operand, Reg, Symbol};

/// Fewer keys than this are compared one by one.
const FEWEST_FOR_SEARCH: usize = 4;
/// An indirect jump takes as long as several direct ones that are predicted.
const FEWEST_FOR_TABLE: usize = 8;
/// How many entries a table may spend on each key.
const SPARSENESS: u64 = 4;
/// The keys of a table are small enough to be part of an address.
const LARGEST_TABLE_KEY: u64 = 1 << 27;

#[derive(Clone, Copy)]
struct Subject {
    value: Reg,
    temporary: Reg,
    default: Label,
}

impl Emitter<'_> {
    pub(super) fn switch(
        &mut self,
        operands: &[Operand],
        keys: &[i64],
        targets: &[Label],
        next: Option<Label>,
    ) {
        let [Operand::Reg(temporary, _), Operand::Reg(value, _)] = *operands else {
            unreachable!("a switch has two registers")
        };
        let cases: Vec<(i64, Label)> = keys.iter().copied().zip(targets.iter().copied()).collect();
        self.search(Subject { value, temporary, default: targets[keys.len()] }, &cases, next);
    }

    fn search(&mut self, subject: Subject, cases: &[(i64, Label)], next: Option<Label>) {
        if cases.len() < FEWEST_FOR_SEARCH {
            // The case that can fall through is tested last.
            let falls = cases.iter().rposition(|&(_, target)| next == Some(target));
            for (_, &(key, target)) in cases.iter().enumerate().filter(|&(index, _)| Some(index) != falls) {
                self.jump_on_key(subject, Cond::Eq, key, target);
            }
            return match falls {
                Some(index) => self.jump_on_key(subject, Cond::Ne, cases[index].0, subject.default),
                None => self.jump(subject.default, next),
            };
        }
        let (first, last) = (cases[0].0, cases[cases.len() - 1].0);
        let is_small = first.unsigned_abs().max(last.unsigned_abs()) < LARGEST_TABLE_KEY;
        if cases.len() >= FEWEST_FOR_TABLE
            && is_small
            && last.abs_diff(first) < cases.len() as u64 * SPARSENESS
        {
            return self.jump_through_table(subject, cases, first as i32, last as i32);
        }
        let (middle, upper_half) = (cases.len() / 2, self.new_label());
        let (lower, (key, target), upper) = (&cases[..middle], cases[middle], &cases[middle + 1..]);
        self.jump_on_key(subject, Cond::Eq, key, target);
        self.jump_if(Cond::Gt, upper_half);
        self.search(subject, lower, None);
        self.push(Line::Label(upper_half));
        self.search(subject, upper, next);
    }

    fn jump_on_key(&mut self, subject: Subject, cond: Cond, key: i64, target: Label) {
        let key = i32::try_from(key).map(Operand::Imm).unwrap_or_else(|_| {
            self.load_word(subject.temporary, key as u64, false);
            Operand::word(subject.temporary)
        });
        self.compare(Operand::word(subject.value), key);
        self.jump_if(cond, target);
    }

    fn jump_through_table(&mut self, subject: Subject, cases: &[(i64, Label)], first: i32, last: i32) {
        let mut table = vec![subject.default; (last - first) as usize + 1];
        cases.iter().for_each(|&(key, target)| table[(key as i32 - first) as usize] = target);
        let symbol = Symbol::Table(self.routine.id, self.routine.jump_tables.len() as u32);
        self.routine.jump_tables.push(table);

        let temporary = Operand::word(subject.temporary);
        if first != 0 {
            self.x86(Lea_r64_m, &[temporary, Address::at(subject.value, -first).into()]);
        }
        self.compare(
            if first == 0 { Operand::word(subject.value) } else { temporary },
            Operand::Imm(last - first),
        );
        self.jump_if(Cond::Above, subject.default);
        self.x86(Lea_r64_m, &[temporary, Address::of(symbol).into()]);
        self.x86(Jmp_rm64, &[Address::at(subject.temporary, -8 * first).indexed(subject.value, 8).into()]);
    }
}
