//! Describes one form or one statement in full for `explain`: its fields, what its operands can be, and its effects.

use std::fmt::Display;

use ptx_instr::check::{Example, Requirements};
use ptx_instr::view::{AccessKind, Control, Form, Memory, MemoryAccess, Role};
use ptx_instr::{Inst, Instruction};

use crate::render;
use crate::render::style::{ACCENT, HEADING, Palette, counted, printable};
use crate::render::table::table;

/// In a table, a vector with more characters than this shows only its first and last element.
const LONGEST_VALUE: usize = 32;
const PAGE_WIDTH: usize = 100;

/// A line for each instruction that has one of `forms`, with what it does. `None` if all are from a spec.
pub fn summaries(forms: &[Form], palette: Palette) -> Option<String> {
    let line = |form: &Form| {
        let opcodes = palette.paint(HEADING, form.opcodes().join(", "));
        Some(format!("{opcodes}: {}\n", ptx_instr::summary_of(*form)?))
    };
    let instructions = forms.chunk_by(|one, other| one.module_path() == other.module_path());
    Some(instructions.filter_map(|forms| line(&forms[0])).collect()).filter(|text: &String| !text.is_empty())
}

pub fn of_form(form: Form, example: Option<&Example<Inst>>, palette: Palette) -> String {
    let mut rows = Vec::new();
    for field in form.fields().filter(|field| example.is_none() || !is_operand(field.rust_type)) {
        rows.push(vec![field.name.into(), field.rust_type.into(), field.choices.join(" ")]);
    }
    let mut text = heading(form, form.requirements(), palette) + &table("    ", &[], &rows, palette);
    if let Some(example) = example {
        text += &format!("  example: {}\n", palette.paint(HEADING, example.instruction()));
        if example.requirements() != form.requirements() {
            text += &format!("  needs {}\n", render::requirements(example.requirements()));
        }
        text += &operands_and_effects(example, palette);
    }
    text
}

pub fn of_statement(example: &Example<Inst>, palette: Palette) -> String {
    let instruction = example.instruction();
    let mut rows = Vec::new();
    for field in instruction.form().fields().filter(|field| !is_operand(field.rust_type)) {
        let text = instruction.field_text(field.name);
        let value = if field.rust_type == "bool" { text.is_some().to_string() } else { text.unwrap_or("None".into()) };
        rows.push(vec![field.name.into(), field.rust_type.into(), value]);
    }
    let heading = heading(instruction.form(), example.requirements(), palette);
    let summary = summaries(&[instruction.form()], palette).map(|line| line + "\n").unwrap_or_default();
    summary + &heading + &table("    ", &[], &rows, palette) + &operands_and_effects(example, palette)
}

/// An indented paragraph such as `runs on: a, b, c`. Empty without words.
pub fn word_list(title: &str, words: impl IntoIterator<Item = impl Display>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| word.to_string()).collect();
    if words.is_empty() {
        return String::new();
    }
    let options = textwrap::Options::new(PAGE_WIDTH).initial_indent("  ").subsequent_indent("    ").break_words(false);
    textwrap::fill(&format!("{title}: {}", words.join(", ")), options) + "\n"
}

fn is_operand(rust_type: &str) -> bool {
    matches!(rust_type, "Operand" | "Option<Operand>" | "Vec<Operand>" | "Address" | "Option<Address>")
}

/// A form's Syntax line, Rust type and lowest header.
fn heading(form: Form, needs: Requirements, palette: Palette) -> String {
    let line = palette.paint(HEADING, form.line());
    let rust_type = match form.module_path().rsplit_once("::") {
        Some((_, module)) => format!("ptx_instr::isa::{module}::{}", form.name()),
        None => format!("{}, from the spec", form.name()),
    };
    let rust_type = palette.paint(ACCENT, rust_type);
    // The Syntax lines of a spec state no version or target, unless the user has added facts.
    let doubt = if form.module_path().is_empty() { ", as far as its facts say" } else { "" };
    format!("{line}\n  {rust_type}\n  from {}{doubt}\n", render::requirements(needs))
}

