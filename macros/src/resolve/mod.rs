//! Decides which words are placeholders, and what everything is called.

mod fields;
mod forms;
mod sets;
mod spelling;

use proc_macro2::{Literal, Span};
pub use spelling::camel;

use crate::errors::Errors;
use crate::read::{self, Attributes, Element, Presence, Shape, Template, Word};
use crate::vocabulary;
use sets::Scope;

/// The runtime's limits.
const MAX_MODIFIERS: usize = 32;
const MAX_OPERANDS: usize = 24;

pub struct Instruction<'a> {
    pub name: String,
    pub forms: Vec<Form<'a>>,
    pub enums: Vec<SetEnum>,
}

pub struct Form<'a> {
    pub source: &'a read::Form,
    /// Its own, its section's and the block's.
    pub attributes: Vec<&'a Attributes>,
    pub variant: String,
    /// The instruction's dotted name. Empty if the opcode is a set.
    pub opcode: String,
    pub modifiers: Vec<Modifier<'a>>,
    pub operands: Vec<Operand<'a>>,
}

pub struct Modifier<'a> {
    pub kind: ModifierKind,
    /// The set's name with its dot, or else the words themselves.
    pub name: String,
    pub set: Option<&'a read::Set>,
    /// With their dots, except in an opcode. Empty for a template.
    pub choices: Vec<String>,
    pub template: Option<Template>,
    pub presence: Presence,
    /// A variant of the runtime's `Position`.
    pub position: &'static str,
    /// Empty for a fixed word.
    pub field: String,
    /// The name of a set's type.
    pub rust_type: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ModifierKind {
    Fixed,
    Flag,
    Set,
}

pub struct Operand<'a> {
    pub source: &'a read::Operand,
    /// Empty for `_` and a number.
    pub field: String,
    pub values: Vec<i64>,
    pub selector: Option<usize>,
    pub minus: Option<usize>,
}

pub struct SetEnum {
    pub name: String,
    pub placeholder: String,
    pub docs: Vec<Literal>,
    /// Variant and spelling.
    pub members: Vec<(String, String)>,
    pub template: Option<Template>,
}

pub fn resolve<'a>(block: &'a read::Block, errors: &mut Errors) -> Instruction<'a> {
    let was_read_whole = errors.is_empty();
    let mut forms: Vec<Form<'a>> = Vec::new();
    for source in &block.forms {
        let form = Form::new(source, block, errors);
        if form.modifiers.len() > MAX_MODIFIERS || form.operands.len() > MAX_OPERANDS {
            errors.add(
                source.opcode.span,
                format!("a form has at most {MAX_MODIFIERS} modifiers and {MAX_OPERANDS} operands"),
            );
        } else if !forms.iter().any(|earlier| form.restates(earlier)) {
            forms.push(form);
        }
    }
    // A form that could not be read may well use these sets.
    for set in block.sets.iter().filter(|set| was_read_whole && !set.is_used.get()) {
        errors.add(set.span, format!("no form uses the set `{0}`; write `{0}` in a form, or remove the set", set.name));
    }
    let name = forms::name_instruction(&mut forms, block.sections[0].name.as_ref().map(|(name, _)| &**name));
    for (_, span) in block.sections[1..].iter().filter_map(|section| section.name.as_ref()) {
        errors.add(*span, "`#![name = ..]` names the whole block, and stands before its first `-----`");
    }
    forms::name_variants(&mut forms, errors);
    forms.iter_mut().for_each(|form| fields::name_fields(form, errors));
    let enums = fields::name_enums(&name, &mut forms, errors);
    Instruction { name, forms, enums }
}

