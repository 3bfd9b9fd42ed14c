//! `ptxtool explain`: describes a name, or checks and describes one statement.
//!
//! A name is looked up among the instructions in `forms`, the special registers and directives in `glossary`, the
//! `modifiers`, the `targets`, and the diagnostic `codes`. `page` describes one form or statement in full, and
//! `entries` reads the text files of descriptions.

mod codes;
mod entries;
mod forms;
mod glossary;
mod modifiers;
mod page;
mod targets;

use std::path::Path;

use ptx_instr::ast::Architecture;
use ptx_instr::check::{Example, Options};
use ptx_instr::diagnostic::Code;
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;

use crate::args::explain::Explain;
use crate::io::batch;
use crate::io::output::Output;
use crate::parse;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{Palettes, printable};

/// The largest edit distance at which a known name is suggested for an unknown one.
const MAX_TYPOS: usize = 2;
/// What diagnostics call the statement, which is in no file.
const STATEMENT: &str = "<statement>";

pub fn run(args: &Explain, spec: &Spec, output: &Output) -> Outcome {
    let mut text = args.words.join(" ");
    if text == "-" {
        let bytes = batch::whole_file(Path::new("-"), output)?.read(output.palettes.messages)?;
        text = parse::decode(&bytes).into_owned();
    }
    let text = text.trim();
    let mut options = Options::default();
    options.version = args.ptx_version;
    options.target = args.target;
    // Only a statement can be checked against a version or target, so those options imply one.
    if text.contains([' ', '\t', '\n', ';']) || options != Options::default() {
        explain_statement(text, spec, options, output.palettes)
    } else {
        explain_name(text, args.all, spec, output.palettes)
    }
}

/// A word such as `call` has several meanings, and gets a section for each.
fn explain_name(name: &str, shows_all: bool, spec: &Spec, palettes: Palettes) -> Outcome {
    let palette = palettes.result;
    let mut sections = Vec::from_iter(forms::explain(name, shows_all, spec, palette));
    sections.extend(glossary::explain(name, spec, palette));
    if let Ok(code) = name.parse::<Code>() {
        sections.push(codes::explain(code, palette));
    }
    if let Some(target) = Architecture::from_word(name) {
        sections.extend(targets::explain(target, spec, palette));
    } else if name.starts_with('.') || sections.is_empty() {
        let modifier = format!(".{}", name.strip_prefix('.').unwrap_or(name));
        sections.extend(modifiers::explain(&modifier, &parse::forms(spec), palette));
    }
    if sections.is_empty() {
        return Err(Report::error(Status::InvalidInput, palettes.messages, unknown(name, spec)));
    }
    Ok(Report::result(sections.join("\n")))
}

/// The message for a name that means nothing, with a suggestion if one is close.
fn unknown(name: &str, spec: &Spec) -> String {
    if let Some(target) = Architecture::from_word(name) {
        return format!("no target is named `{target}`; did you mean {}?", targets::nearest(target).join(" or "));
    }
    let name = printable(name);
    let mut known: Vec<_> = parse::forms(spec).into_iter().flat_map(Form::opcodes).copied().collect();
    let starts_it = |opcode: &&&str| name.strip_prefix(**opcode).is_some_and(|rest| rest.starts_with('.'));
    if let Some(opcode) = known.iter().filter(starts_it).max_by_key(|opcode| opcode.len()) {
        let modifiers = &name[opcode.len()..];
        return format!(
            "no valid `{opcode}` has `{modifiers}`; give a whole statement to be told why, or `{opcode}` alone"
        );
    }
    known.extend(glossary::names().chain(modifiers::names()).chain(Code::ALL.iter().map(|code| code.as_str())));
    let mut message =
        format!("no instruction, modifier, special register, directive, target or code is named `{name}`");
    let distance = |other: &str| strsim::osa_distance(&other.to_lowercase(), &name.to_lowercase());
    if let Some(nearest) = known.into_iter().min_by_key(|other| distance(other))
        && distance(nearest) <= MAX_TYPOS
    {
        message += &format!("; did you mean `{nearest}`?");
    }
    message
}

fn explain_statement(text: &str, spec: &Spec, options: Options, palettes: Palettes) -> Outcome {
    let statement = with_semicolon(text);
    let example = Example::of_statement(&statement, spec, options).map_err(|diagnostics| {
        Report::diagnostics(STATEMENT, &diagnostics, diagnostics.omitted(), palettes.messages)
    })?;
    let warnings = Report::diagnostics(STATEMENT, example.warnings(), 0, palettes.messages).messages;
    Ok(Report { messages: warnings, ..Report::result(page::of_statement(&example, palettes.result)) })
}

/// Adds the final `;`, which a user may leave out. A comment at the end is then dropped.
fn with_semicolon(text: &str) -> String {
    let last_line = text.rfind('\n').map_or(0, |at| at + 1);
    let comment = text[last_line..].find("//").map_or(text.len(), |at| last_line + at);
    let code = text[..comment].trim_end();
    if code.ends_with(';') || code.ends_with("*/") { text.into() } else { format!("{code};") }
}