fn operands_and_effects(example: &Example<Inst>, palette: Palette) -> String {
    let instruction = example.instruction();
    let mut rows = Vec::new();
    if let Some(guard) = &instruction.guard {
        let row = ["guard", "Option<Box<Guard>>", &printable(&guard.to_string()), "read", "a `.pred` register"];
        rows.push(row.map(String::from).into());
    }
    for field in instruction.form().fields().filter(|field| is_operand(field.rust_type)) {
        let value = instruction.field_text(field.name).map_or("None".into(), |text| abridged(&text));
        let kinds = example.describe_operand(field.name).unwrap_or_default();
        rows.push(vec![field.name.into(), field.rust_type.into(), value, role_of(instruction, field.name), kinds]);
    }
    format!("{}  effects: {}\n", table("    ", &[], &rows, palette), effects(instruction).join("; "))
}

fn abridged(value: &str) -> String {
    match (value.split_once(", "), value.rsplit_once(", ")) {
        (Some((first, _)), Some((_, last))) if value.len() > LONGEST_VALUE => {
            printable(&format!("{first}, ..., {last}"))
        }
        _ => printable(value),
    }
}

/// Whether the operand in `field` is read or written, in words. Empty for an operand that is absent.
fn role_of(instruction: &Instruction, field: &str) -> String {
    let Some(operand) = instruction.operands().find(|operand| operand.name == field) else { return String::new() };
    let role = match operand.role {
        Role::Read => "read",
        Role::Written => "written",
        Role::Both => "read and written",
    };
    format!("{role}{}", if instruction.has_operand_facts() { "" } else { " (inferred)" })
}

fn effects(instruction: &Instruction) -> Vec<String> {
    let effects = instruction.effects();
    let control = match effects.control {
        Control::Next => None,
        Control::Branch => Some("branches to its label"),
        Control::IndexedBranch => Some("branches to a label of its list"),
        Control::Call => Some("calls a function, which may do anything"),
        Control::Return => Some("returns"),
        Control::Exit => Some("ends the thread"),
        Control::Trap => Some("aborts the kernel"),
        _ => Some("not stated, so it may do anything"),
    };
    if let Some(control) = control {
        return vec![control.into()];
    }
    let mut phrases: Vec<_> = instruction.memory_accesses().map(|access| memory_access(&access)).collect();
    let flags = [
        (effects.synchronizes, "synchronizes"),
        (effects.is_convergent, "depends on which threads run it together"),
        (effects.is_asynchronous, "is asynchronous"),
        (effects.is_volatile, "may give another result each time"),
        (effects.reads_carry, "reads the carry flag"),
        (effects.writes_carry, "writes the carry flag"),
        (effects.allocates, "takes stack space"),
    ];
    phrases.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, words)| words.to_owned()));
    if phrases.is_empty() {
        phrases.push(if effects.has_side_effect { "has a side effect" } else { "none besides its results" }.into());
    }
    phrases
}

/// An access in words, such as ``loads 16 bytes from .global at `a` ``.
fn memory_access(access: &MemoryAccess<'_>) -> String {
    let (verb, preposition) = match access.kind {
        AccessKind::Load => ("loads", "from"),
        AccessKind::Store => ("stores", "to"),
        AccessKind::Atomic => ("atomically updates", "in"),
        AccessKind::Update => ("updates", "in"),
        _ => ("may touch", "in"),
    };
    let memory = match access.memory {
        Memory::Space(space) => space.as_str(),
        Memory::Generic => "generic memory",
        Memory::Tensor => "tensor memory",
        Memory::Texture => "a texture",
        Memory::Surface => "a surface",
        Memory::Fabric => "a fabric endpoint",
        _ => "memory",
    };
    let size = match (access.bytes, access.size_operand) {
        (Some(bytes), _) => counted(bytes as usize, "byte"),
        (None, Some(size)) if access.may_skip_bytes => format!("up to `{}` bytes", size.name),
        (None, Some(size)) => format!("`{}` bytes", size.name),
        (None, None) => "data".into(),
    };
    let way = if access.is_indirect { "through" } else { "at" };
    format!("{verb} {size} {preposition} {memory} {way} `{}`", access.address.name)
}
