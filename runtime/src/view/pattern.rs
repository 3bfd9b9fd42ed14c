//! Finds instructions by a pattern of their mnemonic, such as `ld.global`. `ptxtool grep` and Python's `find` use it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use foldhash::HashMap;

use crate::ast::{Function, Instruction, Module};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, PtxParseError, quoted};
use crate::table::{Form, InstructionSet, MAX_MODIFIERS, Syntax, Values, split_words};
use crate::text::Span;

/// The most words of a pattern, which is more than any mnemonic has.
const MAX_WORDS: usize = 64;
/// The most steps of a search through one form's sets, which a pattern with many `*` can make long.
const MAX_STEPS: u32 = 2_000;

/// A mnemonic with any of its modifiers, in any order. Make one with `"ld.global".parse()`.
///
/// | Pattern | Finds |
/// |---|---|
/// | `ld.global` | `ld.volatile.global.v4.f32`, but not `ldu.global.f32` |
/// | `cp.async` | `cp.async.bulk` too |
/// | `st.shared` | `st.shared::cta` too: a word includes its qualified forms |
/// | `ld.v*`, `*mma*` | whatever has any text for the `*`, within one word |
/// | `.f64` | any instruction with this modifier |
/// | `cvt.f32.f32` | only a `cvt` that has the word twice |
///
/// ```
/// let module = ptx_instr::parse(".entry k() { ld.volatile.global.u32 x, [p]; ld.shared.u32 y, [q]; }")?;
/// let pattern: ptx_instr::view::Pattern = "ld.global".parse()?;
/// let found: Vec<_> = module.find(&pattern).map(|load| load.mnemonic()).collect();
/// assert_eq!(found, ["ld.volatile.global.u32"]);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    text: Arc<str>,
    opcode: Word,
    /// The words after the opcode, with their dots.
    modifiers: Arc<[Word]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Word {
    text: Arc<str>,
    /// The word's place in the pattern's text.
    span: Span,
}

impl Word {
    fn matches(&self, word: &str) -> bool {
        let pattern = self.text.as_bytes();
        let word = word.as_bytes();
        let is_qualifier = |at: &usize| word[*at] == b'[' || word[*at..].starts_with(b"::");
        glob_matches(pattern, word)
            || (1..word.len()).filter(is_qualifier).any(|end| glob_matches(pattern, &word[..end]))
    }
}

/// Whether the glob `pattern` matches the whole `word`, where `*` stands for any text.
fn glob_matches(pattern: &[u8], word: &[u8]) -> bool {
    let (mut in_pattern, mut in_word) = (0, 0);
    // Where to backtrack to: the index after the latest `*`, and the end of the text that this `*` has matched.
    let mut retry = None;
    while in_word < word.len() {
        if pattern.get(in_pattern) == Some(&b'*') {
            in_pattern += 1;
            retry = Some((in_pattern, in_word));
        } else if pattern.get(in_pattern) == Some(&word[in_word]) {
            in_pattern += 1;
            in_word += 1;
        } else if let Some((after_star, end)) = retry {
            (in_pattern, in_word) = (after_star, end + 1);
            retry = Some((in_pattern, in_word));
        } else {
            return false;
        }
    }
    pattern[in_pattern..].iter().all(|byte| *byte == b'*')
}

impl Pattern {
    /// Whether the pattern matches this instruction. For many instructions, [`Module::find`] is faster.
    pub fn matches<I: InstructionSet>(&self, instruction: &Instruction<I>) -> bool {
        let fields = instruction.op.fields();
        self.matches_opcode(fields.syntax()) && self.matches_mnemonic(&fields.syntax().spell(&fields.values()))
    }

