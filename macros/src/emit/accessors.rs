//! Writes the accessors of an enum of forms, with which one match arm serves all forms of an opcode.
//!
//! An accessor reads a *column*: for each form, the index of the modifier or operand that it has for this accessor, if
//! any. `docs/macro.md` says which accessors a block gets.

use proc_macro2::{Literal, TokenStream};
use ptx_instr_notation::snake;
use ptx_instr_notation::table::{FieldType, Modifier, Presence, Slot, Syntax};
use quote::quote;

use super::common::CommonType;
use super::{Emitter, ident};

/// For each form, the index of a modifier or an operand.
type Column = Vec<Option<usize>>;

struct Accessor {
    name: String,
    doc: String,
    column: Column,
    /// The runtime's function that reads the column.
    reader: &'static str,
    /// The type that it returns, without `Option`.
    ty: TokenStream,
    is_optional: bool,
}

/// The accessors of one block, as they are found. Of two with one name, the first stays.
struct Accessors<'a> {
    forms: Vec<&'a Syntax>,
    found: Vec<Accessor>,
}

impl Emitter<'_> {
    pub(super) fn accessors(&self) -> TokenStream {
        let forms = self.instruction.forms.iter().map(|form| form.syntax).collect();
        let mut accessors = Accessors { forms, found: Vec::new() };
        accessors.add_operands();
        for common in CommonType::ALL {
            accessors.add_common(common);
        }
        accessors.add_other_sets();
        accessors.add_flags();

        let name = ident(&self.instruction.name);
        let methods = accessors.found.iter().map(Accessor::method);
        quote!(impl #name { #(#methods)* })
    }
}

