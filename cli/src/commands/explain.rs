//! `ptxtool explain`

use std::path::Path;

use ptx_instr::check::Requirements;
use ptx_instr::view::{Form, Role};
use ptx_instr::{Inst, Instruction, InstructionSet};

use super::describe;
use crate::args::Explain;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, Status};
use crate::style::{ACCENT, HEADING, Palette, Palettes, printable};
use crate::table::table;

pub fn run(args: &Explain, output: &mut Output) {
    let palettes = output.palettes;
    let text = match &args.words[..] {
        [only] if only == "-" => {
            Input::new(Path::new(only)).read(palettes.messages).map(|it| String::from_utf8_lossy(&it).into_owned())
        }
        words => Ok(words.join(" ")),
    };
    output.show(text.map(|text| match text.trim() {
        statement if statement.contains([' ', '\t', '\n', ';']) => explain_statement(statement, palettes),
        name => explain_name(name, palettes),
    }));
}

/// The forms of the struct or instruction of this name. For `ld.volatile`, those of `ld` that can have the rest.
fn forms_named(name: &str) -> Vec<Form> {
    let has_word = |form: &Form, word: &str| {
        let choices = form.fields().flat_map(|field| field.choices.iter().copied());
        choices
            .chain(form.line().split(' ').take(1))
            .flat_map(|text| text.split(['.', '{', '}']))
            .any(|known| known == word)
    };
    let mut words = name.split('.');
    let first = words.next();
    let is_instance = |form: &Form| {
        form.opcodes().iter().any(|it| it.split('.').next() == first) && words.clone().all(|it| has_word(form, it))
    };
    let tests: [&dyn Fn(&Form) -> bool; 2] =
        [&|form| form.name() == name || form.opcodes().contains(&name), &is_instance];
    let matching = |is_it: &dyn Fn(&Form) -> bool| Inst::forms().into_iter().filter(is_it).collect::<Vec<_>>();
    tests.into_iter().map(matching).find(|forms| !forms.is_empty()).unwrap_or_default()
}

fn explain_name(name: &str, palettes: Palettes) -> Report {
    let forms = forms_named(name);
    if forms.is_empty() {
        let distance = |opcode: &&str| strsim::osa_distance(opcode, &printable(name).to_lowercase());
        let nearest = Inst::forms()
            .into_iter()
            .flat_map(Form::opcodes)
            .copied()
            .min_by_key(distance)
            .filter(|it| distance(it) <= 2);
        let hint = nearest.map(|opcode| format!("; did you mean `{opcode}`?")).unwrap_or_default();
        return Report::error(
            Status::FaultyInput,
            palettes.messages,
            format_args!("no instruction is named `{}`{hint}", printable(name)),
        );
    }
    let explain = |form: Form| {
        let rows: Vec<_> =
            form.fields().map(|it| vec![it.name.into(), it.rust_type.into(), it.choices.join(" ")]).collect();
        heading(form, form.requirements(), palettes.result) + &table("    ", &[], &rows, palettes.result)
    };
    Report::result(forms.into_iter().map(explain).collect::<Vec<_>>().join("\n"))
}

fn heading(form: Form, needs: Requirements, palette: Palette) -> String {
    let module = form.module_path().rsplit("::").next().unwrap_or_default();
    let path = palette.paint(ACCENT, format_args!("ptx_instr::isa::{module}::{}", form.name()));
    format!("{}\n  {path}\n  from {}\n", palette.paint(HEADING, form.line()), describe(needs))
}

fn explain_statement(text: &str, palettes: Palettes) -> Report {
    let instruction: Instruction = match if text.contains(';') { text.parse() } else { format!("{text};").parse() } {
        Ok(instruction) => instruction,
        Err(error) => return Report::parse_error("<statement>", &error, palettes.messages),
    };
    let role = |name| match instruction.operands().find(|operand| operand.name == name).map(|operand| operand.role) {
        Some(Role::Read) => "read",
        Some(Role::Written) => "written",
        Some(Role::Both) => "read and written",
        None => "",
    };
    let row =
        |name: &str, ty: &str, value: String, role: &str| vec![name.into(), ty.into(), printable(&value), role.into()];
    let guard = instruction.guard.iter().map(|guard| row("guard", "Option<Box<Guard>>", guard.to_string(), "read"));
    let fields = instruction.form().fields().map(|field| {
        let absent = if field.rust_type == "bool" { "false" } else { "None" };
        let value =
            instruction.field_text(field.name).map(|text| if field.rust_type == "bool" { "true".into() } else { text });
        row(field.name, field.rust_type, value.unwrap_or(absent.into()), role(field.name))
    });
    let rows: Vec<_> = guard.chain(fields).collect();
    Report::result(
        heading(instruction.form(), instruction.requirements(), palettes.result)
            + &table("    ", &[], &rows, palettes.result),
    )
}
