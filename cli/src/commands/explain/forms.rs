//! Finds the instruction forms that a name stands for in `explain`, and lists them.

use ptx_instr::Inst;
use ptx_instr::check::Example;
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;

use super::page;
use crate::parse;
use crate::render::style::{FAINT, HEADING, Palette};
use crate::render::table::table;

/// If a name has more forms than this, each gets one line, and only one is shown in full.
const MAX_IN_FULL: usize = 2;

/// Describes the forms that `name` stands for. `None` if no form has this name, or can have these modifiers.
pub fn explain(name: &str, shows_all: bool, spec: &Spec, palette: Palette) -> Option<String> {
    let all = parse::forms_for(name, spec);
    let is_named = |form: &&Form| form.name() == name || form.opcodes().contains(&name);
    let mut forms: Vec<_> = all.iter().filter(is_named).copied().collect();
    let mnemonic = if forms.iter().any(|form| form.name() == name) { "" } else { name };
    let example = |form: Form| Example::<Inst>::of_form(form, mnemonic, spec);
    let mut shown = forms.first().copied();
    if forms.is_empty() {
        let spelled = all.iter().filter(|form| has_words(**form, name));
        let examples: Vec<_> = spelled.filter_map(|form| example(*form)).collect();
        forms = examples.iter().map(|example| example.instruction().form()).collect();
        let plainest = examples.iter().map(Example::instruction).min_by_key(|it| it.modifiers().count());
        shown = plainest.map(|instruction| instruction.form());
    }
    let shown = shown?;

    let page = |form: Form| page::of_form(form, example(form).as_ref(), palette);
    let mut sections = Vec::from_iter(page::summaries(&forms, palette));
    if shows_all || forms.len() <= MAX_IN_FULL {
        sections.extend(forms.iter().copied().map(page));
    } else {
        let hint = "For another form, give its name or some of its modifiers. --all shows each in full.";
        sections.extend([overview(name, &forms, palette), page(shown), palette.paint(FAINT, hint) + "\n"]);
    }
    let related = related_opcodes(name, &all, &forms);
    if !related.is_empty() {
        sections.push(format!("See also: {}\n", related.join(", ")));
    }
    Some(sections.join("\n"))
}

fn overview(name: &str, forms: &[Form], palette: Palette) -> String {
    let mut rows = Vec::new();
    for form in forms {
        let needs = form.requirements();
        let target = needs.target.map(|target| target.to_string()).unwrap_or_default();
        rows.push(vec![form.name().into(), needs.version.to_string(), target, form.line().into()]);
    }
    let heading = palette.paint(HEADING, format_args!("{name}: {} forms", forms.len()));
    format!("{heading}\n{}", table("  ", &["form", "from", "on", "syntax"], &rows, palette))
}

/// Whether each word of `mnemonic` is in the form's Syntax line, or among the choices of one of its fields.
fn has_words(form: Form, mnemonic: &str) -> bool {
    let mut words = mnemonic.split('.');
    let first_word = words.next();
    form.opcodes().iter().any(|opcode| opcode.split('.').next() == first_word)
        && words.all(|word| words_of(form).any(|known| known == word))
}

/// The words of the form's mnemonic, without their dots: those of its Syntax line, and the choices of its fields.
pub fn words_of(form: Form) -> impl Iterator<Item = &'static str> {
    let own = form.line().split(' ').next().unwrap_or_default();
    let choices = form.fields().flat_map(|field| field.choices.iter().copied());
    [own].into_iter().chain(choices).flat_map(|text| text.split(['.', '{', '}']))
}

/// The other instructions whose names go on after `name`: `cp.async.bulk` for `cp.async`.
fn related_opcodes(name: &str, all: &[Form], listed: &[Form]) -> Vec<&'static str> {
    let others = all.iter().filter(|form| !listed.contains(form)).flat_map(|form| form.opcodes()).copied();
    let mut related: Vec<_> = others.filter(|it| it.strip_prefix(name).is_some_and(|it| it.starts_with('.'))).collect();
    related.sort_unstable();
    related.dedup();
    related
}
