//! The package manager, driven through the command line against a server on the loopback address.

mod commands;
mod faults;
mod fixture;
mod network;
pub mod server;
mod untrusted;
