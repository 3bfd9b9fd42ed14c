//! What `grep` keeps of one module's matches after the module is dropped. The fields of the serialized structs are the
//! keys of its JSON.

use std::collections::HashSet;
use std::fmt::Write;

use ptx_instr::figures::SourceLine;
use ptx_instr::lazy::{FunctionMatches, Matches};
use ptx_instr::{Inst, names};
use serde::Serialize;

use crate::args::grep::{Grep, GrepFormat};
use crate::io::input::Input;
use crate::render::json;
use crate::render::kernel_name::Choice;
use crate::render::style::{ACCENT, FAINT, Palette, printable};

/// A line shows at most this many characters of a function's name.
const NAME_WIDTH: usize = 60;

pub struct Findings {
    /// How many functions were searched, and how many matches they have.
    pub functions: usize,
    pub matches: usize,
    /// The output lines of the matches. Empty if only counts are wanted.
    pub listing: String,
    pub counts: Vec<Count>,
}

/// The number of matches in a kernel and its callees, or in a function that has matches although no kernel calls it.
#[derive(Serialize)]
pub struct Count {
    pub file: String,
    pub function: String,
    pub is_kernel: bool,
    pub count: usize,
}

#[derive(Serialize)]
struct MatchRecord<'a> {
    file: &'a str,
    line: u32,
    function: &'a str,
    is_kernel: bool,
    instruction: String,
    source: Option<&'a SourceLine>,
}

impl Findings {
    /// Keeps the matches in the kernels of `choice` and their callees. Without a `choice`, all functions count.
    pub fn new(args: &Grep, input: &Input, found: &Matches<Inst>, choice: Option<&Choice>, palette: Palette) -> Self {
        let is_chosen = |it: &FunctionMatches<Inst>| it.is_kernel && choice.is_none_or(|choice| choice.takes(&it.name));
        let reached = found.reached_by(is_chosen);
        let mut totals = found.totals(is_chosen);
        let searched = if choice.is_some() {
            reached
        } else {
            let reached: HashSet<_> = reached.iter().map(|function| &function.name).collect();
            let others = found.functions().iter().filter(|it| !it.matches.is_empty() && !reached.contains(&it.name));
            totals.extend(others.map(|function| (function, function.matches.len())));
            found.functions().iter().collect()
        };

        let mut listing = String::new();
        if !args.count && args.at_least.is_none() {
            for function in searched.iter().filter(|function| !function.matches.is_empty()) {
                match args.format {
                    GrepFormat::Human => write_text(&mut listing, &input.name, function, palette),
                    GrepFormat::Json => write_json(&mut listing, &input.name, function),
                }
            }
        }
        let count_of = |(function, count): (&FunctionMatches<Inst>, usize)| Count {
            file: input.name.clone(),
            function: function.name.to_string(),
            is_kernel: function.is_kernel,
            count,
        };
        Self {
            functions: searched.len(),
            matches: searched.iter().map(|function| function.matches.len()).sum(),
            listing,
            counts: totals.into_iter().map(count_of).collect(),
        }
    }
}

fn write_text(listing: &mut String, file: &str, function: &FunctionMatches<Inst>, palette: Palette) {
    let mut name = printable(&names::short_name(&function.name));
    if let Some((end, _)) = name.char_indices().nth(NAME_WIDTH) {
        name.replace_range(end.., "...");
    }
    let name = palette.paint(ACCENT, name);
    for found in &function.matches {
        let _ = write!(listing, "{file}:{}: {name}: {}", found.line, found.instruction);
        if let Some(source) = &found.source {
            *listing += &palette.paint(FAINT, format_args!("  // {}", printable(&source.to_string())));
        }
        listing.push('\n');
    }
}

fn write_json(listing: &mut String, file: &str, function: &FunctionMatches<Inst>) {
    for found in &function.matches {
        *listing += &json::line(&MatchRecord {
            file,
            line: found.line,
            function: &function.name,
            is_kernel: function.is_kernel,
            instruction: found.instruction.to_string(),
            source: found.source.as_ref(),
        });
    }
}