impl Accessor {
    fn method(&self) -> TokenStream {
        let Self { doc, ty, .. } = self;
        let (name, reader) = (ident(&self.name), ident(self.reader));
        let indices: Vec<_> = self.column.iter().map(|index| index.map_or(u8::MAX, |index| index as u8)).collect();
        let column = Literal::byte_string(&indices);
        let (ty, body) = match self.reader {
            "flag" => (quote!(#ty), quote!(__::column::flag(self, #column))),
            _ if self.is_optional => (quote!(__::Option<#ty>), quote!(__::column::#reader(self, #column))),
            _ => (quote!(#ty), quote!(__::column::required(__::column::#reader(self, #column)))),
        };
        quote! {
            #[doc = #doc]
            #[inline]
            pub fn #name(&self) -> #ty { #body }
        }
    }
}

impl<'a> Accessors<'a> {
    fn has(&self, name: &str) -> bool {
        self.found.iter().any(|accessor| accessor.name == name)
    }

    fn column(&self, index_in: impl Fn(&Syntax) -> Option<usize>) -> Column {
        self.forms.iter().map(|form| index_in(form)).collect()
    }

    /// The modifiers of all forms, without their opcodes unless those are a set.
    fn modifiers(&self) -> Vec<(&'a Syntax, &'a Modifier)> {
        let mut all = Vec::new();
        for &form in &self.forms {
            let is_opcode = |modifier: &Modifier| modifier.field.is_empty() && !modifier.word(1).starts_with('.');
            all.extend(form.modifiers.iter().filter(|it| !is_opcode(it)).map(|modifier| (form, modifier)));
        }
        all
    }

    fn modifiers_in(&self, column: &Column) -> Vec<&'a Modifier> {
        self.forms.iter().zip(column).filter_map(|(form, index)| Some(&form.modifiers[(*index)?])).collect()
    }

    fn add_modifier(&mut self, name: &str, doc: String, column: Column, reader: &'static str, ty: TokenStream) {
        let modifiers = self.modifiers_in(&column);
        let is_optional = column.contains(&None) || modifiers.iter().any(|it| it.presence != Presence::Required);
        if !self.has(name) {
            self.found.push(Accessor { name: name.into(), doc, column, reader, ty, is_optional });
        }
    }

    /// The index of the first form's operand `field`, if all forms have operands alike and some only name that one
    /// differently, as the mixed-precision `add d, a, c` does.
    fn common_index(&self, field: &str) -> Option<usize> {
        let first = self.forms[0].operands;
        let index = first.iter().position(|slot| slot.field == field)?;
        let is_alike = |form: &&Syntax| {
            let is_same = |(at, (one, other)): (usize, (&Slot, &Slot))| {
                (one.field == other.field || at == index)
                    && one.field_type() == other.field_type()
                    && one.role == other.role
            };
            form.operands.len() == first.len() && first.iter().zip(form.operands).enumerate().all(is_same)
        };
        self.forms.iter().all(is_alike).then_some(index)
    }

    fn add_operands(&mut self) {
        for slot in self.forms.clone().into_iter().flat_map(|form| form.operands) {
            if slot.field.is_empty() || self.has(slot.field) {
                continue;
            }
            let column = self.column(|form| {
                let own = form.operands.iter().position(|other| other.field == slot.field);
                own.or_else(|| self.common_index(slot.field))
            });
            let slots = self.forms.iter().zip(&column).filter_map(|(form, index)| Some(&form.operands[(*index)?]));
            let types: Vec<_> = slots.filter_map(|slot| slot.field_type()).collect();
            let all_are = |wanted: &[FieldType]| types.iter().all(|ty| wanted.contains(ty));
            let (reader, ty) = if all_are(&[FieldType::Value, FieldType::OptionalValue]) {
                ("value", quote!(&__::Operand))
            } else if all_are(&[FieldType::Address, FieldType::OptionalAddress]) {
                ("address", quote!(&__::Address))
            } else if all_are(&[FieldType::List]) {
                ("list", quote!(&[__::Operand]))
            } else {
                ("operand", quote!(__::OperandRef<'_>))
            };
            let is_optional =
                column.contains(&None) || !all_are(&[FieldType::Value, FieldType::Address, FieldType::List]);
            let mut doc = format!("The operand `{}`.", slot.name);
            for (form, index) in self.forms.iter().zip(&column) {
                if let Some(other) = index.map(|index| &form.operands[index]).filter(|it| it.field != slot.field) {
                    doc += &format!(" In `{}` it is the one that is named `{}`.", form.name, other.name);
                }
            }
            self.found.push(Accessor { name: slot.field.into(), doc, column, reader, ty, is_optional });
        }
    }

    /// Adds the accessors for the modifiers of one common vocabulary, whether they are fields or fixed words.
    fn add_common(&mut self, common: &CommonType) {
        let indices_in = |form: &Syntax| -> Vec<usize> {
            let is_common = |it: &Modifier| common_type(form, it).is_some_and(|it| it.name == common.name);
            (0..form.modifiers.len()).filter(|index| is_common(&form.modifiers[*index])).collect()
        };
        let indices: Vec<_> = self.forms.iter().map(|form| indices_in(form)).collect();
        let most = indices.iter().map(Vec::len).max().unwrap_or_default();
        // Each set's field, with its place among the form's words of this vocabulary, and their number.
        let mut sets = Vec::new();
        for (form, indices) in self.forms.iter().zip(&indices) {
            for (place, index) in indices.iter().enumerate() {
                let modifier = &form.modifiers[*index];
                sets.extend(modifier.set_type().map(|_| (modifier, place, indices.len())));
            }
        }
        let name = ident(common.name);
        let ty = quote!(__::#name);
        let first: Column = indices.iter().map(|indices| indices.first().copied()).collect();
        let is_type = common.accessor == "ty";
        if most == 1 || (most > 1 && is_type) {
            let doc = if most == 1 { format!("The modifier that is a `{name}`.") } else { "The first type.".into() };
            let field = sets.first().map(|(set, ..)| set.field);
            let shared = field.filter(|field| !is_type && sets.iter().all(|(set, ..)| set.field == *field));
            self.add_modifier(shared.unwrap_or(common.accessor), doc, first.clone(), "common", ty.clone());
        }
        // The manual's usual names come first, since a rarer one is left out if they cover it.
        let is_usual = |field: &str| !is_type || matches!(field, "dtype" | "atype" | "btype" | "ctype");
        sets.sort_by_key(|(set, ..)| !is_usual(set.field));
        for &(set, place, count) in &sets {
            let mut column = Vec::new();
            for (form, indices) in self.forms.iter().zip(&indices) {
                let own = indices.iter().find(|index| form.modifiers[**index].field == set.field);
                // In a form with as many words of this vocabulary, the word at the same place has the same meaning. Of
                // several types, the first is always the result's.
                let is_alike = indices.len() == count || (set.field == "dtype" && indices.len() > 1);
                column.push(own.or(indices.get(place).filter(|_| is_alike && is_usual(set.field))).copied());
            }
            let has_field = |form: &&Syntax| form.modifiers.iter().any(|modifier| modifier.field == set.field);
            if (is_type && is_usual(set.field)) || self.forms.iter().all(has_field) || !self.reads_all_of(&column) {
                let doc = format!("The `{name}` that stands for `.{}`.", set.field);
                self.add_modifier(set.field, doc, column, "common", ty.clone());
            }
        }
    }

    /// Adds an accessor for each set that is of no common vocabulary.
    fn add_other_sets(&mut self) {
        for (form, set) in self.modifiers() {
            let Some(set_type) = set.set_type() else { continue };
            if self.has(set.field) || common_type(form, set).is_some() {
                continue;
            }
            let is_same_field = |other: &Modifier| other.field == set.field && other.set_type().is_some();
            let sets = self.modifiers_in(&self.column(|form| form.modifiers.iter().position(is_same_field)));
            // Where a form lacks the set, one of its members may be a fixed word or a flag.
            let is_member = |other: &Modifier| {
                other.set_type().is_none() && sets.iter().any(|set| set.words().contains(&other.word(1)))
            };
            let column = self.column(|form| {
                form.modifiers.iter().position(is_same_field).or_else(|| form.modifiers.iter().position(is_member))
            });
            let (reader, ty) = if sets.iter().all(|other| other.set_type() == Some(set_type)) {
                let set_type = ident(set_type);
                ("member", quote!(#set_type))
            } else if sets.iter().all(|set| !set.words().is_empty()) {
                ("word", quote!(&'static __::str))
            } else {
                continue;
            };
            self.add_modifier(set.field, format!("`{}`", set.placeholder), column, reader, ty);
        }
    }

    /// Adds an accessor for each flag, and for each fixed word that tells forms apart and has no accessor yet.
    fn add_flags(&mut self) {
        let modifiers = self.modifiers();
        for (_, flag) in modifiers.iter().filter(|(_, modifier)| modifier.set_type().is_none()) {
            let word = flag.word(1);
            if word == "-" {
                let column = self.column(|form| form.modifiers.iter().position(|it| it.field == flag.field));
                self.add_modifier(
                    flag.field,
                    "Whether the operand is negated.".into(),
                    column,
                    "flag",
                    quote!(__::bool),
                );
                continue;
            }
            // Where a set has the word too, that set's accessor serves. A longer flag counts, as `.xorsign.abs` does
            // for `.abs`.
            let has_word = |other: &Modifier| other.words() == flag.words() || other.has_word(word);
            let column = self.column(|form| form.modifiers.iter().position(has_word));
            let is_member = modifiers.iter().any(|(_, other)| other.set_type().is_some() && has_word(other));
            let tells_apart = column.contains(&None) && !self.reads_all_of(&column);
            if !is_member && (flag.is_flag() || tells_apart) {
                let name = if flag.is_flag() { flag.field.into() } else { snake(word) };
                self.add_modifier(&name, format!("Whether `{word}` is written."), column, "flag", quote!(__::bool));
            }
        }
    }

    /// Whether each modifier of `column` is read by some accessor.
    fn reads_all_of(&self, column: &Column) -> bool {
        let readers = || self.found.iter().filter(|it| matches!(it.reader, "common" | "member" | "word"));
        column.iter().enumerate().all(|(form, index)| index.is_none() || readers().any(|it| it.column[form] == *index))
    }
}

fn common_type(form: &Syntax, modifier: &Modifier) -> Option<&'static CommonType> {
    CommonType::of(modifier.words(), form.vocabulary)
}
