//! The part of a form's documentation that only rustdoc gets: its facts as tables, an example, and aliases.

#[cfg(test)]
mod tests;
mod wording;

use proc_macro2::TokenStream;
use ptx_instr_notation::example::{aliases, example};
use ptx_instr_notation::model::Form;
use ptx_instr_notation::table::{Choices, Presence, Role, Slot, Syntax};
use quote::quote;

use super::Emitter;

impl Emitter<'_> {
    /// The attributes for the form at `index`.
    pub(super) fn page(&self, index: usize) -> TokenStream {
        let forms = &self.instruction.forms;
        let text = markdown(forms, index);
        let aliases = aliases(forms[index].syntax).into_iter();
        quote!(#[doc = #text] #[doc(alias(#(#aliases),*))])
    }
}

fn markdown(forms: &[Form], index: usize) -> String {
    let page = Page { form: forms[index].syntax };
    let mut text = String::new();
    if let Some(example) = example(forms, index) {
        text += &format!("\n# Example\n\n```text\n{example}```\n");
    }
    text += &table("Modifiers", ["Field", "Written", "Members"], page.modifiers());
    text += &table("Operands", ["Field", "Role", "Is", "Where"], page.operands());
    text += &table("Effects", ["Where", "It"], page.effects());
    text += &table("Versions and targets", ["Where", "From `.version`", "Needs `.target`"], page.requirements());
    text += &table("Rules", ["Where", "It needs"], page.rules());
    text
}

/// Puts the facts of one form into words, as the rows of tables.
struct Page {
    form: &'static Syntax,
}

impl Page {
    fn modifiers(&self) -> Vec<[String; 3]> {
        let mut rows = Vec::new();
        let mut previous = "";
        for modifier in self.form.modifiers.iter().filter(|modifier| !modifier.field.is_empty()) {
            rows.push([code(modifier.field), presence(modifier.presence, previous), members(modifier.choices)]);
            previous = modifier.field;
        }
        rows
    }

    fn operands(&self) -> Vec<[String; 4]> {
        let mut rows = Vec::new();
        for operand in self.form.operands.iter().filter(|operand| !operand.field.is_empty()) {
            let field = operand.field;
            if operand.declarations.is_empty() {
                rows.push([code(field), role(operand.role), wording::values(operand.values), String::new()]);
            }
            for (index, declaration) in operand.declarations.iter().enumerate() {
                let when = match declaration.when {
                    Some(term) => self.condition(term),
                    None if index > 0 => "otherwise".into(),
                    None => String::new(),
                };
                let name = if index == 0 { self.operand_name(field, operand) } else { String::new() };
                rows.push([name, role(declaration.role), self.kinds(declaration.kinds, declaration.role), when]);
            }
        }
        rows
    }

    fn operand_name(&self, field: &str, operand: &Slot) -> String {
        match operand.present {
            Some(term) => format!("`{field}`, with {}", self.condition(term)),
            None if operand.presence == Presence::Required => code(field),
            None => format!("`{field}`, optional"),
        }
    }

    fn effects(&self) -> Vec<[String; 2]> {
        let Some(effects) = self.form.effects else {
            return vec![[self.when(None), "may do anything, since no effects are stated".into()]];
        };
        let mut rows = Vec::new();
        for alike in effects.chunk_by(|left, right| left.when == right.when) {
            let deeds: Vec<_> = alike.iter().map(|stated| wording::effect(stated.effect)).collect();
            rows.push([self.when(alike[0].when), deeds.join(", ")]);
        }
        for stated in self.form.indirect_accesses {
            rows.push([self.when(stated.when), self.indirect_access(stated)]);
        }
        if rows.is_empty() {
            rows.push([self.when(None), "has none".into()]);
        }
        rows
    }

    fn requirements(&self) -> Vec<[String; 3]> {
        let mut rows = Vec::new();
        for requirement in self.form.requirements {
            let version = requirement.version.map(|version| version.to_string()).unwrap_or_default();
            let targets: Vec<_> = requirement.targets.iter().map(|target| format!("`{target}`")).collect();
            rows.push([self.when(requirement.when), version, targets.join(" or ")]);
        }
        if self.form.requirements.iter().all(|requirement| requirement.when.is_some()) {
            rows.insert(0, [self.when(None), "any".into(), "any".into()]);
        }
        rows
    }

    fn rules(&self) -> Vec<[String; 2]> {
        let mut rows = Vec::new();
        for rule in self.form.rules {
            let needs = match rule.message {
                Some(message) if rule.then.truth().is_some() => message.into(),
                _ => self.condition(rule.then),
            };
            rows.push([self.when(rule.when), needs]);
        }
        rows
    }
}

fn members(choices: Choices) -> String {
    match choices {
        Choices::Words(words) => words.iter().copied().map(code).collect::<Vec<_>>().join(" "),
        Choices::Lanes { prefix, digits, radix } => format!("`.{prefix}` and {digits} digits below {radix}"),
    }
}

fn presence(presence: Presence, previous: &str) -> String {
    match presence {
        Presence::Required => "always".into(),
        Presence::Optional => "optionally".into(),
        Presence::WithPrevious => format!("with `{previous}`"),
    }
}

fn role(role: Role) -> String {
    match role {
        Role::Read => "read".into(),
        Role::Written => "written".into(),
        Role::Both => "read and written".into(),
    }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

/// A section of Markdown. Empty if there are no rows.
fn table<const COLUMNS: usize>(title: &str, headings: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut text = format!("\n# {title}\n\n| {} |\n|{}\n", headings.join(" | "), "---|".repeat(COLUMNS));
    for row in rows {
        text += &format!("| {} |\n", row.map(|cell| cell.replace('|', "\\|").replace('\n', " ")).join(" | "));
    }
    text
}
