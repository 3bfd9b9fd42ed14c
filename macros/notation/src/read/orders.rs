//! Parses the arguments of `orders(..)`.

use super::conditions::{Condition, FactReader};
use super::cursor::Cursor;
use super::formulas::{Formula, any_of};
use crate::diagnostic::{Result, fail};
use crate::table::{Event, leak_str};
use crate::token::Delimiter;

/// `waits("cp.async.wait_group", N) if .wait`
#[derive(Clone)]
pub struct Order {
    pub event: Event,
    pub queue: &'static str,
    pub arguments: Vec<Formula>,
    pub when: Option<Condition>,
}

/// Each event with the names of its parameters. A `queue` is a string, and `threads` may be left out.
const EVENTS: [(&str, Event, &[&str]); 29] = [
    ("aligned", Event::Aligned, &[]),
    ("members", Event::Members, &["mask"]),
    ("rows", Event::Rows, &["count"]),
    ("strong", Event::Strong, &[]),
    ("noncoherent", Event::Noncoherent, &[]),
    ("arrives_at_barrier", Event::ArrivesAtBarrier, &["number", "threads"]),
    ("awaits_barrier", Event::AwaitsBarrier, &["number"]),
    ("arrives_at_cluster", Event::ArrivesAtCluster, &[]),
    ("awaits_cluster", Event::AwaitsCluster, &[]),
    ("syncs_warpgroup", Event::SyncsWarpgroup, &[]),
    ("awaits_grid", Event::AwaitsGrid, &[]),
    ("joins", Event::Joins, &["queue"]),
    ("commits", Event::Commits, &["queue"]),
    ("waits", Event::Waits, &["queue", "pending"]),
    ("forwards", Event::Forwards, &["queue", "mbarrier"]),
    ("signals", Event::Signals, &["mbarrier"]),
    ("async_proxy", Event::AsyncProxy, &[]),
    ("proxy_fence", Event::ProxyFence, &[]),
    ("holds_registers", Event::HoldsRegisters, &[]),
    ("register_fence", Event::RegisterFence, &[]),
    ("initializes", Event::Initializes, &["mbarrier", "count"]),
    ("invalidates", Event::Invalidates, &["mbarrier"]),
    ("arrives", Event::Arrives, &["mbarrier", "count"]),
    ("drops", Event::Drops, &["mbarrier", "count"]),
    ("expects", Event::Expects, &["mbarrier", "bytes"]),
    ("tests", Event::Tests, &["mbarrier", "phase"]),
    ("allocates", Event::Allocates, &["address", "columns"]),
    ("frees", Event::Frees, &["start"]),
    ("relinquishes", Event::Relinquishes, &[]),
];

impl FactReader<'_> {
    /// Parses the inside of the parentheses.
    pub fn orders(&mut self, mut cursor: Cursor<'_>) -> Result<Vec<Order>> {
        if cursor.eat_word("none") {
            return cursor.whole(|_| Ok(Vec::new()));
        }
        cursor.separated(";", |cursor| self.order(cursor))
    }

    fn order(&mut self, cursor: &mut Cursor<'_>) -> Result<Order> {
        let location = cursor.location();
        let Some(&(name, event, parameters)) = EVENTS.iter().find(|event| cursor.eat_word(event.0)) else {
            return cursor.expected(&any_of(EVENTS.iter().map(|event| event.0).chain(["none"])));
        };
        let (mut queue, mut arguments) = (None, Vec::new());
        if let Some(mut inner) = cursor.eat_group(Delimiter::Parenthesis) {
            queue = inner.eat_string();
            if queue.is_some() && !inner.is_empty() {
                inner.expect(",")?;
            }
            arguments = inner.separated(",", |argument| self.formula(argument, &[]))?;
        }
        let missing = parameters.get(usize::from(queue.is_some()) + arguments.len()..);
        if !matches!(missing, Some([] | ["threads"])) || queue.is_some() != parameters.contains(&"queue") {
            let parameters = parameters.join(", ").replace("queue", "\"queue\"");
            return fail(location, format!("the arguments do not fit `{name}({parameters})`"));
        }
        let queue = queue.map_or("", |queue| leak_str(&queue.value));
        Ok(Order { event, queue, arguments, when: self.if_condition(cursor)? })
    }
}
