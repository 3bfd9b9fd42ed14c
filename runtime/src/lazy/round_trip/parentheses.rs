//! Removes the redundant parentheses of constant expressions, for `normalize.rs`. It goes by C's precedence and the
//! tokens alone.

use super::normalize::Words;
use crate::ast::BinaryOp;

/// How tightly an operator binds. The binary operators lie between `CONDITIONAL` and `UNARY`.
type Precedence = i16;
/// A token that ends an expression, such as a comma.
const DELIMITER: Precedence = -1;
const CONDITIONAL: Precedence = 0;
const UNARY: Precedence = 100;
/// A literal, or an expression in parentheses that stay.
const OPERAND: Precedence = 101;

/// A `(` whose `)` is still to come.
struct Group {
    index: usize,
    /// The precedence of the operator before the `(`.
    left: Precedence,
    /// The lowest precedence inside the parentheses so far. `DELIMITER` if they hold a list, a cast or anything else
    /// but an expression.
    loosest: Precedence,
}

pub(super) fn remove_redundant(words: &mut Words<'_>) {
    if !words.iter().any(|word| word == "(") {
        return;
    }
    let mut is_redundant = vec![false; words.len()];
    let mut open: Vec<Group> = Vec::new();
    // The precedence of the previous token, which is `OPERAND` unless it was an operator or a delimiter.
    let mut previous = DELIMITER;
    // Whether the previous token ends a name, or a `generic(name)`.
    let mut follows_name = false;
    for (index, word) in words.iter().enumerate() {
        let (precedence, as_previous) = match &**word {
            "(" => {
                // After an operand, as in `0xff(a)`, the parentheses hold an argument.
                let loosest = if previous == OPERAND { DELIMITER } else { OPERAND };
                open.push(Group { index, left: previous, loosest });
                (OPERAND, DELIMITER)
            }
            ")" => {
                let Some(group) = open.pop() else { continue };
                let right = words.get(index + 1).map_or(DELIMITER, |next| binary_precedence(next));
                // Binary operators group from the left, and `?:` from the right.
                let holds_together = group.loosest > group.left
                    && (group.loosest > right || (group.loosest == right && right > CONDITIONAL));
                if matches!(&*words[index - 1], ".s64" | ".u64") {
                    (UNARY, UNARY)
                } else if index > group.index + 1 && (holds_together || group.loosest == UNARY) {
                    is_redundant[group.index] = true;
                    is_redundant[index] = true;
                    (group.loosest, OPERAND)
                } else {
                    (OPERAND, OPERAND)
                }
            }
            // A branch of `?:` is a whole expression.
            "?" | ":" => (CONDITIONAL, DELIMITER),
            "+" | "-" | "!" | "~" if previous != OPERAND => (UNARY, UNARY),
            // The offset in `name+offset` is a whole expression.
            "+" if follows_name => (DELIMITER, DELIMITER),
            "," | ";" | "=" | "[" | "{" => (DELIMITER, DELIMITER),
            _ if is_constant(word) => (OPERAND, OPERAND),
            _ => match binary_precedence(word) {
                DELIMITER => (DELIMITER, OPERAND),
                precedence => (precedence, precedence),
            },
        };
        previous = as_previous;
        follows_name = previous == OPERAND && (precedence == DELIMITER || (word == ")" && follows_name));
        if let Some(group) = open.last_mut() {
            group.loosest = group.loosest.min(precedence);
        }
    }
    let mut is_redundant = is_redundant.into_iter();
    words.retain(|_| is_redundant.next() == Some(false));
}

fn is_constant(word: &str) -> bool {
    word == "WARP_SZ" || word.strip_prefix('.').unwrap_or(word).starts_with(|first: char| first.is_ascii_digit())
}

/// The precedence of `word`, where it follows an operand.
fn binary_precedence(word: &str) -> Precedence {
    match BinaryOp::from_word(word) {
        Some(operator) => operator.precedence().into(),
        None if word == "?" => CONDITIONAL,
        None => DELIMITER,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lazy::round_trip::normalize::words;

    #[test]
    fn only_redundant_parentheses_go() {
        let cases = [
            ("((1))", "1"),
            ("((1+2))*3", "(1+2)*3"),
            ("(1*2)+(3*4)", "1*2+3*4"),
            ("(1-2)-(3-4)", "1-2-(3-4)"),
            ("-(1+2), -(-(1)), ~(1)*2", "-(1+2),--1,~1*2"),
            ("(.u64)(1)+(.s64)(1<<2)", "(.u64)1+(.s64)(1<<2)"),
            ("(1?2:3)?(4?5:6):(7?8:9)", "(1?2:3)?4?5:6:7?8:9"),
            ("[a+(1<<2)], [a+1+(1<<2)], generic(a)+(1|2)", "[a+1<<2],[a+1+(1<<2)],generic(a)+1|2"),
            ("0xff((7)), (r), (1,2), ()", "0xff(7),(r),(1,2),()"),
        ];
        for (text, expected) in cases {
            let mut words = words(text).map(Into::into).collect();
            remove_redundant(&mut words);
            assert_eq!(words.concat(), expected);
        }
    }
}
