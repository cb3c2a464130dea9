//! The whole contract between generated code and the runtime.
//!
//! # Objects
//!
//! Every object is 8-aligned and starts with a header that is exactly its [`Tag`]. A struct's
//! fields follow in order, each as its [`FieldLayout`] says. An array has its length at
//! [`LENGTH_OFFSET`] and its elements at [`ELEMENTS_OFFSET`]. The collector moves objects. It
//! ignores null and any pointer outside the heap, so constant arrays may be used in place. It
//! cannot follow a pointer into the middle of an object.
//!
//! # Registers and frames
//!
//! `r15` is the bump pointer; every other register is caller-saved. There is no frame pointer, no
//! red zone and no stack alignment. Frames need no probes: the guard below the stack is larger than
//! the largest frame. All addressing is relative to `rip`.
//!
//! # Allocation
//!
//! ```text
//!       add r15, bytes                    # for one or more objects; 16 MiB or more may fail
//!       cmp r15, [rip + pjl_state + LIMIT]
//!       ja slow
//! done: ...                               # the objects are at r15 - bytes
//! slow: call pjl_collect                  # a SiteKind::Allocate site
//!       jmp done
//! ```
//!
//! The memory is not cleared. An object is complete before it is stored anywhere and before the
//! next collection; the stores that initialise it need no barrier.
//!
//! # Write barrier
//!
//! Any other store of a pointer or a tagged value into an object needs this just before it, while the
//! slot has its old value. Globals need none. Testing a payload that is no pointer is harmless.
//!
//! ```text
//!       mov tmp, value
//!       sub tmp, [rip + pjl_state + NURSERY_START]
//!       cmp tmp, [rip + pjl_state + NURSERY_SIZE]
//!       jb cold
//! done: ...
//! cold: lea tmp, [slot]                   # of a tagged slot, the address of the tag
//!       mov [rip + pjl_state + SLOT], tmp
//!       call pjl_remember_pointer         # or pjl_remember_tagged; never collects, needs no site
//!       jmp done
//! ```
//!
//! # Sites
//!
//! A [`Site`] describes each call to generated code, to a [`RuntimeFn`] that may collect or fail,
//! and to [`Symbol::Collect`] and [`Symbol::Fail`]. A failure is a bare `call pjl_fail`.
//!
//! # Unwinding
//!
//! ```text
//!       call function                     # a SiteKind::Catch site
//!       mov r14d, 1
//!       ...                               # RuntimeFn::Unwind resumes here
//! ```
//!
//! It arrives with zero in every general register but `rsp` and `r15`. The frames that it drops
//! need sites, but these need not list their roots.
//!
//! # Interruption
//!
//! Code needs no polls. A host abandons it at a jump, a call or a return, so none of these may
//! stand between the two halves of a tagged store into an object or a global.
//!
//! # Globals and entry
//!
//! Globals are an array of [`Value`]s, all roots, which start as [`Tag::UNSET`]. The entry function
//! takes nothing and its result is ignored.

mod functions;
mod layout;
mod program;
mod tables;
mod value;

pub use functions::{Effects, Kind, RuntimeFn, Symbol};
pub use layout::*;
pub use program::Program;
pub use tables::{Failure, Location, Place, Site, SiteKind, Source, StructType, Tables};
pub use value::{Tag, Value};

/// The name of the failure of a recursion that has become a loop. Like a true overflow, it can be caught.
pub const STACK_OVERFLOW: &str = "StackOverflowError";
