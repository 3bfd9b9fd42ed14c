//! `ptxtool` as a user runs it.

mod commands;
mod desk;
mod folders;
mod output_file;
mod own_input;
mod spec;
mod streams;