    /// Checks that the pattern can match one of `forms`, such as [`InstructionSet::forms`] and the forms of a spec.
    ///
    /// # Errors
    /// Points at the first word that no form has together with the words before it, which is most likely a typo.
    pub fn check(&self, forms: impl IntoIterator<Item = Form>) -> Result<(), PtxParseError> {
        let all: Vec<_> = forms.into_iter().map(|form| form.0).collect();
        let mut fitting: Vec<_> = all.iter().copied().filter(|syntax| self.matches_opcode(syntax)).collect();
        if fitting.is_empty() {
            let Word { text, span } = &self.opcode;
            let opcodes =
                all.iter().flat_map(|syntax| choices(syntax, 0)).filter_map(|choice| split_words(choice).next());
            let error =
                Diagnostic::new(Code::UnknownOpcode, *span, format!("no instruction is called {}", quoted(text)));
            return Err(parse_error(&self.text, error.suggest(text, opcodes)));
        }
        for (index, word) in self.modifiers.iter().enumerate() {
            let (taking, others): (Vec<_>, Vec<_>) =
                fitting.into_iter().partition(|syntax| FormSearch::new(syntax).takes(&self.modifiers[..=index]));
            if taking.is_empty() {
                return Err(self.unmatched_word_error(word, &others));
            }
            fitting = taking;
        }
        Ok(())
    }

    /// The error for a `word` that none of `forms` can take.
    fn unmatched_word_error(&self, word: &Word, forms: &[&'static Syntax]) -> PtxParseError {
        let mut known = Vec::new();
        for modifier in forms.iter().flat_map(|syntax| syntax.mnemonic()) {
            known.extend(modifier.words().iter().flat_map(|choice| split_words(choice)));
        }
        let before = match self.text[..word.span.range().start].trim() {
            "" => "instruction".into(),
            before => format!("form of {}", quoted(before)),
        };
        let error = |message| Diagnostic::new(Code::Modifiers, word.span, message);
        let error = if known.iter().any(|known| word.matches(known)) {
            error(format!("no {before} has room for {}", quoted(&word.text)))
        } else {
            error(format!("no {before} has {}", quoted(&word.text))).suggest(&word.text, known)
        };
        parse_error(&self.text, error)
    }

    /// Whether the form has an opcode that the pattern matches.
    fn matches_opcode(&self, syntax: &Syntax) -> bool {
        choices(syntax, 0).iter().filter_map(|choice| split_words(choice).next()).any(|word| self.opcode.matches(word))
    }

    fn matches_mnemonic(&self, mnemonic: &str) -> bool {
        let mut words = split_words(mnemonic);
        if !words.next().is_some_and(|opcode| self.opcode.matches(opcode)) {
            return false;
        }
        let mut pairs: Vec<_> = words.map(|word| Pair { word, taken_by: None, is_tried: false }).collect();
        for wanted in self.modifiers.iter() {
            if !find_place(wanted, &mut pairs) {
                return false;
            }
            for pair in &mut pairs {
                pair.is_tried = false;
            }
        }
        true
    }

    /// The `instructions` that match. A module repeats a few hundred mnemonics, so the result is cached for each.
    fn filter<'t, I: InstructionSet>(
        self,
        instructions: impl Iterator<Item = &'t Instruction<I>>,
    ) -> impl Iterator<Item = &'t Instruction<I>> {
        let mut forms = HashMap::<Form, Option<HashMap<Values, bool>>>::default();
        instructions.filter(move |instruction| {
            let fields = instruction.op.fields();
            let syntax = fields.syntax();
            let mnemonics = forms.entry(Form(syntax)).or_insert_with(|| {
                let may_match = self.matches_opcode(syntax) && FormSearch::new(syntax).takes(&self.modifiers);
                if may_match { Some(HashMap::default()) } else { None }
            });
            let Some(mnemonics) = mnemonics else { return false };
            *mnemonics.entry(fields.values()).or_insert_with_key(|values| self.matches_mnemonic(&syntax.spell(values)))
        })
    }
}

/// A word of a mnemonic, and the word of the pattern that stands for it.
struct Pair<'a> {
    word: &'a str,
    taken_by: Option<&'a Word>,
    is_tried: bool,
}

/// Finds an augmenting path in the matching of words: `.f*` must move to `.f16` so that `.f32` fits `.f32.f16`.
fn find_place<'a>(wanted: &'a Word, pairs: &mut [Pair<'a>]) -> bool {
    for index in 0..pairs.len() {
        if pairs[index].is_tried || !wanted.matches(pairs[index].word) {
            continue;
        }
        pairs[index].is_tried = true;
        if pairs[index].taken_by.is_none_or(|earlier| find_place(earlier, pairs)) {
            pairs[index].taken_by = Some(wanted);
            return true;
        }
    }
    false
}

