//! The optimisation passes of pjuliac.
