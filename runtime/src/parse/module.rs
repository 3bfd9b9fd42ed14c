//! Parses a whole module: `Module::parse` and `parse_lenient`, the choice of rule for each item, and the header's
//! directives.

use std::str::FromStr;

use super::declaration::starts_declaration;
use super::recover::MODULE_DIRECTIVES;
use super::{Parsed, PtxParser, PtxTokenStream, Reader, not_ptx};
use crate::ast::{
    AddressSize, Identity, Item, Linkage, Module, TargetDirective, TargetSpecifier, Version, VersionDirective,
};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, PtxParseError};
use crate::table::{Catalog, InstructionSet};
use crate::text::{Source, SourceText, Span, Token, source};

impl<I: InstructionSet> Module<I> {
    /// Parses a module from its text or from a file's bytes. Comments may be in any 8-bit encoding.
    ///
    /// # Errors
    /// With a diagnostic for each invalid statement.
    pub fn parse<'a>(source: impl Into<Source<'a>>) -> Result<Self, PtxParseError> {
        let (module, errors) = Self::parse_lenient(source);
        if errors.is_empty() { Ok(module) } else { Err(PtxParseError::new(errors)) }
    }

    /// Parses as much as possible. Each invalid statement gives a diagnostic, and an `Invalid` node that prints back
    /// unchanged.
    ///
    /// For a file that is not text, or is larger than the limit, the module is empty.
    pub fn parse_lenient<'a>(source: impl Into<Source<'a>>) -> (Self, Diagnostics) {
        Self::from_source(source.into())
    }

    fn from_source(source: Source<'_>) -> (Self, Diagnostics) {
        match SourceText::of(source) {
            Ok(source) => Self::read(source, |_| {}),
            Err(errors) => (Self::default(), errors),
        }
    }

    /// Parses leniently. `reduce` sees each item before it is stored, and may drop parts of it to save memory.
    pub(crate) fn read(source: SourceText, mut reduce: impl FnMut(&mut Item<I>)) -> (Self, Diagnostics) {
        let mut reader = Reader::new(&source);
        let mut items = Vec::new();
        reader.read(source.content(), source.start(), |stream| {
            while let Some(mut item) = stream.next_item() {
                reduce(&mut item);
                items.push(item);
            }
        });
        let errors = source.errors_to_report::<I>(reader.take_errors(), !items.is_empty());
        (Self { items, source }, errors)
    }
}

impl SourceText {
    /// Decodes a source for parsing. Fails for a file that is not text, or is too large.
    pub(crate) fn of(source: Source<'_>) -> Result<Self, Diagnostics> {
        not_ptx::check_format(&source.bytes).map_err(|error| Diagnostics::from(*error))?;
        let source = source.decoded();
        not_ptx::check_size(source.bytes.len()).map_err(|error| Diagnostics::from(*error))?;
        Ok(Self::new(source.bytes.into_owned(), source.spec))
    }

    /// The diagnostics to report, given the parser's `errors` for the whole text. A text that is empty or in another
    /// language gets one error that says so.
    pub(super) fn errors_to_report<I: InstructionSet>(&self, errors: Diagnostics, has_items: bool) -> Diagnostics {
        if errors.is_empty() {
            return if has_items { errors } else { not_ptx::empty().into() };
        }
        let other = not_ptx::other_language(&self.text, Catalog::of::<I>(self.spec));
        other.map_or(errors, Diagnostics::from).located(&self.text)
    }
}

impl<I: InstructionSet> PtxParser for Module<I> {
    /// Reads the rest of the stream. The module keeps its source only if that is the whole text.
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let is_whole = stream.previous_end as usize == source::content(stream.text).start;
        let source =
            if is_whole { SourceText::new(stream.text.into(), stream.spec) } else { SourceText::empty(stream.spec) };
        stream.source = source.id;
        stream.finish(|stream| Ok(Self { items: stream.items(), source }))
    }
}

impl<I: InstructionSet> FromStr for Module<I> {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        Self::parse(text)
    }
}

