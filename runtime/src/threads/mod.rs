//! Runs numbered jobs on one thread or on several, and delivers their results in order. Work on a module has one job
//! for each item.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The threads that may do the work.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Threads {
    /// Only the calling thread.
    Current,
    /// The calling thread, and the threads of the current rayon pool.
    #[cfg(feature = "parallel")]
    Pool,
}

impl Threads {
    pub(crate) fn are_several(self) -> bool {
        !matches!(self, Self::Current)
    }

    /// Does the jobs `0..count`, and hands their results to `consume` in that order, up to the first error.
    ///
    /// Each thread calls `worker` once, and runs its share of the jobs on the returned closure, in ascending order.
    pub(crate) fn in_order<T: Send, E: Send, W: FnMut(usize) -> Result<T, E>>(
        self,
        count: usize,
        worker: impl Fn() -> W + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), E> {
        self.in_order_after_starting(&[], count, worker, consume)
    }

    /// Like [`in_order`](Self::in_order), but the few `early` jobs start before all others. A long job near the end
    /// would otherwise leave the other threads idle.
    pub(crate) fn in_order_after_starting<T: Send, E: Send, W: FnMut(usize) -> Result<T, E>>(
        self,
        early: &[usize],
        count: usize,
        worker: impl Fn() -> W + Sync,
        consume: impl FnMut(T) + Send,
    ) -> Result<(), E> {
        let next_turn = AtomicUsize::new(0);
        let results = Mutex::new(Results { next: 0, waiting: BTreeMap::new(), consume, error: None });
        self.run_on_threads(count, &|| {
            let mut work = None;
            loop {
                let turn = next_turn.fetch_add(1, Ordering::Relaxed);
                let job = match turn.checked_sub(early.len()) {
                    None => early[turn],
                    Some(job) if job >= count => return,
                    Some(job) if early.contains(&job) => continue,
                    Some(job) => job,
                };
                let result = work.get_or_insert_with(&worker)(job);
                if result.is_err() && turn >= early.len() {
                    // All earlier jobs are taken already, so the first error is still found.
                    next_turn.store(early.len() + count, Ordering::Relaxed);
                }
                // The lock is poisoned only by a panic on another thread, which rayon is about to pass on.
                let Ok(mut results) = results.lock() else { return };
                results.add(job, result);
            }
        });
        results.into_inner().expect("a panic has been passed on").error.map_or(Ok(()), Err)
    }

    /// Runs `here` on the calling thread, and `elsewhere` meanwhile, or on one thread afterwards.
    #[cfg(feature = "check")]
    pub(crate) fn beside<A, B: Send>(self, here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
        match self {
            Self::Current => (here(), elsewhere()),
            #[cfg(feature = "parallel")]
            Self::Pool => {
                let mut other = None;
                let own = rayon::in_place_scope(|scope| {
                    scope.spawn(|_| other = Some(elsewhere()));
                    here()
                });
                (own, other.expect("the scope has waited for it"))
            }
        }
    }

    /// Runs `work` on up to `most` threads at once.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub(crate) fn run_on_threads(self, most: usize, work: &(dyn Fn() + Sync)) {
        match self {
            Self::Current => work(),
            #[cfg(feature = "parallel")]
            Self::Pool => rayon::in_place_scope(|scope| {
                for _ in 1..most.min(rayon::current_num_threads()) {
                    scope.spawn(|_| work());
                }
                work();
            }),
        }
    }
}

/// Puts results that arrive in any order back into the order of their jobs.
struct Results<T, E, C> {
    /// The job whose result is to be consumed next.
    next: usize,
    /// The results that arrived before their turn.
    waiting: BTreeMap<usize, Result<T, E>>,
    consume: C,
    error: Option<E>,
}

impl<T, E, C: FnMut(T)> Results<T, E, C> {
    fn add(&mut self, job: usize, result: Result<T, E>) {
        self.waiting.insert(job, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            match result {
                Ok(value) => (self.consume)(value),
                Err(error) => return self.error = Some(error),
            }
            self.next += 1;
        }
    }
}
