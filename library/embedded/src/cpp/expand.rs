//! The macro expander: replaces the macros in a stream of tokens, as the C preprocessor does.

use foldhash::{HashMap, HashSet};

use super::directives::Macro;
use super::lexer::{self, Kind, Token};
use super::macros::{Definition, Origin};

/// How deep macros may be used in the arguments of macros.
const MAX_NESTING: usize = 64;

/// The error for an expansion that has used up its budget.
pub(super) struct TooLarge;

/// How many more tokens and bytes may be handled.
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), TooLarge> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(TooLarge)
    }
}

/// Supplies the tokens to expand, and the macros that are in force.
pub(super) trait Input<'a> {
    fn next(&mut self, budget: &mut Budget) -> Result<Option<Token<'a>>, TooLarge>;

    /// The definition of a name. A built-in macro has none, and is replaced in `name`.
    fn look_up(&mut self, name: &mut Token<'a>, budget: &mut Budget) -> Result<Option<Definition<'a>>, TooLarge>;
}

type Tokens<'a> = Vec<Token<'a>>;

/// What is left to read of the expansions that have begun.
enum Pending<'a> {
    Token(Token<'a>),
    /// From here on, the macro with this id may be expanded again.
    EndOfMacro(usize),
    EndOfArgument,
}

/// Gives the tokens of an [`Input`] with their macros replaced.
pub(super) struct Expansion<'a, I> {
    pub input: I,
    pub budget: Budget,
    /// The ids of the macros that were expanded.
    pub expanded: Vec<usize>,
    /// A stack, whose last element is read next.
    pending: Vec<Pending<'a>>,
    active_macros: HashSet<usize>,
    nesting: usize,
}

