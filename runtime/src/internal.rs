//! What the tools of `ptx-instr` use beyond the public API. The two crates are released together, and this changes
//! without notice.

pub use ptx_instr_notation::table::{Event, Formula, Operation};

#[cfg(feature = "analysis")]
pub use crate::analysis::flow::locs::Origin;
#[cfg(feature = "analysis")]
pub use crate::analysis::{Callees, Locs, Places, References, SourceLine};
pub use crate::diagnostic::wording::{closest, counted, printable, quoted};
#[cfg(feature = "check")]
pub use crate::lazy::check::SurveyJob;
pub use crate::text::{SourceText, SpecId, Token, next_token, split_index, tokens};
pub use crate::vocabulary::TypeClass;
pub use crate::vocabulary::targets::KnownHeaders;