impl<'a> Form<'a> {
    fn new(source: &'a read::Form, block: &'a read::Block, errors: &mut Errors) -> Self {
        let mut scope = Scope { block, form: source, errors };
        let mut modifiers = vec![scope.opcode()];
        let mut rest = &source.modifiers[..];
        while let [first, ..] = rest {
            let words: Vec<_> = rest
                .iter()
                .map_while(|element| if let Element::Word(word) = element { Some(word.clone()) } else { None })
                .collect();
            modifiers.extend(if words.is_empty() { scope.element(first) } else { scope.run(&words) });
            rest = &rest[words.len().max(1)..];
        }
        if let Some(set) =
            modifiers.iter().find(|modifier| modifier.template.is_some()).and_then(|modifier| modifier.set)
        {
            scope.errors.add(set.span, "a digit template can only be an operand's selector");
        }
        let mut operands = Vec::new();
        for operand in &source.operands {
            let mut add = |modifier: Modifier<'a>| {
                modifiers.push(Modifier { position: "OnOperand", ..modifier });
                modifiers.len() - 1
            };
            let minus = Modifier {
                choices: vec!["-".into()],
                ..Modifier::words(format!("negate_{}", operand.name), Presence::Optional)
            };
            let minus = operand.takes_minus.then(|| add(minus));
            let selector = operand
                .selector
                .as_ref()
                .and_then(|element| scope.element(element).pop())
                .map(|it| add(it.into_selector()));
            operands.push(Operand {
                source: operand,
                field: String::new(),
                values: scope.values(operand),
                selector,
                minus,
            });
        }
        let section = (source.section > 0).then(|| &block.sections[source.section]);
        let attributes = [Some(&source.attributes), section, block.sections.first()].into_iter().flatten().collect();
        Self { source, attributes, variant: String::new(), opcode: String::new(), modifiers, operands }
    }

    /// Whether this form adds nothing: it is `earlier` again, or `earlier` with `+imm`.
    fn restates(&self, earlier: &Self) -> bool {
        let same_modifier =
            |(a, b): (&Modifier<'_>, &Modifier<'_>)| (&a.choices, a.presence) == (&b.choices, b.presence);
        let same_operand = |(a, b): (&Operand<'_>, &Operand<'_>)| {
            let (a, b) = (a.source, b.source);
            (a.name == b.name || a.has_offset) && (a.shape, a.place, a.presence) == (b.shape, b.place, b.presence)
        };
        (self.modifiers.len(), self.operands.len()) == (earlier.modifiers.len(), earlier.operands.len())
            && self.modifiers.iter().zip(&earlier.modifiers).all(same_modifier)
            && self.operands.iter().zip(&earlier.operands).all(same_operand)
    }

    /// The modifiers after the opcode and before the operands.
    pub fn mnemonic(&self) -> impl Iterator<Item = &Modifier<'a>> {
        self.modifiers[1..].iter().filter(|modifier| modifier.position != "OnOperand")
    }

    pub fn is_boxed(&self) -> bool {
        self.attributes.iter().any(|attributes| attributes.is_boxed)
    }

    pub fn span(&self) -> Span {
        self.source.opcode.span
    }
}

impl Modifier<'_> {
    /// Literal words: a flag if they are optional.
    fn words(text: String, presence: Presence) -> Self {
        let kind = if presence == Presence::Required { ModifierKind::Fixed } else { ModifierKind::Flag };
        let (field, rust_type) = Default::default();
        Self {
            kind,
            choices: vec![text.clone()],
            name: text,
            set: None,
            template: None,
            presence,
            position: "Free",
            field,
            rust_type,
        }
    }

    /// A selector is one word, so a member of several is a missing comma in the manual.
    fn into_selector(self) -> Self {
        let choices = self.choices.iter().flat_map(|choice| words_of(choice)).map(|word| format!(".{word}")).collect();
        Self { choices, ..self }
    }

    /// The one word, without its dot, that it always is.
    fn fixed_word(&self) -> Option<&str> {
        (self.kind == ModifierKind::Fixed).then(|| self.choices[0].trim_start_matches('.'))
    }

    pub fn is_type(&self) -> bool {
        !self.choices.is_empty() && self.choices.iter().all(|choice| words_of(choice).any(vocabulary::is_type))
    }
}

impl Operand<'_> {
    pub fn has_field(&self) -> bool {
        !matches!(self.source.shape, Shape::Sink | Shape::Number(_))
    }
}

/// The words of a choice, without their dots.
pub fn words_of(choice: &str) -> impl Iterator<Item = &str> + Clone {
    choice.split('.').filter(|word| !word.is_empty())
}

fn dotted(words: &[Word]) -> String {
    words.iter().map(|word| format!(".{}", word.text)).collect()
}
