//! Resolves the `inlined_at` of `.loc` directives. Every source line that the crate reports comes from here.

use foldhash::HashMap;

use crate::ast::{Loc, Position};

/// A `.loc` with its chain of inlined calls resolved.
#[derive(Clone, Copy)]
pub struct Origin {
    pub(crate) position: Position,
    /// The last call of the chain, which is in the function's own source. `None` for code that was not inlined.
    pub(crate) outermost_call: Option<Position>,
    /// The `.loc` of the innermost call, as its index among all `.loc` directives that the resolver has seen.
    pub(super) call: Option<usize>,
}

impl Origin {
    /// Whether the `.loc` names a line of the source. Compilers use line 0 for code that they generate themselves.
    pub(crate) fn has_line(&self) -> bool {
        self.position.line != 0
    }
}

/// Resolves `.loc` directives, which it must be given in the order of the text.
///
/// `inlined_at` refers to the latest `.loc` of that position, which may be in an earlier function.
#[derive(Default)]
pub(crate) struct LocResolver {
    /// For each source position, the index and the outermost call of the latest `.loc` that has it.
    latest: HashMap<Position, (usize, Option<Position>)>,
    count: usize,
}

impl LocResolver {
    /// Resolves the next `.loc`. If no earlier `.loc` has the position that it is inlined at, `outermost_call_of` is
    /// asked about that position.
    pub(crate) fn resolve(
        &mut self,
        loc: &Loc,
        outermost_call_of: impl FnOnce(Position) -> Option<Position>,
    ) -> Origin {
        let mut origin = Origin { position: loc.position, outermost_call: None, call: None };
        if let Some(inlined) = &loc.inlined_at {
            let known = self.latest.get(&inlined.position);
            let outermost = known.map_or_else(|| outermost_call_of(inlined.position), |(_, outermost)| *outermost);
            origin.outermost_call = outermost.or(Some(inlined.position));
            origin.call = known.map(|(number, _)| *number);
        }
        self.latest.insert(loc.position, (self.count, origin.outermost_call));
        self.count += 1;
        origin
    }

    /// The outermost call of the latest `.loc` at `position`, if that was inlined.
    pub(crate) fn outermost_call_of(&self, position: Position) -> Option<Position> {
        self.latest.get(&position)?.1
    }
}
