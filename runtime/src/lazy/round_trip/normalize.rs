//! The rewrites that printing from the tree may make, as `docs/limits.md` lists them.
//!
//! Each rewrite works on the tokens of one statement and never on the tree, so that a bug in the parser cannot hide
//! itself. `proof.rs` puts the source and the printed text through the same rewrites, after which they must be equal.

use std::borrow::Cow;

use ptx_instr_notation::vocabulary::{OrderedGroup, may_repeat};

use super::{bytes, parentheses};
use crate::ast::{DataType, Expr, Item, Literal, Statement};
use crate::print::Part;
use crate::table::{InstructionSet, Syntax, split_words};
use crate::text::{Token, embedded_source, tokens};

/// The texts of a statement's tokens.
pub(super) type Words<'a> = Vec<Cow<'a, str>>;

/// The tokens of `text`, with each mnemonic split into its opcode and modifiers.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, 0..text.len()).flat_map(|(token, span)| {
        let spelling = &text[span.range()];
        let (split, whole) = if token == Token::Mnemonic { (Some(spelling), None) } else { (None, Some(spelling)) };
        split.into_iter().flat_map(split_words).chain(whole)
    })
}

/// Whether the two texts of `part` differ only in white space and comments.
pub(super) fn have_same_tokens<I>(part: &Part<'_, I>, source: &str, printed: &str) -> bool {
    match part {
        // The rest of the line is not PTX.
        Part::Item(Item::Dwarf(_)) => {
            let [source, printed] = [source, printed].map(|line| line.strip_prefix("@@DWARF").map(str::trim));
            source.is_some() && source == printed
        }
        _ => words(source).eq(words(printed)),
    }
}

/// Whether the known rewrites explain all differences between the two texts of `part`.
pub(super) fn agree_after_rewrites<I: InstructionSet>(part: &Part<'_, I>, source: &str, printed: &str) -> bool {
    match part {
        Part::Statement(Statement::Instruction(instruction)) => {
            instructions_agree(instruction.op.fields().syntax(), source, printed)
        }
        Part::Item(Item::Section(_)) => bytes::sections_match(source, printed) || section(source).eq(section(printed)),
        Part::Item(Item::Dwarf(_)) => false,
        _ => directive(source) == directive(printed),
    }
}

fn instructions_agree(syntax: &Syntax, source: &str, printed: &str) -> bool {
    let [source, printed] = [source, printed].map(instruction);
    if source == printed {
        return true;
    }
    // An operand that the Syntax line fixes, such as the `16` of `cp.async.cg`, is printed as the line spells it.
    let is_fixed_operand = |source: &[Cow<'_, str>], printed: &[Cow<'_, str>]| {
        let [printed] = printed else { return false };
        let value = source.join(" ").parse::<Expr>().ok().and_then(|expr| expr.evaluate().ok()?.as_i64());
        syntax.operands.iter().any(|slot| slot.field.is_empty() && slot.name == printed)
            && value.is_some_and(|value| printed.parse() == Ok(value))
    };
    let [source, printed] =
        [&source, &printed].map(|words| words.split(|word| word == "," || word == ";").collect::<Vec<_>>());
    source.len() == printed.len()
        && source.iter().zip(printed).all(|(source, printed)| *source == printed || is_fixed_operand(source, printed))
}

/// The words of an instruction in a normal form, with a `,` between the mnemonic and the operands.
fn instruction(text: &str) -> Words<'_> {
    let mut words: Words<'_> = words(text).map(Cow::from).collect();
    let guard_length = match words.as_slice() {
        [at, bang, ..] if at == "@" => 2 + usize::from(bang == "!"),
        _ => 0,
    };
    let first_modifier = (guard_length + 1).min(words.len());
    let is_modifier =
        |word: &str| word.starts_with('.') && tokens(word, 0..word.len()).all(|it| it.0 == Token::DotWord);
    let count = words[first_modifier..].iter().take_while(|word| is_modifier(word)).count();
    let mut operands = words.split_off(first_modifier + count);
    let mut modifiers = words.split_off(first_modifier);
    sort_modifiers(&mut modifiers);
    parentheses::remove_redundant(&mut operands);
    remove_empty_lists(&mut operands);
    words.extend(modifiers.into_iter().chain([",".into()]).chain(operands));
    words
}

/// Sorts the modifiers that may stand anywhere, and drops the repeats that ptxas tolerates.
///
/// Types, state spaces and the other ordered groups keep their order, since the order says which operand each word
/// belongs to.
fn sort_modifiers(modifiers: &mut Words<'_>) {
    modifiers.sort_by_cached_key(|word| match OrderedGroup::of(word) {
        Some(group) => (Some(group as u8), Cow::from("")),
        None => (None, word.clone()),
    });
    modifiers.dedup_by(|word, previous| word == previous && may_repeat(word));
}

