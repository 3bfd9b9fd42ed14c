//! Describes special registers and directives for `explain`. `glossary.txt` has the descriptions, and the checker
//! supplies the version and target that each needs.

use ptx_instr::Inst;
use ptx_instr::ast::SpecialRegister;
use ptx_instr::check::{Example, Options};
use ptx_instr::spec::Spec;

use super::entries::{self, Entry};
use crate::render;
use crate::render::style::{HEADING, Palette};

const GLOSSARY: &str = include_str!("glossary.txt");

fn entries() -> Vec<Entry> {
    entries::read(GLOSSARY)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    entries().into_iter().flat_map(|entry| entry.names.split(' '))
}

/// Describes the special register or directive `name`, whose `%` or dot may be left out.
pub fn explain(name: &str, spec: &Spec, palette: Palette) -> Option<String> {
    let bare = name.strip_prefix(['%', '.']).unwrap_or(name);
    if !name.starts_with('.')
        && let Ok(register) = format!("%{bare}").parse()
    {
        return special_register(register, spec, palette);
    }
    let directive = format!(".{bare}");
    let entry = entries().into_iter().find(|entry| entry.names.split(' ').any(|it| it == directive))?;
    let mut text = format!("{}: a directive\n  {}\n", palette.paint(HEADING, directive), entry.meaning.join("\n  "));
    let example = entry.example.join("\n");
    let needs = ptx_instr::parse(&example).ok()?.requirements();
    text += &format!("  example, which needs {}:\n{example}\n", render::requirements(needs));
    Some(text)
}

fn special_register(register: SpecialRegister, spec: &Spec, palette: Palette) -> Option<String> {
    let written = register.to_string();
    let name = written.split('.').next()?;
    let element = format!("{name}.x");
    let is_vector = element.parse::<SpecialRegister>().is_ok();
    let (ty, source) = (register.ty(), if is_vector && name == written { &element } else { &written });
    let example = Example::<Inst>::of_statement(&format!("mov{ty} %d, {source};"), spec, Options::default()).ok()?;

    let kind = if is_vector { format!("`.x`, `.y` and `.z`, each a `{ty}`") } else { format!("the type `{ty}`") };
    let mut text = format!("{}: a read-only special register, with {kind}\n", palette.paint(HEADING, name));
    // One entry serves `%envreg0` to `%envreg31`.
    let is_alike = |known: &str| {
        known.chars().filter(|it| !it.is_ascii_digit()).eq(name.chars().filter(|it| !it.is_ascii_digit()))
    };
    if let Some(entry) = entries().into_iter().find(|entry| entry.names.split(' ').any(is_alike)) {
        text += &format!("  {}\n", entry.meaning.join("\n  "));
    }
    if example.instruction().effects().is_volatile {
        text += "  It can change between two reads.\n";
    }
    text += &format!("  from {}\n  example: {}\n", render::requirements(example.requirements()), example.instruction());
    Some(text)
}
