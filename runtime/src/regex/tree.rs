//! A pattern as a tree, in which the flags have already had their effect.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::sets::{ByteSet, CharSet};

/// The most times that something may repeat, when there is no limit.
pub const UNBOUNDED: usize = usize::MAX;

pub enum Node {
    Char(char),
    Set(Rc<CharSet>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    /// Groups count from 1.
    Capture(usize, Box<Node>),
    Repeat(Box<Node>, Repetition),
    /// Once it has matched, it is not tried in another way.
    Atomic(Box<Node>),
    Look(Box<Node>, Look),
    Anchor(Anchor),
    /// Holds where a character of the set is on just one side, or for `false` elsewhere.
    Boundary(Rc<CharSet>, bool),
    Reference(Reference),
    /// `\K`, after which the match is said to start.
    Keep,
}

#[derive(Clone, Copy)]
pub struct Repetition {
    pub least: usize,
    pub most: usize,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Greedy,
    Lazy,
    Possessive,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub is_behind: bool,
    pub is_negated: bool,
    /// If a branch behind has several lengths, PCRE's usual search shows the body no text past the position.
    pub is_clipped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    TextStart,
    SearchStart,
    LineStart,
    TextEnd,
    /// The end, or before a newline that ends the text.
    LastLineEnd,
    LineEnd,
}

/// The text that a group has captured.
#[derive(Clone, Copy)]
pub struct Reference {
    pub group: usize,
    pub is_caseless: bool,
}

impl Node {
    /// The least and the most characters that it can match.
    pub fn lengths(&self) -> (usize, usize) {
        match self {
            Node::Char(_) | Node::Set(_) => (1, 1),
            Node::Sequence(items) => items
                .iter()
                .map(Node::lengths)
                .fold((0, 0), |sum, item| (sum.0.saturating_add(item.0), sum.1.saturating_add(item.1))),
            Node::Choice(branches) => branches
                .iter()
                .map(Node::lengths)
                .fold((UNBOUNDED, 0), |all, branch| (all.0.min(branch.0), all.1.max(branch.1))),
            Node::Capture(_, body) | Node::Atomic(body) => body.lengths(),
            Node::Repeat(body, times) => {
                let (least, most) = body.lengths();
                (least.saturating_mul(times.least), most.saturating_mul(times.most))
            }
            Node::Look(..) | Node::Anchor(_) | Node::Boundary(..) | Node::Keep => (0, 0),
            Node::Reference(_) => (0, UNBOUNDED),
        }
    }

    pub fn has_branch_of_several_lengths(&self) -> bool {
        let varies =
            |branch: &Node| matches!(branch.lengths(), (least, most) if least != most && most != UNBOUNDED);
        if let Node::Choice(branches) = self { branches.iter().any(varies) } else { varies(self) }
    }

    /// Whether it can match only where the search starts.
    pub fn is_anchored(&self) -> bool {
        match self {
            Node::Anchor(anchor) => matches!(anchor, Anchor::TextStart | Anchor::SearchStart),
            Node::Sequence(items) => items.first().is_some_and(Node::is_anchored),
            Node::Choice(branches) => branches.iter().all(Node::is_anchored),
            Node::Capture(_, body) | Node::Atomic(body) => body.is_anchored(),
            _ => false,
        }
    }

    /// A byte that every match holds. Punctuation is the likeliest to be absent, and a late byte the least
    /// likely to follow from how a match starts.
    pub fn needed_byte(&self) -> Option<u8> {
        match self {
            Node::Char(char) => char.encode_utf8(&mut [0; 4]).bytes().last(),
            Node::Sequence(items) => {
                items.iter().filter_map(Node::needed_byte).max_by_key(u8::is_ascii_punctuation)
            }
            _ => self.needed_body()?.needed_byte(),
        }
    }

    /// The bytes that can come just before a match, if it is not at the start of the text.
    pub fn bytes_before(&self) -> Option<ByteSet> {
        match self {
            Node::Anchor(Anchor::LineStart) => Some(ByteSet::of(b'\n')),
            Node::Look(body, Look { is_behind: true, is_negated: false, .. }) => body.last_bytes(),
            Node::Sequence(items) => match &items[..] {
                [Node::Boundary(word, true), next, ..] if next.starts_within(word) => {
                    Some(word.bytes_that_end_others())
                }
                _ => items.first()?.bytes_before(),
            },
            Node::Choice(branches) => ByteSet::union(branches.iter().map(Node::bytes_before)),
            _ => self.needed_body()?.bytes_before(),
        }
    }

    /// The bytes with which it ends, if it is sure to match some.
    fn last_bytes(&self) -> Option<ByteSet> {
        match self {
            Node::Char(_) => self.needed_byte().map(ByteSet::of),
            Node::Set(set) if set.is_wide => {
                ByteSet::union([Some(set.first_bytes), Some(ByteSet::CONTINUATIONS)])
            }
            Node::Set(set) => Some(set.first_bytes),
            Node::Sequence(items) => items.last()?.last_bytes(),
            Node::Choice(branches) => ByteSet::union(branches.iter().map(Node::last_bytes)),
            _ => self.needed_body()?.last_bytes(),
        }
    }

    /// Whether it is sure to start with a member of the set.
    fn starts_within(&self, outer: &CharSet) -> bool {
        match self {
            Node::Char(char) => outer.contains(*char),
            Node::Set(set) => set.is_subset(outer),
            Node::Sequence(items) => items.first().is_some_and(|item| item.starts_within(outer)),
            Node::Choice(branches) => branches.iter().all(|branch| branch.starts_within(outer)),
            _ => self.needed_body().is_some_and(|body| body.starts_within(outer)),
        }
    }

    /// The one node that this matches, once or more.
    fn needed_body(&self) -> Option<&Node> {
        match self {
            Node::Capture(_, body) | Node::Atomic(body) => Some(body),
            Node::Repeat(body, times) if times.least > 0 => Some(body),
            _ => None,
        }
    }
}
