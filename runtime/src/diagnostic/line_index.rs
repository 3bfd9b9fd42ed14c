//! Maps byte offsets to line numbers, for diagnostics and for the tools that print lines.

/// Gives the line of any offset in a text, after one pass over it. A line ends with LF.
///
/// ```
/// # use ptx_instr::diagnostic::LineIndex;
/// let lines = LineIndex::new("ret;\nexit;\n");
/// assert_eq!((lines.line(4), lines.line(5)), (1, 2));
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex {
    /// The offset of each line but the first.
    starts: Vec<u32>,
}

impl LineIndex {
    /// Indexes a text, such as a module's [`source`](crate::ast::Module::source).
    pub fn new(text: &str) -> Self {
        let starts = memchr::memchr_iter(b'\n', text.as_bytes()).map_while(|end| u32::try_from(end + 1).ok());
        Self { starts: starts.collect() }
    }

    /// The line that has the byte at `offset`, from 1. An offset beyond the text is in its last line.
    pub fn line(&self, offset: usize) -> u32 {
        1 + self.starts.partition_point(|&start| start as usize <= offset) as u32
    }

    /// The offset at which a line starts.
    pub(super) fn start_of(&self, line: u32) -> usize {
        line.checked_sub(2).map_or(0, |index| self.starts[index as usize] as usize)
    }
}
