//! Text that stands in a block as a string or as `include_str!("path")`, since Rust's lexer would refuse it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use proc_macro2::{Span, TokenTree};
use ptx_instr_notation::MAX_TEXT_BYTES;
use ptx_instr_notation::token::Location;
use syn::LitStr;

/// The text of one string or file.
pub struct Pasted {
    pub text: String,
    /// Of the string, or of the path.
    pub span: Span,
    /// What a message calls it.
    name: String,
    /// The file, with an absolute path.
    pub file: Option<PathBuf>,
}

impl Pasted {
    /// The text that `trees` begin with, and how many of them stand for it.
    pub fn read(trees: &[TokenTree]) -> syn::Result<Option<(Self, usize)>> {
        match trees {
            [TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(argument), ..]
                if name == "include_str" && bang.as_char() == '!' =>
            {
                let Ok(path) = syn::parse2(argument.stream()) else {
                    return Err(syn::Error::new(argument.span(), "expected the file's path, as one plain string"));
                };
                Ok(Some((Self::from_file(&path)?, 3)))
            }
            [literal @ TokenTree::Literal(_), ..] => {
                let Ok(string) = syn::parse2::<LitStr>(literal.clone().into()) else { return Ok(None) };
                Ok(Some((Self { text: string.value(), span: string.span(), name: "string".into(), file: None }, 1)))
            }
            _ => Ok(None),
        }
    }

    fn from_file(path: &LitStr) -> syn::Result<Self> {
        let span = path.span();
        let name = path.value().escape_debug().to_string();
        let failure = |error: io::Error| syn::Error::new(span, format!("cannot read `{name}`: {error}"));
        let file = path::absolute(folder_of(span).join(path.value())).map_err(failure)?;
        let text = read_text(&file).map_err(failure)?;
        Ok(Self { text, span, name, file: Some(file) })
    }

    /// `ld.txt:3:14`, since a span cannot point into the text.
    pub fn place(&self, location: Location) -> String {
        let before = self.text[..location.start as usize].trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let line = before.split(['\r', '\n']).count();
        let column = before.rsplit(['\r', '\n']).next().unwrap_or_default().chars().count() + 1;
        format!("{}:{line}:{column}", self.name)
    }
}

/// Where a relative path starts: beside the source file, as in Rust. An editor may not tell which that is.
fn folder_of(span: Span) -> PathBuf {
    if proc_macro::is_available()
        && let Some(source) = span.unwrap().local_file()
        && let Some(folder) = source.parent()
    {
        return folder.to_owned();
    }
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("src")
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(io::Error::other(format!("a block has at most {MAX_TEXT_BYTES} bytes")));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8; save it in that encoding"))
}
