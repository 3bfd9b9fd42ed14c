//! Describes a modifier for `explain`: what it means, and which instructions take it.
//!
//! `modifiers.txt` has the meanings. Those of types and of matrix shapes follow from their spelling.

use std::collections::BTreeSet;

use ptx_instr::ScalarType;
use ptx_instr::view::Form;

use super::{entries, forms, page};
use crate::render::style::{HEADING, Palette};

const MEANINGS: &str = include_str!("modifiers.txt");

/// The modifiers that have a meaning in the text file.
pub fn names() -> impl Iterator<Item = &'static str> {
    entries::read(MEANINGS).into_iter().flat_map(|entry| entry.names.split(' '))
}

/// Describes the modifier `word`, which has its dot. `None` if none of `all` can have it.
pub fn explain(word: &str, all: &[Form], palette: Palette) -> Option<String> {
    let bare = word.strip_prefix('.').filter(|bare| !bare.is_empty())?;
    let takers = all.iter().filter(|form| takes(**form, bare));
    let opcodes: BTreeSet<_> = takers.flat_map(|form| form.opcodes()).copied().collect();
    if opcodes.is_empty() {
        return None;
    }
    let mut text = format!("{}: a modifier\n", palette.paint(HEADING, word));
    let entry = entries::read(MEANINGS).into_iter().find(|entry| entry.names.split(' ').any(|name| name == word));
    let lines = of_type(word).or_else(|| of_shape(bare)).into_iter();
    for line in lines.chain(entry.into_iter().flat_map(|entry| entry.meaning).map(String::from)) {
        text += &format!("  {line}\n");
    }
    Some(text + &page::word_list("of", opcodes))
}

/// Whether a statement of `form` can have the modifier. The Syntax line also has words that only name a set.
fn takes(form: Form, bare: &str) -> bool {
    let is_choice = form.fields().flat_map(|field| field.choices).any(|choice| choice.split('.').any(|it| it == bare));
    let is_placeholder = form.fields().any(|field| field.placeholder.trim_start_matches('.') == bare);
    is_choice || !is_placeholder && forms::words_of(form).skip(1).any(|known| known == bare)
}

fn of_type(word: &str) -> Option<String> {
    let ty = ScalarType::from_word(word)?;
    let kind = match word.as_bytes()[1] {
        _ if ty.is_float() => "floating-point number",
        _ if ty.is_signed() => "signed integer",
        _ if ty.is_unsigned() => "unsigned integer",
        b'b' => return Some(format!("A type of {} bits, to which it gives no meaning.", ty.bits())),
        _ => return None,
    };
    Some(match word.rsplit_once('x') {
        Some((_, lanes)) => format!("A type that packs {lanes} {kind}s into {} bits.", ty.bits()),
        None => format!("The type of {kind}s of {} bits.", ty.bits()),
    })
}

/// The meaning of a word such as `m16n8k16` or `m8n8`.
fn of_shape(bare: &str) -> Option<String> {
    let sizes = bare.strip_prefix('m')?.split(['n', 'k']).map(|size| size.parse().ok());
    match sizes.collect::<Option<Vec<u32>>>()?[..] {
        [m, n] => Some(format!("The shape of each matrix: {m} × {n}.")),
        [m, n, k] => {
            Some(format!("The shape of a matrix product: A is {m} × {k}, B is {k} × {n}, and the result {m} × {n}."))
        }
        _ => None,
    }
}
