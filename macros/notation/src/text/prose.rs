//! Recognizes the lines that the tokenizer drops from pasted text: headings and code fences.

use super::lexer::{is_invisible, is_line_break};

/// The length of the first line of `text`, if that is prose. A line that could be a form never is.
pub fn length(text: &str) -> Option<usize> {
    let line = text.split(is_line_break).next()?;
    let visible = line.replace(is_invisible, "");
    let content = visible.split("//").next()?.trim();
    let is_prose = is_markup(content) || (is_heading(content) && !content.contains("/*"));
    if is_prose { Some(line.len()) } else { None }
}

/// A code fence, a heading of Markdown, or the word above each block of the manual.
fn is_markup(line: &str) -> bool {
    if line.starts_with("```") || line.starts_with("~~~") {
        let language = line.trim_start_matches(['`', '~']).trim_start();
        return language.is_empty() || is_plain_word(language);
    }
    if line.starts_with('#') {
        let title = line.trim_start_matches('#');
        return title.starts_with(char::is_whitespace) && title.trim_start().starts_with(char::is_alphanumeric);
    }
    line.trim_matches(['*', ':']) == "Syntax"
}

/// `Integer type:`, `.bf16 floating point type:` or `FP8 floating point type`.
fn is_heading(line: &str) -> bool {
    if line.contains([';', '=', '{', '}', '[', ']', '#']) {
        return false;
    }
    let sentence = line.trim_end_matches(':');
    let has_colon = sentence.len() < line.len();
    let words: Vec<_> = sentence.split_whitespace().collect();
    let [first, second, rest @ ..] = &words[..] else { return false };

    // No opcode begins with a capital.
    if first.starts_with(char::is_uppercase) && is_plain_word(first) {
        let has_third_word = rest.first().is_some_and(|third| !third.starts_with([',', '|']));
        let may_end_in_form = sentence.contains(':') || words.iter().any(|word| word.trim_matches('.').contains('.'));
        return has_colon || (is_plain_word(second) && has_third_word && !may_end_in_form);
    }
    // No form has three words in a row, but one without its `;` may have a label after it.
    let ends_in_label = rest.last().is_some_and(|last| last.starts_with(char::is_uppercase));
    has_colon
        && !ends_in_label
        && is_plain_word(first.trim_start_matches('.'))
        && is_plain_word(second)
        && rest.first().is_some_and(|third| is_plain_word(third))
}

fn is_plain_word(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
        && word
            .chars()
            .all(|character| character.is_alphanumeric() || "'-/\u{2019}\u{2010}\u{2011}\u{2013}".contains(character))
}
