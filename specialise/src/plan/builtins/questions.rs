//! The built-ins by which the library chooses between two ways of doing one thing.
//!
//! Their answers depend on the whole program. So inference follows both ways, and emission writes one.

use super::{Planned, Unplanned};
use crate::Specialiser;
use crate::facts::Fact;
use crate::plan::{Operation, Plan};
use crate::types::Type;

#[derive(Clone, Copy)]
pub enum QuestionFn {
    Mark,
    IsMarked,
    IsCheap,
    OnlyReads,
}

pub enum Question {
    /// Whether any code of the program marks this type.
    IsMarked(Type),
    /// Whether all the ways in which the program makes this type print alike.
    IsSpeltOneWay(Type),
    /// Whether this plan is short, and can be followed even when its result is not wanted.
    IsCheap(Plan),
    /// Whether this plan changes nothing, so that no program can tell how often it is followed.
    OnlyReads(Plan),
}

pub fn named(name: &str) -> Option<QuestionFn> {
    Some(match name {
        "mark_type" => QuestionFn::Mark,
        "is_marked_type" => QuestionFn::IsMarked,
        "is_cheap_call" => QuestionFn::IsCheap,
        "is_reading_call" => QuestionFn::OnlyReads,
        _ => return None,
    })
}

impl Specialiser<'_> {
    pub(super) fn plan_question(&mut self, function: QuestionFn, args: &[Fact]) -> Planned {
        let question = match function {
            QuestionFn::Mark => {
                let ty = self.type_argument(args, 1)?;
                self.planner.marked.insert(ty);
                return Ok(self.give(args, Fact::NOTHING));
            }

            QuestionFn::IsMarked => Question::IsMarked(self.type_argument(args, 1)?),
            QuestionFn::IsCheap | QuestionFn::OnlyReads if args.len() < 2 => return Err(Unplanned::Misused),
            QuestionFn::IsCheap => Question::IsCheap(self.plan_call(&args[1..])),
            QuestionFn::OnlyReads => Question::OnlyReads(self.plan_call(&args[1..])),
        };
        let result = self.bool_fact();
        Ok(self.operation(args, Operation::Ask(question), Vec::new(), result))
    }
}
