//! The lexer, with its callbacks, cuts text as these plain regular expressions do.

use logos::Logos;
use ptx_instr::{PtxTokenKind, PtxTokenStream, Spanned};

#[derive(Logos, Debug)]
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

#[test]
fn on_random_runs_of_pieces() {
    const PIECES: &str =
        "a e E x 0 1 25 . . :: : _ $ % + - < > = ! & | @ DWARF \" / * .const [ ] é \\ \n \t abcdefgh ; { ) ~";
    let (pieces, mut rng) = (PIECES.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    for _ in 0..100_000 {
        let text: String = (0..rng.usize(1..10)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let mut reference = Reference::lexer(&text).spanned();
        for token in PtxTokenStream::new(&text).map(Some).chain([None]) {
            let expected = reference.next().map(|(kind, range)| (kind.map(|kind| format!("{kind:?}")), range));
            // How far an invalid token reaches is the lexer's own choice.
            if let Some(invalid) = token.as_ref().filter(|token| token.kind() == PtxTokenKind::Invalid) {
                let (kind, range) = expected.expect(&text);
                assert!(range.start == invalid.span().range().start, "{text:?}");
                assert!(kind.is_err() || invalid.as_str().starts_with("/*"), "{text:?}");
                break;
            }
            assert_eq!(
                token.map(|token| (Ok(format!("{:?}", token.kind())), token.span().range())),
                expected,
                "{text:?}"
            );
        }
    }
}

#[test]
fn no_token_and_no_run_of_comments_is_too_long_for_the_stack() {
    for (start, piece, end) in
        [("a", ".b", ""), (".a", "::b", ""), ("\"", "é", "\""), ("/*", "*é", "*/ a"), ("", "//\n", "a")]
    {
        let text = format!("{start}{}{end}", piece.repeat(200_000));
        assert_eq!(PtxTokenStream::new(&text).count(), 1, "{piece}");
    }
}
