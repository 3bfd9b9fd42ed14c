//! The lexer, with its callbacks, cuts text as these plain regular expressions do.

use logos::Logos;
use ptx_instr_runtime::__internal::{Token, tokens};

#[derive(Logos, Debug, PartialEq)]
#[logos(skip r"[ \t\r\n\x0C]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(subpattern word = r"[a-zA-Z0-9_$]+")]
#[logos(subpattern dotted = r"\.(?&word)(::(?&word)(:[0-9]+)?)*|\.const\[[1-9]?[0-9]\]")]
enum Reference {
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*|[_$%](?&word)")]
    Name,
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*((?&dotted))+")]
    Mnemonic,
    #[regex(r"(?&dotted)", priority = 1)]
    DotWord,
    #[regex(r"[0-9][a-zA-Z0-9_]*", priority = 2)]
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-][0-9]+", priority = 3)]
    Number,
    #[regex(r#""[^"]*""#)]
    String,
    #[regex(r"[,;:{}\[\]()@_=+\-!~?|<>*/%&^]|<<|>>|<=|>=|==|!=|&&|\|\||@@DWARF")]
    Punctuation,
}

/// `None` for text that is not a token of PTX.
fn kind_of(token: Token) -> Option<Reference> {
    match token {
        Token::Name => Some(Reference::Name),
        Token::Mnemonic => Some(Reference::Mnemonic),
        Token::DotWord => Some(Reference::DotWord),
        Token::Number => Some(Reference::Number),
        Token::String => Some(Reference::String),
        Token::UnclosedComment | Token::Preprocessor | Token::Unknown => None,
        _ => Some(Reference::Punctuation),
    }
}

#[test]
fn on_random_runs_of_pieces() {
    const PIECES: &str =
        "a e E x 0 1 25 . . :: : _ $ % + - < > = ! & | @ DWARF \" / * .const [ ] é \\ \n \t abcdefgh ; { ) ~";
    let (pieces, mut rng) = (PIECES.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    for _ in 0..100_000 {
        let text: String = (0..rng.usize(1..10)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let mut reference = Reference::lexer(&text).spanned();
        for token in tokens(&text, 0..text.len()).map(Some).chain([None]) {
            let found = token.map(|(token, span)| (kind_of(token), span.range()));
            let expected = reference.next().map(|(kind, range)| (kind.ok(), range));
            // How far an invalid token reaches is the lexer's own choice.
            if let Some((None, invalid)) = found {
                let (kind, range) = expected.expect(&text);
                assert!(range.start == invalid.start, "{text:?}");
                assert!(kind.is_none() || text[invalid].starts_with("/*"), "{text:?}");
                break;
            }
            assert_eq!(found, expected, "{text:?}");
        }
    }
}

#[test]
fn no_token_and_no_run_of_comments_is_too_long_for_the_stack() {
    for (start, piece, end) in
        [("a", ".b", ""), (".a", "::b", ""), ("\"", "é", "\""), ("/*", "*é", "*/ a"), ("", "//\n", "a")]
    {
        let text = format!("{start}{}{end}", piece.repeat(200_000));
        assert_eq!(tokens(&text, 0..text.len()).count(), 1, "{piece}");
    }
}
