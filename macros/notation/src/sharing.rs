//! Lets one text of a spec use the `facts name { .. }` of another, by copying the definition's tokens into it.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::token::{Delimiter, Location, Token, TokenKind};

/// What each of several blocks defines with `facts name { .. }`, and what they take from one another.
pub struct SharedFacts<'a> {
    /// For each name, the tokens of each definition.
    definitions: HashMap<&'a str, Vec<&'a [Token]>>,
    /// For each block, the names that it uses and does not define, and where it first does.
    wanted: Vec<BTreeMap<&'a str, Location>>,
}

impl<'a> SharedFacts<'a> {
    pub fn new(blocks: impl Iterator<Item = &'a [Token]>) -> Self {
        let mut shared = Self { definitions: HashMap::new(), wanted: Vec::new() };
        for block in blocks {
            let mut wanted = BTreeMap::new();
            collect_uses(block, &mut wanted);
            for definition in block.windows(3) {
                if let Some(name) = defined_name(definition) {
                    wanted.remove(name);
                    shared.definitions.entry(name).or_default().push(definition);
                }
            }
            shared.wanted.push(wanted);
        }
        shared
    }

    /// The names that some block takes from another.
    pub fn borrowed_names(&self) -> HashSet<&'a str> {
        self.wanted.iter().flat_map(BTreeMap::keys).copied().collect()
    }

    /// The tokens of the definitions that a block lacks. Each gets the location of the `use`, which is in that block.
    pub fn borrow_for(&self, block: usize, diagnostics: &mut Diagnostics) -> Vec<Token> {
        let mut borrowed = Vec::new();
        for (name, &location) in &self.wanted[block] {
            let Some(definitions) = self.definitions.get(name) else { continue };
            if definitions.len() > 1 {
                let error = Diagnostic::error(location, format!("the facts `{name}` are defined more than once"));
                diagnostics.push(error.with_help("keep one definition, or rename the others"));
            }
            borrowed.extend(relocated(definitions[0], location));
        }
        borrowed
    }
}

fn word(token: &Token) -> Option<&str> {
    match &token.kind {
        TokenKind::Word(word) => Some(word),
        _ => None,
    }
}

/// The name in `facts name { .. }`, if that is what these three tokens are.
fn defined_name(tokens: &[Token]) -> Option<&str> {
    match tokens {
        [keyword, name, Token { kind: TokenKind::Group(Delimiter::Brace, _), .. }] if word(keyword)? == "facts" => {
            word(name)
        }
        _ => None,
    }
}

/// Finds each name in a `[use(..)]`.
fn collect_uses<'a>(tokens: &'a [Token], uses: &mut BTreeMap<&'a str, Location>) {
    for token in tokens {
        match &token.kind {
            TokenKind::Group(Delimiter::Brace, inner) => collect_uses(inner, uses),
            TokenKind::Group(Delimiter::Bracket, inner) => {
                if let [keyword, Token { kind: TokenKind::Group(_, names), .. }] = &inner[..]
                    && word(keyword) == Some("use")
                {
                    for name in names {
                        if let Some(text) = word(name) {
                            uses.entry(text).or_insert(name.location);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

fn relocated(tokens: &[Token], location: Location) -> Vec<Token> {
    let mut moved = Vec::new();
    for token in tokens {
        let kind = match &token.kind {
            TokenKind::Group(delimiter, inner) => TokenKind::Group(*delimiter, relocated(inner, location)),
            other => other.clone(),
        };
        moved.push(Token { kind, location, ..*token });
    }
    moved
}
