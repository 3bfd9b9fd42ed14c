//! Compares the figures of two builds of a function, such as its instructions, loads and live registers.

use std::collections::BTreeMap;

use super::FigureChange;
use super::items::{Entry, Side};
use crate::InstructionSet;
use crate::figures::{BodyFigures, Kind, Measurer};

/// One build of a function: its module, and its entry there.
type Build<'a, 'm, I> = (&'a Side<'m, I>, &'a Entry<'m, I>);

pub(super) fn shared_change<I: InstructionSet>(old: Build<'_, '_, I>, new: Build<'_, '_, I>) -> Option<FigureChange> {
    change("shared bytes", old.0.shared_bytes(old.1)?, new.0.shared_bytes(new.1)?)
}

pub(super) fn changes<I: InstructionSet>(
    measurer: &mut Measurer<'_>,
    old: Build<'_, '_, I>,
    new: Build<'_, '_, I>,
) -> Vec<FigureChange> {
    let (Some(was), Some(is)) = (old.1.function(), new.1.function()) else { return Vec::new() };
    let (was, is) = (measurer.measure(was), measurer.measure(is));
    let of = |name, figure: fn(&BodyFigures) -> u64| change(name, figure(&was), figure(&is));

    let mut changes = Vec::new();
    changes.extend(of("instructions", |body| body.counts.instructions as u64));
    changes.extend(of("live registers (estimate)", |body| body.flow.as_ref().map_or(0, |it| it.live_registers as u64)));
    changes.extend(of("loops", |body| body.flow.as_ref().map_or(0, |it| it.loops.len() as u64)));
    changes.extend(shared_change(old, new));
    changes.extend(of("local bytes", |body| body.local_bytes));
    changes.extend(of("calls", |body| body.counts.calls as u64));
    changes.extend(of("indirect calls", |body| body.counts.indirect_calls as u64));

    for (title, lists) in
        [("loads", [&was.counts.loads, &is.counts.loads]), ("stores", [&was.counts.stores, &is.counts.stores])]
    {
        let counted = lists.map(|list| list.iter().map(|it| ((it.space, it.bytes), it.count)));
        for ((space, bytes), [old, new]) in side_by_side(counted) {
            let width = bytes.map(|bytes| format!(", {bytes} B")).unwrap_or_default();
            changes.extend(change(&format!("{title}: {space}{width}"), old, new));
        }
    }
    for kind in Kind::ALL {
        let counted =
            [&was, &is].map(|body| body.counts.kinds.get(kind).into_iter().flatten().map(|(it, count)| (it, *count)));
        for (mnemonic, [old, new]) in side_by_side(counted) {
            changes.extend(change(&format!("{kind}: {mnemonic}"), old, new));
        }
    }
    changes
}

/// The old and the new count of each key that either has.
fn side_by_side<K: Ord>(sides: [impl Iterator<Item = (K, usize)>; 2]) -> BTreeMap<K, [u64; 2]> {
    let mut counts = BTreeMap::<K, [u64; 2]>::new();
    for (index, side) in sides.into_iter().enumerate() {
        side.for_each(|(key, count)| counts.entry(key).or_default()[index] = count as u64);
    }
    counts
}

fn change(name: &str, old: u64, new: u64) -> Option<FigureChange> {
    if old == new { None } else { Some(FigureChange { name: name.into(), old, new }) }
}
