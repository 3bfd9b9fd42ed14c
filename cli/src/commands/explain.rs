//! `ptxtool explain`

use std::path::Path;

use ptx_instr::Instruction;
use ptx_instr::check::Requirements;
use ptx_instr::spec::Spec;
use ptx_instr::view::{Form, Role};

use crate::args::explain::Explain;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{ACCENT, HEADING, Palette, Palettes, printable};
use crate::render::table::table;
use crate::{parse, render};

/// How many letters may be wrong in an opcode that we still recognise.
const MAX_TYPOS: usize = 2;

pub fn run(args: &Explain, spec: &Spec, output: &Output) -> Outcome {
    let mut text = args.words.join(" ");
    if text == "-" {
        let bytes = batch::whole_file(Path::new("-"), output)?.read(output.palettes.messages)?;
        text = String::from_utf8_lossy(&bytes).into_owned();
    }
    let text = text.trim();
    if text.contains([' ', '\t', '\n', ';']) {
        explain_statement(text, spec, output.palettes)
    } else {
        explain_name(text, spec, output.palettes)
    }
}

fn explain_name(name: &str, spec: &Spec, palettes: Palettes) -> Outcome {
    let forms = forms_named(name, spec);
    if forms.is_empty() {
        let name = printable(name);
        let mut message = format!("no instruction is named `{name}`");
        if let Some(opcode) = nearest_opcode(&name.to_lowercase(), spec) {
            message += &format!("; did you mean `{opcode}`?");
        }
        return Err(Report::error(Status::FaultyInput, palettes.messages, message));
    }
    let mut sections = Vec::new();
    for form in forms {
        let mut rows = Vec::new();
        for field in form.fields() {
            rows.push(vec![field.name.into(), field.rust_type.into(), field.choices.join(" ")]);
        }
        sections.push(section(form, form.requirements(), &rows, palettes.result));
    }
    Ok(Report::result(sections.join("\n")))
}

/// The forms of the struct or instruction of this name. For `ld.volatile`, those of `ld` that can have the rest.
fn forms_named(name: &str, spec: &Spec) -> Vec<Form> {
    let mut forms = parse::forms(spec);
    let has_name = |form: &Form| form.name() == name || form.opcodes().contains(&name);
    if forms.iter().any(has_name) {
        forms.retain(has_name);
    } else {
        forms.retain(|form| can_be_spelled(*form, name));
    }
    forms
}

fn can_be_spelled(form: Form, mnemonic: &str) -> bool {
    let mut words = mnemonic.split('.');
    let first_word = words.next();
    let has_opcode = form.opcodes().iter().any(|opcode| opcode.split('.').next() == first_word);
    has_opcode && words.all(|word| has_word(form, word))
}

/// Whether `word` is in the form's mnemonic, or among the choices of one of its fields.
fn has_word(form: Form, word: &str) -> bool {
    let is_in = |text: &str| text.split(['.', '{', '}']).any(|known| known == word);
    let mnemonic = form.line().split(' ').next().unwrap_or_default();
    is_in(mnemonic) || form.fields().any(|field| field.choices.iter().any(|choice| is_in(choice)))
}

fn nearest_opcode(name: &str, spec: &Spec) -> Option<&'static str> {
    let opcodes = parse::forms(spec).into_iter().flat_map(Form::opcodes);
    let nearest = opcodes.min_by_key(|opcode| strsim::osa_distance(opcode, name))?;
    if strsim::osa_distance(nearest, name) <= MAX_TYPOS { Some(nearest) } else { None }
}

fn explain_statement(text: &str, spec: &Spec, palettes: Palettes) -> Outcome {
    let statement = if text.contains(';') { text.into() } else { format!("{text};") };
    let instruction = parse::instruction(&statement, spec)
        .map_err(|error| Report::parse_error("<statement>", &error, palettes.messages))?;

    let row =
        |name: &str, ty: &str, value: &str, role: &str| vec![name.into(), ty.into(), printable(value), role.into()];
    let mut rows = Vec::new();
    if let Some(guard) = &instruction.guard {
        rows.push(row("guard", "Option<Box<Guard>>", &guard.to_string(), "read"));
    }
    for field in instruction.form().fields() {
        let text = instruction.field_text(field.name);
        let value = if field.rust_type == "bool" { text.is_some().to_string() } else { text.unwrap_or("None".into()) };
        let role = role_of(&instruction, field.name);
        let doubt = if role.is_empty() || instruction.has_operand_facts() { "" } else { " (inferred)" };
        rows.push(row(field.name, field.rust_type, &value, &format!("{role}{doubt}")));
    }
    Ok(Report::result(section(instruction.form(), instruction.requirements(), &rows, palettes.result)))
}

/// Empty for a field that is no operand.
fn role_of(instruction: &Instruction, field: &str) -> &'static str {
    let Some(operand) = instruction.operands().find(|operand| operand.name == field) else { return "" };
    match operand.role {
        Role::Read => "read",
        Role::Written => "written",
        Role::Both => "read and written",
    }
}

/// A form's Syntax line, Rust type and lowest header, over a row for each field.
fn section(form: Form, needs: Requirements, rows: &[Vec<String>], palette: Palette) -> String {
    let line = palette.paint(HEADING, form.line());
    let rust_type = match form.module_path().rsplit_once("::") {
        Some((_, module)) => format!("ptx_instr::isa::{module}::{}", form.name()),
        None => format!("{}, from the spec", form.name()),
    };
    let rust_type = palette.paint(ACCENT, rust_type);
    let header = render::requirements(needs);
    // Pasted text tells no version or target.
    let doubt = if form.module_path().is_empty() { ", as far as its facts say" } else { "" };
    let fields = table("    ", &[], rows, palette);
    format!("{line}\n  {rust_type}\n  from {header}{doubt}\n{fields}")
}