impl PtxTokenStream<'_> {
    pub(crate) fn items<I: InstructionSet>(&mut self) -> Vec<Item<I>> {
        std::iter::from_fn(|| self.next_item()).collect()
    }

    /// Parses the next item. An invalid item is reported and kept as text. The result depends only on the text from
    /// here on, so items can be parsed independently.
    pub(crate) fn next_item<I: InstructionSet>(&mut self) -> Option<Item<I>> {
        if self.is_empty() {
            return None;
        }
        let start = self.span.start;
        match self.item() {
            Ok(item) => Some(item),
            Err(error) => {
                let invalid = self.recover_item::<I>(start, *error);
                self.report_errors_in_body::<I>(invalid.span);
                Some(Item::Invalid(invalid))
            }
        }
    }

    /// Parses the body that recovery skipped after an error in a function's header, only to report the body's own
    /// errors.
    fn report_errors_in_body<I: InstructionSet>(&mut self, function: Span) {
        if let Some(body) = self.skipped_body.take() {
            self.seek(body);
            if let Err(error) = self.block::<I>() {
                self.errors.push(*error);
            }
            self.seek(function.end);
        }
    }

    pub(super) fn item<I: InstructionSet>(&mut self) -> Parsed<Item<I>> {
        self.use_types_of::<I>();
        let start = self.span.start;
        let linkage = self.eat_with(Linkage::from_word);
        match self.word() {
            ".entry" | ".func" => self.function(start, linkage).map(Item::Function),
            word if starts_declaration(word) => self.declaration(start, linkage).map(Item::Declaration),
            word if linkage.is_some() && Linkage::from_word(word).is_some() => {
                Err(Diagnostic::new(Code::Syntax, self.span, "an item has only one linkage")
                    .with_help("keep one")
                    .into())
            }
            word if linkage.is_some() => {
                let error = self.expected("`.entry`, `.func` or a state space");
                Err(error.suggest(word, [".entry", ".func", ".global", ".const", ".shared"]).into())
            }
            ".version" => self.version().map(Item::Version),
            ".target" => self.target().map(Item::Target),
            ".address_size" => self.address_size().map(Item::AddressSize),
            ".alias" => self.alias().map(Item::Alias),
            ".pragma" => self.pragma().map(Item::Pragma),
            ".file" => self.file().map(Item::File),
            ".section" => self.section().map(Item::Section),
            ".nv_intermediate_source_section" => self.source_section().map(Item::SourceSection),
            ".metadata_section" => self.metadata_section().map(Item::MetadataSection),
            _ if self.token == Token::Dwarf => Ok(Item::Dwarf(self.dwarf())),
            _ => Err(self.misplaced("a directive such as `.entry`", "at module scope", MODULE_DIRECTIVES)),
        }
    }

    pub(super) fn version(&mut self) -> Parsed<VersionDirective> {
        let start = self.span.start;
        self.expect_word(".version")?;
        let gap = Span::new(self.previous_end, self.span.start);
        let version = self.eat_with(Version::from_word).ok_or_else(|| self.expected("a version such as `8.7`"))?;
        if !self.text[gap.range()].trim_matches([' ', '\t']).is_empty() {
            let message = "only spaces can stand between `.version` and its number";
            return Err(Diagnostic::new(Code::Syntax, gap, message).into());
        }
        Ok(VersionDirective { version, span: self.since(start), id: Identity::new() })
    }

    pub(super) fn target(&mut self) -> Parsed<TargetDirective> {
        let start = self.span.start;
        self.expect_word(".target")?;
        let specifiers = self.separated(|stream| {
            let word = stream.word().split('.').next().unwrap_or_default();
            let wanted = "an architecture such as `sm_90`, or an option such as `debug`";
            let specifier = TargetSpecifier::from_word(word).ok_or_else(|| stream.expected(wanted))?;
            stream.bare_word();
            Ok(specifier)
        })?;
        Ok(TargetDirective { specifiers, span: self.since(start), id: Identity::new() })
    }

    pub(super) fn address_size(&mut self) -> Parsed<AddressSize> {
        let start = self.span.start;
        self.expect_word(".address_size")?;
        Ok(AddressSize { bits: self.count()?, span: self.since(start), id: Identity::new() })
    }
}
