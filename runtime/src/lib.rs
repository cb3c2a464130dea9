//! The garbage-collected runtime of pjuliac.