impl<'a, I: Input<'a>> Expansion<'a, I> {
    pub fn new(input: I, budget: Budget) -> Self {
        Self { input, budget, expanded: Vec::new(), pending: Vec::new(), active_macros: HashSet::default(), nesting: 0 }
    }

    /// Whether no token of a macro's expansion is left to read.
    pub fn is_between_macros(&self) -> bool {
        !self.pending.iter().rev().any(|pending| matches!(pending, Pending::Token(_)))
    }

    pub fn next_unexpanded(&mut self) -> Result<Option<Token<'a>>, TooLarge> {
        loop {
            self.budget.spend(1)?;
            match self.pending.pop() {
                Some(Pending::Token(token)) => return Ok(Some(token)),
                Some(Pending::EndOfMacro(id)) => _ = self.active_macros.remove(&id),
                Some(Pending::EndOfArgument) => {
                    self.pending.push(Pending::EndOfArgument);
                    return Ok(None);
                }
                None => return self.input.next(&mut self.budget),
            }
        }
    }

    /// The next token. A macro that stands for nothing may be passed on the way.
    pub fn next(&mut self) -> Result<Option<Token<'a>>, TooLarge> {
        loop {
            let Some(mut token) = self.next_unexpanded()? else { return Ok(None) };
            if token.kind != Kind::Name || token.is_unexpandable {
                return Ok(Some(token));
            }
            let definition = self.input.look_up(&mut token, &mut self.budget)?;
            let Some((definition, text)) = definition.and_then(|it| Some((it, it.as_macro()?))) else {
                token.is_undefined = token.kind == Kind::Name;
                return Ok(Some(token));
            };
            if self.active_macros.contains(&definition.id) {
                token.is_unexpandable = true;
                return Ok(Some(token));
            }
            let Some(arguments) = self.arguments(text)? else { return Ok(Some(token)) };
            self.begin(&Use { name: &token, definition, text, arguments: &arguments })?;
        }
    }

    /// Reads the arguments of a use of the macro. `None` if the macro takes arguments, and none follow.
    fn arguments(&mut self, text: &Macro<'_>) -> Result<Option<Vec<Tokens<'a>>>, TooLarge> {
        let Some(parameters) = &text.parameters else { return Ok(Some(Vec::new())) };
        let Some(open) = self.next_unexpanded()? else { return Ok(None) };
        if !open.is("(") {
            self.pending.push(Pending::Token(open));
            return Ok(None);
        }
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let mut depth = 0_usize;
        while let Some(token) = self.next_unexpanded()? {
            let takes_commas = text.is_variadic && arguments.len() + 1 >= parameters.len();
            if depth == 0 && token.is(")") {
                break;
            } else if depth == 0 && token.is(",") && !takes_commas {
                arguments.push(std::mem::take(&mut argument));
            } else {
                depth = token.open_after(depth);
                argument.push(token);
            }
        }
        arguments.push(argument);
        Ok(Some(arguments))
    }

    /// Begins to expand a macro whose arguments are not known.
    pub fn begin_unapplied(&mut self, definition: Definition<'a>, text: &'a Macro<'a>) -> Result<(), TooLarge> {
        let unknown = vec![Token { kind: Kind::Unknown, ..text.name.clone() }];
        let arguments = vec![unknown; text.parameters.as_ref().map_or(0, HashMap::len)];
        self.begin(&Use { name: &text.name, definition, text, arguments: &arguments })
    }

    fn begin(&mut self, used: &Use<'_, 'a>) -> Result<(), TooLarge> {
        let mut replaced = self.substitute(used, &used.text.body)?;
        if let Some(first) = replaced.first_mut() {
            first.follows_space = used.name.follows_space;
        }
        let id = used.definition.id;
        self.expanded.push(id);
        self.active_macros.insert(id);
        self.pending.push(Pending::EndOfMacro(id));
        self.pending.extend(replaced.into_iter().rev().map(Pending::Token));
        Ok(())
    }

    fn substitute(&mut self, used: &Use<'_, 'a>, mut body: &[Token<'a>]) -> Result<Tokens<'a>, TooLarge> {
        let (parameters, arguments) = (used.text.parameters.as_ref(), used.arguments);
        let argument_at = |index: usize| arguments.get(index).map_or(&[][..], Vec::as_slice);
        let argument_of = |token: &Token<'_>| Some(argument_at(*parameters?.get(&*token.text)?));
        let mut replaced = Tokens::new();
        let (mut is_pasted, mut follows_nothing) = (false, true);
        while let Some(token) = body.split_off_first() {
            if token.is("##") {
                is_pasted = true;
                continue;
            }
            let mut piece = if let Some(argument) = argument_of(token) {
                let is_as_written = is_pasted || body.first().is_some_and(|next| next.is("##"));
                if is_as_written { argument.to_vec() } else { self.expand_argument(argument)? }
            } else if let Some(argument) = body.first().filter(|_| token.is("#")).and_then(argument_of) {
                body = &body[1..];
                stringify(&used.copy(token), argument)
            } else if token.is("__VA_OPT__") && used.text.is_variadic {
                let optional = split_off_group(&mut body);
                let is_wanted = !argument_at(parameters.map_or(0, HashMap::len).saturating_sub(1)).is_empty();
                self.nested(|this| if is_wanted { this.substitute(used, optional) } else { Ok(vec![]) })?
            } else {
                vec![used.copy(token)]
            };
            self.budget.spend(piece.iter().map(|token| 1 + token.text.len() / 8).sum::<usize>().max(1))?;
            let is_nothing = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
            }
            if is_pasted && !follows_nothing {
                self.budget.spend(replaced.last().map_or(0, |last| last.text.len()))?;
                paste(&mut replaced, piece);
            } else {
                replaced.extend(piece);
            }
            follows_nothing = is_nothing && (follows_nothing || !is_pasted);
            is_pasted = false;
        }
        Ok(replaced)
    }

    fn nested<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T, TooLarge>) -> Result<T, TooLarge> {
        if self.nesting == MAX_NESTING {
            return Err(TooLarge);
        }
        self.nesting += 1;
        let result = job(self);
        self.nesting -= 1;
        result
    }

    fn expand_argument(&mut self, argument: &[Token<'a>]) -> Result<Tokens<'a>, TooLarge> {
        self.nested(|this| {
            this.pending.push(Pending::EndOfArgument);
            this.pending.extend(argument.iter().rev().cloned().map(Pending::Token));
            let mut expanded = Vec::new();
            while let Some(token) = this.next()? {
                expanded.push(token);
            }
            this.pending.pop();
            Ok(expanded)
        })
    }
}

/// One use of a macro.
struct Use<'u, 'a> {
    name: &'u Token<'a>,
    definition: Definition<'a>,
    text: &'a Macro<'a>,
    arguments: &'u [Tokens<'a>],
}

impl<'a> Use<'_, 'a> {
    /// A token of the macro's text, as this use gives it.
    fn copy(&self, token: &Token<'a>) -> Token<'a> {
        let is_tentative = self.name.is_tentative || self.definition.is_tentative();
        let mut copy = Token { is_tentative, ..token.clone() };
        if self.definition.origin != Origin::File {
            copy.span = self.name.span.clone();
            copy.outside_macro = self.name.outside_macro.or(Some(self.definition.id));
        }
        copy
    }
}

/// Takes `( .. )` from the start of `tokens`, and returns what is inside.
pub(super) fn split_off_group<'t, 'a>(tokens: &mut &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0_isize;
    let close = tokens.iter().position(|token| {
        depth += isize::from(token.is("(")) - isize::from(token.is(")"));
        depth <= 0
    });
    let group = tokens.split_off(..close.map_or(tokens.len(), |close| close + 1)).unwrap_or_default();
    group.get(1..group.len().saturating_sub(1)).unwrap_or_default()
}

/// The result of `#argument`, as adjacent strings that each keep their place in the file.
fn stringify<'a>(hash: &Token<'a>, argument: &[Token<'a>]) -> Tokens<'a> {
    let piece = |text: &'static str, at: &Token<'a>| Token { kind: Kind::Stringified, text: text.into(), ..at.clone() };
    let mut pieces = vec![piece("", hash)];
    for (index, token) in argument.iter().enumerate() {
        if index > 0 && token.follows_space {
            pieces.push(piece(" ", token));
        }
        let is_unknown_macro = argument.len() == 1 && token.is_undefined && looks_like_macro(&token.text);
        let is_known = !is_unknown_macro && !matches!(token.kind, Kind::Unknown | Kind::Stringified);
        pieces.push(Token { kind: if is_known { Kind::Stringified } else { Kind::Unknown }, ..token.clone() });
    }
    pieces
}

/// Whether a name is in capitals, and longer than PTX's `L2`.
fn looks_like_macro(name: &str) -> bool {
    name.len() > 2 && !name.contains(|letter: char| letter.is_ascii_lowercase())
}

/// Pastes `left ## right`. Where the result is not a single token, as in `a ## .b`, both tokens stay.
fn paste<'a>(left: &mut Tokens<'a>, right: Tokens<'a>) {
    let mut right = right.into_iter();
    match (left.last_mut(), right.next()) {
        (Some(last), Some(first)) => {
            let text = format!("{}{}", last.text, first.text);
            let kind = lexer::tokens(&text).next().filter(|token| token.span.len() == text.len()).map(|it| it.kind);
            if [last.kind, first.kind].contains(&Kind::Unknown) {
                last.kind = Kind::Unknown;
            } else if let Some(kind @ (Kind::Name | Kind::Number | Kind::Punctuation)) = kind
                && !last.is_string()
                && !first.is_string()
            {
                *last = Token { kind, text: text.into(), is_unexpandable: false, is_undefined: false, ..last.clone() };
            } else {
                left.push(Token { follows_space: false, ..first });
            }
        }
        // GCC's `, ## __VA_ARGS__` drops the comma.
        (Some(last), None) if last.is(",") => _ = left.pop(),
        (_, first) => left.extend(first),
    }
    left.extend(right);
}