fn choices(syntax: &Syntax, modifier: usize) -> &'static [&'static str] {
    syntax.modifiers[modifier].words()
}

/// A backtracking search for one choice from each of a form's sets, such that the choices have all the words of a
/// pattern.
struct FormSearch {
    syntax: &'static Syntax,
    /// For each modifier, the index of its choice once it has one.
    chosen: [Option<usize>; MAX_MODIFIERS],
    /// The words in use, each as the index of a modifier and that of a word in its choice. The opcode is in use from
    /// the start.
    taken: Vec<(usize, usize)>,
    steps_left: u32,
}

impl FormSearch {
    fn new(syntax: &'static Syntax) -> Self {
        Self { syntax, chosen: [None; MAX_MODIFIERS], taken: vec![(0, 0)], steps_left: MAX_STEPS }
    }

    /// `false` only if it is certain that no instruction of the form has all of `wanted`.
    fn takes(&mut self, wanted: &[Word]) -> bool {
        let Some((last, earlier)) = wanted.split_last() else { return true };
        if self.steps_left == 0 {
            return true;
        }
        self.steps_left -= 1;
        for modifier in 0..self.syntax.mnemonic().len() {
            let before = self.chosen[modifier];
            for (choice, words) in choices(self.syntax, modifier).iter().enumerate() {
                if before.is_some_and(|chosen| chosen != choice) {
                    continue;
                }
                for (index, word) in split_words(words).enumerate() {
                    if !last.matches(word) || self.taken.contains(&(modifier, index)) {
                        continue;
                    }
                    self.chosen[modifier] = Some(choice);
                    self.taken.push((modifier, index));
                    if self.takes(earlier) {
                        return true;
                    }
                    self.taken.pop();
                }
            }
            self.chosen[modifier] = before;
        }
        false
    }
}

fn parse_error(text: &str, error: Diagnostic) -> PtxParseError {
    PtxParseError::new(Diagnostics::from(error).located(text))
}

impl FromStr for Pattern {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        let text = text.trim();
        let refuse = |range: std::ops::Range<usize>, message: String, help: &str| {
            let span = Span::new(range.start as u32, range.end as u32);
            Err(parse_error(text, Diagnostic::new(Code::Syntax, span, message).with_help(help)))
        };
        if text.is_empty() {
            return refuse(0..0, "the pattern is empty".into(), "write a mnemonic such as `ld.global`, or `*` for any");
        }
        let is_allowed = |character: char| character.is_ascii_alphanumeric() || "._$:[]*".contains(character);
        if let Some((at, character)) = text.char_indices().find(|(_, character)| !is_allowed(*character)) {
            let range = at..at + character.len_utf8();
            let message = format!("a pattern cannot have {}", quoted(&text[range.clone()]));
            return refuse(range, message, "write only a mnemonic, such as `ld.global`, with `*` for any text");
        }
        let mut opcode = Word { text: "*".into(), span: Span::default() };
        let mut modifiers = Vec::new();
        let mut start = 0;
        for word in split_words(text) {
            let range = start..start + word.len();
            start = range.end;
            if word == "." {
                return refuse(range, "a word is missing after this `.`".into(), "remove it, or write `.*` for any");
            }
            if modifiers.len() == MAX_WORDS {
                return refuse(range, format!("the pattern has over {MAX_WORDS} modifiers"), "no mnemonic is so long");
            }
            let word = Word { text: word.into(), span: Span::new(range.start as u32, range.end as u32) };
            if word.text.starts_with('.') {
                modifiers.push(word);
            } else {
                opcode = word;
            }
        }
        Ok(Self { text: text.into(), opcode, modifiers: modifiers.into() })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl<I: InstructionSet> Module<I> {
    /// The instructions of all functions that `pattern` matches.
    pub fn find<'m>(&'m self, pattern: &Pattern) -> impl Iterator<Item = &'m Instruction<I>> + use<'m, I> {
        pattern.clone().filter(self.instructions())
    }
}

impl<I: InstructionSet> Function<I> {
    /// The instructions that `pattern` matches, also in nested blocks.
    pub fn find<'f>(&'f self, pattern: &Pattern) -> impl Iterator<Item = &'f Instruction<I>> + use<'f, I> {
        pattern.clone().filter(self.instructions())
    }
}
