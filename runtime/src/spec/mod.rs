//! Instructions, types, targets and special registers that are loaded from text at run time.
//!
//! The text is what `ptx_instr!` takes, and the same code reads it. `docs/new-release.md` is the guide.

mod error;

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

pub use error::{SpecDiagnostic, SpecError};
use foldhash::HashMap;
use ptx_instr_notation::Compiled;

use crate::diagnostic::{PtxParseError, printable};
use crate::parse::{PtxParser, from_str_with_spec};
#[doc(inline)]
pub use crate::table::Loaded;
use crate::table::{Form, LoadedTable, Rule, Syntax, Vocabulary, leak, leak_all};
use crate::text::{Source, SpecId};

/// The most bytes of one block's text.
pub const MAX_BLOCK_BYTES: usize = ptx_instr_notation::MAX_TEXT_BYTES;
/// The most bytes of all blocks of a spec together.
pub const MAX_SPEC_BYTES: usize = 16 * MAX_BLOCK_BYTES;
/// The most blocks of a spec.
pub const MAX_BLOCKS: usize = 1024;

/// Blocks of spec text, ready to parse with. The default has none.
///
/// A statement that no built-in form takes is tried against these blocks in order, and becomes a [`Loaded`]. Forms are
/// `'static`, so the memory that loading takes is never freed, even after an error. The same texts take it only once.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(crate) id: SpecId,
    warnings: Arc<[SpecDiagnostic]>,
}

/// The result of compiling the texts of a spec.
struct CompiledSpec {
    blocks: Vec<Compiled>,
    /// Set once the blocks have proved valid.
    id: OnceLock<SpecId>,
}

impl CompiledSpec {
    /// Compiles the texts, unless an earlier call has. That bounds the memory, and gives equal specs the same forms.
    fn of(texts: &[&str]) -> &'static Self {
        static CACHE: LazyLock<Mutex<HashMap<Vec<String>, &CompiledSpec>>> = LazyLock::new(Mutex::default);
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || leak(Self { blocks: ptx_instr_notation::compile_texts(texts), id: OnceLock::new() });
        cache.entry(texts.iter().map(ToString::to_string).collect()).or_insert_with(compile)
    }

    /// Registers the forms of all blocks, each of which knows the types and special registers that any block declares.
    fn register(&self) -> SpecId {
        let vocabulary = leak(Vocabulary {
            types: leak_all(self.blocks.iter().flat_map(|block| block.vocabulary.types).copied()),
            registers: leak_all(self.blocks.iter().flat_map(|block| block.vocabulary.registers).copied()),
        });
        // A rule's message goes to a terminal.
        let sanitize = |message: &str| -> &'static str { String::from_iter(message.chars().map(printable)).leak() };
        let mut forms = Vec::new();
        for form in self.blocks.iter().flat_map(|block| &block.instruction).flat_map(|it| &it.forms) {
            let rules = form.syntax.rules.iter().map(|rule| Rule { message: rule.message.map(sanitize), ..*rule });
            forms.push(leak(Syntax { vocabulary, rules: leak_all(rules), is_boxed: false, ..*form.syntax }));
        }
        LoadedTable::register(&forms, vocabulary)
    }
}

impl Spec {
    /// Reads blocks of spec text. Each comes after the name by which a diagnostic calls it, such as its file's path.
    ///
    /// # Errors
    /// With a diagnostic for each mistake, or with one if the texts are beyond a limit.
    pub fn load<'a>(blocks: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, SpecError> {
        let (names, texts): (Vec<_>, Vec<_>) = blocks.into_iter().take(MAX_BLOCKS + 1).unzip();
        error::check_size(&names, &texts)?;
        let compiled = CompiledSpec::of(&texts);
        let mut diagnostics = Vec::new();
        for ((name, text), block) in names.iter().zip(&texts).zip(&compiled.blocks) {
            diagnostics.extend(error::located(name, text, &block.diagnostics));
        }
        if compiled.blocks.iter().any(Compiled::has_errors) {
            return Err(SpecError::new(diagnostics));
        }
        error::check_declarations(&names, &texts, &compiled.blocks)?;
        let id = *compiled.id.get_or_init(|| compiled.register());
        Ok(Self { id, warnings: diagnostics.into() })
    }

    /// What is suspect in the blocks, such as a set that no form uses.
    pub fn warnings(&self) -> &[SpecDiagnostic] {
        &self.warnings
    }

    /// The forms of its blocks, in the order in which they are tried.
    pub fn forms(&self) -> Vec<Form> {
        LoadedTable::of(self.id).iter().flat_map(|table| table.forms()).map(Form).collect()
    }

    /// A module's text or bytes, to be parsed or formatted with this spec.
    ///
    /// The module remembers the spec, so printing, checking and editing need no more.
    pub fn source<'a>(&self, source: impl Into<Source<'a>>) -> Source<'a> {
        Source { spec: self.id, ..source.into() }
    }

    /// Parses one node, such as a statement: `FromStr` with this spec.
    ///
    /// # Errors
    /// If `text` holds anything else than a `T`.
    pub fn parse<T: PtxParser>(&self, text: &str) -> Result<T, PtxParseError> {
        from_str_with_spec(text, self.id)
    }

    /// Reads a stored tree that has forms or types of this spec.
    ///
    /// # Errors
    /// As `Deserialize` has them.
    #[cfg(feature = "serde")]
    pub fn deserialize<'de, T: serde::Deserialize<'de>, D: serde::Deserializer<'de>>(
        &self,
        from: D,
    ) -> Result<T, D::Error> {
        crate::json::with_catalog(crate::table::Catalog::of::<Loaded>(self.id), || T::deserialize(from))
    }
}

crate::__generated_traits!(Loaded);
