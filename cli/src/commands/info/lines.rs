//! The output of `info` that has a line for each kernel: a table, CSV or JSON, after filtering and sorting.

use std::cmp::Reverse;

use ptx_instr::ast::TargetSpecifier;
use ptx_instr::figures::Column;
use ptx_instr::names;
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use super::details;
use super::summary::{Kernel, Summary};
use crate::args::info::{Info, InfoFormat};
use crate::render::style::{FAINT, Palette, counted, printable};
use crate::render::table::table;
use crate::render::{csv, json};

/// Fewer lines than this are rendered on one thread, since demangling them takes less time than starting others.
const MIN_FOR_THREADS: usize = 200;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    module: Option<usize>,
    target: Option<TargetSpecifier>,
    #[serde(flatten)]
    kernel: &'a Kernel,
}

/// The columns that `--sort` and `--where` name.
pub fn criteria(args: &Info) -> impl Iterator<Item = &Column> {
    args.sort.iter().chain(args.conditions.iter().map(|condition| &condition.column))
}

/// The columns to show: those of `--columns`, or else the defaults and the [`criteria`].
pub fn columns(args: &Info) -> Vec<Column> {
    if !args.columns.is_empty() {
        return args.columns.clone();
    }
    let mut columns = if args.format() == InfoFormat::Csv { Column::all() } else { Column::usual() };
    for criterion in criteria(args) {
        if !columns.contains(criterion) {
            columns.push(criterion.clone());
        }
    }
    columns
}

pub fn render(args: &Info, summaries: &[Summary], palette: Palette) -> Vec<u8> {
    let mut lines = Vec::new();
    for Summary { file, module, target, kernels, .. } in summaries {
        lines.extend(kernels.iter().map(|kernel| Line { file, module: *module, target: *target, kernel }));
    }
    lines.retain(|line| args.conditions.iter().all(|condition| condition.holds(&line.kernel.figures)));
    if let Some(column) = &args.sort {
        lines.sort_by_cached_key(|line| Reverse(column.value(&line.kernel.figures)));
    }
    lines.truncate(args.top.map_or(usize::MAX, usize::from));

    let columns = columns(args);
    match args.format() {
        InfoFormat::Human => text(&lines, &columns, summaries, palette).into(),
        InfoFormat::Json => each(&lines, json::line).concat().into(),
        InfoFormat::Csv => {
            let names = columns.iter().map(Column::name);
            let headings = ["file", "target", "kernel"].into_iter().chain(names);
            let headings = headings.chain(["dynamic_shared", "dynamic_local", "demangled"]).map(String::from).collect();
            csv::csv([headings].into_iter().chain(each(&lines, |line| csv_row(line, &columns))))
        }
    }
}

fn each<'a, T: Send>(lines: &[Line<'a>], render: impl Fn(&Line<'a>) -> T + Send + Sync) -> Vec<T> {
    if lines.len() < MIN_FOR_THREADS {
        return lines.iter().map(render).collect();
    }
    lines.par_iter().with_min_len(MIN_FOR_THREADS / 4).map(render).collect()
}

fn text(lines: &[Line<'_>], columns: &[Column], summaries: &[Summary], palette: Palette) -> String {
    let has_files = summaries.len() > 1;
    let mut text = String::new();
    if let [only] = summaries {
        text = details::module_section(only, palette) + "\n";
    }
    let rows = each(lines, |line| {
        let figures = &line.kernel.figures;
        let cell = |it: &Column| format!("{}{}", it.value(figures), if it.grows(figures) { "+" } else { "" });
        let mut row: Vec<_> = columns.iter().map(cell).collect();
        row.extend(has_files.then(|| line.file.to_owned()));
        row.push(printable(&names::short_name(&figures.name)));
        row
    });
    let names = columns.iter().map(Column::name);
    let headings: Vec<_> = names.chain(has_files.then_some("file")).chain(["kernel"]).collect();
    text += &table("", &headings, &rows, palette);

    let kernels = summaries.iter().map(|summary| summary.kernel_count).sum();
    let shown = if lines.len() < kernels { format!("{} of ", lines.len()) } else { String::new() };
    let mut footer = format!("{shown}{} in {}", counted(kernels, "kernel"), counted(summaries.len(), "module"));
    if columns.iter().any(Column::is_estimate) {
        footer += "; `live` registers are an estimate";
    } else if !lines.is_empty() {
        footer += "; `--sort live` adds live registers, and `--kernel NAME` tells all about one";
    }
    text + &palette.paint(FAINT, footer) + "\n"
}

fn csv_row(line: &Line<'_>, columns: &[Column]) -> Vec<String> {
    let figures = &line.kernel.figures;
    let target = line.target.map(|target| target.to_string()).unwrap_or_default();
    let mut row = vec![line.file.into(), target, figures.name.to_string()];
    row.extend(columns.iter().map(|column| column.value(figures).to_string()));
    row.extend([figures.dynamic_shared, figures.dynamic_local].map(|flag| u8::from(flag).to_string()));
    row.push(line.kernel.demangled.get().unwrap_or_default());
    row
}
