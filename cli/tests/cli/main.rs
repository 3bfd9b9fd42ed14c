//! `ptxtool` as a user runs it.

mod binaries;
mod cfg;
mod check;
mod commands;
mod desk;
mod diff;
mod explain;
mod folders;
mod grep;
mod info;
mod inline_asm;
mod lint;
mod output_file;
mod own_input;
mod packaging;
mod project;
mod retarget;
mod spec;
mod streams;
