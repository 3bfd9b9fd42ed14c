//! Replaces the source text of one edited statement with its canonical print, and keeps the comments inside the
//! statement.

use std::ops::Range;

use super::output::{Output, one_level_deeper};
use crate::text::{Token, comments, tokens};

/// A range of the source, and the text that replaces it.
type Change = (Range<usize>, String);

/// The names, numbers and strings in `range`. Unlike directives and punctuation, printing neither adds nor drops them.
fn words(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let is_word = |token| matches!(token, Token::Name | Token::Mnemonic | Token::Number | Token::String);
    tokens(text, range).filter(|(token, _)| is_word(*token)).map(|(_, span)| span.range()).collect()
}

impl Output<'_> {
    /// Prints the `canonical` text of a statement in the place of the source at `range`.
    ///
    /// The comments inside `range` are written after the statement. With `keeps_layout`, each stays beside its word
    /// instead.
    ///
    /// If only words changed, `keeps_layout` also keeps the rest of the source text, and the result is `true`.
    /// `parses_as_statement` confirms that the text so patched parses as the statement.
    pub(super) fn replace(
        &mut self,
        range: Range<usize>,
        canonical: &str,
        keeps_layout: bool,
        parses_as_statement: impl Fn(&str) -> bool,
    ) -> bool {
        let indent = self.indent_at(range.start).unwrap_or_default();
        let inner: Vec<_> = comments(self.text, range.clone()).collect();
        if inner.is_empty() || !keeps_layout {
            self.write(canonical, indent);
            if self.copy_comments(&inner, indent) {
                self.break_line(indent);
            }
            return false;
        }
        let old = words(self.text, range.clone());
        let new = words(canonical, 0..canonical.len());
        let changes = self.changes(&old, &new, canonical);
        if old.len() == new.len() && parses_as_statement(&self.changed(range.clone(), &changes)) {
            let mut cursor = range.start;
            for (word, text) in changes {
                self.copy(cursor..word.start);
                self.write(&text, "");
                cursor = word.end;
            }
            self.copy(cursor..range.end);
            return true;
        }
        self.interleave(canonical, &inner, &old, &new, indent);
        false
    }

    fn changes(&self, old: &[Range<usize>], new: &[Range<usize>], canonical: &str) -> Vec<Change> {
        let mut changes = Vec::new();
        for (old, new) in old.iter().zip(new) {
            let word = &canonical[new.clone()];
            if self.text[old.clone()] != *word {
                // `.b32%r` needs no space, and `.b32 r` does.
                let touches_previous = self.text[..old.start].ends_with(|last: char| last.is_ascii_alphanumeric());
                changes.push((old.clone(), format!("{}{word}", if touches_previous { " " } else { "" })));
            }
        }
        changes
    }

    fn changed(&self, range: Range<usize>, changes: &[Change]) -> String {
        let mut text = String::new();
        let mut cursor = range.start;
        for (old, word) in changes {
            text.extend([&self.text[cursor..old.start], word]);
            cursor = old.end;
        }
        text + &self.text[cursor..range.end]
    }

    /// Writes `canonical`, with each comment after the word that it followed in the source.
    fn interleave(
        &mut self,
        canonical: &str,
        comments: &[Range<usize>],
        old: &[Range<usize>],
        new: &[Range<usize>],
        indent: &str,
    ) {
        let is_same =
            |(old, new): &(&Range<usize>, &Range<usize>)| self.text[(*old).clone()] == canonical[(*new).clone()];
        let same_at_start = old.iter().zip(new).take_while(is_same).count();
        let same_at_end =
            old[same_at_start..].iter().rev().zip(new[same_at_start..].iter().rev()).take_while(is_same).count();
        let words_before = |comment: &Range<usize>| {
            let count = old.partition_point(|word| word.start < comment.start);
            let after = old.len() - count;
            if after < same_at_end { new.len() - after } else { count.min(new.len() - same_at_end) }
        };
        let inner = one_level_deeper(indent);
        let mut cursor = 0;
        for run in comments.chunk_by(|one, next| words_before(one) == words_before(next)) {
            let word_end = match words_before(&run[0]) {
                0 => canonical.find(' ').unwrap_or(0),
                count => new[count - 1].end,
            };
            let end = cursor.max(word_end + usize::from(canonical[word_end..].starts_with([',', ':'])));
            self.write(&canonical[cursor..end], indent);
            cursor = end;
            if self.copy_comments(run, &inner) && !canonical[cursor..].starts_with('\n') {
                self.break_line(&inner);
                if canonical[cursor..].starts_with(' ') {
                    cursor += 1;
                }
            }
        }
        self.write(&canonical[cursor..], indent);
    }

    /// Copies these comments, and returns whether the last of them takes the rest of its line.
    fn copy_comments(&mut self, comments: &[Range<usize>], indent: &str) -> bool {
        let mut takes_line = false;
        for comment in comments {
            if takes_line {
                self.break_line(indent);
            } else {
                self.write(" ", "");
            }
            takes_line = !self.text[comment.start..].starts_with("/*");
            self.copy(comment.clone());
        }
        takes_line
    }
}
