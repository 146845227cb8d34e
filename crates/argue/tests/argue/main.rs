//! The two layers of argument.

mod cumulative;
mod reference;