/// Removes each `()`, which means the same as no list. In a call, the comma beside the list goes too.
fn remove_empty_lists(words: &mut Words<'_>) {
    let mut rest = std::mem::take(words).into_iter().peekable();
    while let Some(word) = rest.next() {
        if word != "(" || rest.next_if_eq(")").is_none() {
            words.push(word);
        } else if words.pop_if(|last| last == ",").is_none() {
            rest.next_if_eq(",");
        }
    }
}

/// The words of a declaration, a function's header or any other directive, in a normal form.
fn directive(text: &str) -> Words<'_> {
    let mut words: Words<'_> = words(text).map(|word| embedded_source::content(word).unwrap_or(word.into())).collect();
    match words.first().map(|word| &**word) {
        Some(".version" | ".target") => words.iter_mut().for_each(remove_leading_zeros),
        _ => write_counts_in_decimal(&mut words),
    }
    if words.first().is_some_and(|word| word == ".loc") {
        words = without_zero_offsets(words.into_iter()).collect();
    }
    parentheses::remove_redundant(&mut words);
    remove_empty_lists(&mut words);
    order_storage(&mut words);
    // A prototype at module scope may lack its `;`.
    if words.iter().take(2).any(|word| word == ".func") {
        words.pop_if(|last| last == ";");
    }
    words
}

/// `8.0` for `08.00`, and `sm_90` for `sm_090`.
fn remove_leading_zeros(word: &mut Cow<'_, str>) {
    let trim = |piece: &str| {
        let zeros = piece.as_bytes().windows(2).take_while(|it| it[0] == b'0' && it[1].is_ascii_digit()).count();
        piece[zeros..].to_owned()
    };
    *word = word.split_inclusive(['.', '_']).map(trim).collect::<String>().into();
}

/// Writes each size, count and index in decimal. The literals of an initialiser keep their spelling.
fn write_counts_in_decimal(words: &mut Words<'_>) {
    // How many braces are open, within an initialiser.
    let mut initializer: Option<usize> = None;
    for word in words {
        match (&**word, &mut initializer) {
            ("=", None) => initializer = Some(0),
            (",", Some(0)) => initializer = None,
            ("{", Some(depth)) => *depth += 1,
            ("}", Some(depth)) => *depth = depth.saturating_sub(1),
            (_, Some(_)) => {}
            (_, None) => write_in_decimal(word),
        }
    }
}

fn write_in_decimal(word: &mut Cow<'_, str>) {
    if word == "WARP_SZ" {
        *word = "32".into();
    } else if word.starts_with(|first: char| first.is_ascii_digit())
        && let Some(value) = Literal::read(word, false).ok().and_then(|literal| literal.value().as_u64())
    {
        *word = value.to_string().into();
    }
}

/// Writes the offsets of debug information in decimal, and drops each `+0`.
fn without_zero_offsets<'a>(mut words: impl Iterator<Item = Cow<'a, str>>) -> impl Iterator<Item = Cow<'a, str>> {
    let mut offset = None;
    std::iter::from_fn(move || {
        loop {
            let word = offset.take().or_else(|| words.next())?;
            if word != "+" {
                return Some(word);
            }
            offset = words.next();
            offset.iter_mut().for_each(write_in_decimal);
            if offset.take_if(|offset| offset == "0").is_none() {
                return Some(word);
            }
        }
    })
}

/// In each run of a state space, `.align`s and `.attribute`s, puts the space first, keeps the largest alignment, and
/// joins the lists of attributes.
fn order_storage(words: &mut Words<'_>) {
    let is_space =
        |word: &Cow<'_, str>| OrderedGroup::of(word) == Some(OrderedGroup::Spaces) || word.starts_with(".const[");
    let mut rest = std::mem::take(words).into_iter().peekable();
    while rest.peek().is_some() {
        let mut alignment = None;
        let mut attributes = Words::new();
        loop {
            if let Some(space) = rest.next_if(is_space) {
                words.push(space);
            } else if rest.next_if_eq(".align").is_some() {
                // Of two decimal numbers, the longer is the larger.
                alignment = alignment.max(rest.next().map(|bytes| (bytes.len(), bytes)));
            } else if rest.next_if_eq(".attribute").is_some() && rest.next_if_eq("(").is_some() {
                attributes.push(if attributes.is_empty() { ".attribute" } else { "," }.into());
                let mut depth = 1;
                attributes.extend(rest.by_ref().take_while(|word| {
                    depth += i32::from(word == "(") - i32::from(word == ")");
                    depth > 0
                }));
            } else {
                break;
            }
        }
        words.append(&mut attributes);
        words.extend(alignment.into_iter().flat_map(|(_, bytes)| [".align".into(), bytes]));
        words.extend(rest.next());
    }
}

/// The words of a `.section`, as if each value had a line of its own. Sections are large, so nothing is collected.
fn section(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut ty = ",";
    without_zero_offsets(words(text).map(move |word| match word {
        _ if DataType::from_word(word).is_some() => {
            ty = word;
            word.into()
        }
        "," => ty.into(),
        _ => word.into(),
    }))
}
