//! The intermediate representation of pjuliac.
