//! Enumerates the ways through code whose conditions are not known, by running it again with other choices.

/// The choices of one run. A run must ask the same questions as the run before it, for as long as it gets the same
/// answers.
#[derive(Default)]
pub(crate) struct Choices {
    made: Vec<Choice>,
    /// How many of `made` the current run has asked for.
    used: usize,
}

struct Choice {
    taken: usize,
    options: usize,
}

impl Choices {
    /// Picks one of this many options, of which there must be at least one.
    pub fn choose(&mut self, options: usize) -> usize {
        if self.used == self.made.len() {
            self.made.push(Choice { taken: 0, options });
        }
        self.used += 1;
        self.made[self.used - 1].taken.min(options - 1)
    }

    /// Prepares the next run. Returns `false` if every way has been tried.
    pub fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some(last) = self.made.last_mut() {
            last.taken += 1;
            if last.taken < last.options {
                return true;
            }
            self.made.pop();
        }
        false
    }
}
