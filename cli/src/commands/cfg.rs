//! `ptxtool cfg`: chooses one function or loop, and has [`ptx_instr::draw`] draw its control flow.

use std::path::Path;

use ptx_instr::diagnostic::LineIndex;
use ptx_instr::draw::Graph;
use ptx_instr::flow::{ControlFlow, Loop};
use ptx_instr::spec::Spec;
use ptx_instr::{Function, Inst, Module, Span, Spanned, names};

use crate::args::cfg::{Cfg, CfgFormat};
use crate::io::batch;
use crate::io::choices::enumeration;
use crate::io::output::Output;
use crate::io::search::has_extension;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{printable, printable_path};

pub fn run(args: &Cfg, file: Option<&Path>, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let format = args.format.map_or_else(|| format_for(file), Ok);
    let format = format.map_err(|message| Report::error(Status::Trouble, palette, message))?;
    let input = match &args.kernel {
        Some(wanted) => batch::single_with_kernel(&args.input, wanted, spec, output)?,
        None => batch::single(&args.input, output)?,
    };
    let (module, warnings) = input.parse_lenient(spec, palette)?;
    // A statement that did not parse may be the reason for a refusal, so its warning is shown too.
    let refusal = |message: String| {
        let refusal = Report::error(Status::InvalidInput, palette, message);
        Report { messages: format!("{}{}", warnings.messages, refusal.messages), ..refusal }
    };
    let function = choose(&module, &input.name, args.kernel.as_deref()).map_err(refusal)?;

    let flow = &module.control_flow_of(function).expect("it has a body");
    let fold = if args.no_fold { usize::MAX } else { args.fold };
    let mut graph = Graph::new(flow, &module.source_map()).with_title(names::title(&function.name)).with_fold(fold);
    if let Some(wanted) = &args.only_loop {
        let index = choose_loop(flow, &LineIndex::new(module.source()), wanted).map_err(refusal)?;
        graph = graph.only_loop(index).expect("it is one of the function's loops");
    }
    let text = match format {
        CfgFormat::Svg => graph.to_svg().map_err(|error| {
            let name = printable(&function.name);
            refusal(format!("cannot draw `{name}`: {error}; `--format dot` and `--format json` have no limit"))
        })?,
        CfgFormat::Dot => graph.to_dot(),
        CfgFormat::Json => serde_json::to_string_pretty(&graph).expect("a graph has only string keys") + "\n",
    };
    Ok(Report { result: text.into(), ..warnings })
}

/// The format that the name of the output file asks for.
fn format_for(file: Option<&Path>) -> Result<CfgFormat, String> {
    const OTHER_PICTURES: &[&str] =
        &["avif", "bmp", "eps", "gif", "jpeg", "jpg", "pdf", "png", "ps", "svgz", "tif", "tiff", "webp"];
    match file {
        Some(file) if has_extension(file, &["dot", "gv"]) => Ok(CfgFormat::Dot),
        Some(file) if has_extension(file, &["json"]) => Ok(CfgFormat::Json),
        Some(file) if has_extension(file, OTHER_PICTURES) => {
            let (name, kind) = (printable_path(file), file.extension().unwrap_or_default().to_ascii_lowercase());
            let graphviz = format!("ptxtool cfg ... --format dot | dot -T{} -o {name}", kind.display());
            Err(format!("cannot write {name}: cfg writes SVG, DOT or JSON; name the file .svg, or run `{graphviz}`"))
        }
        _ => Ok(CfgFormat::Svg),
    }
}

/// The function to draw. A device function is chosen only where no kernel fits `wanted` as well.
fn choose<'m>(module: &'m Module, path: &str, wanted: Option<&str>) -> Result<&'m Function, String> {
    let kernels: Vec<_> = module.kernels().collect();
    let functions: Vec<_> = module.functions().filter(|function| function.body.is_some()).collect();
    let Some(wanted) = wanted else {
        return match if kernels.is_empty() { &functions[..] } else { &kernels[..] } {
            [] => Err(format!("{path} has no kernel or function to draw")),
            [only] => Ok(only),
            several => {
                let choices = names::list(several.iter().map(|function| function.name.as_str()));
                Err(format!("{path} has several to draw; choose one with --kernel:{choices}"))
            }
        };
    };
    let closest = |among: &[&Function]| among.iter().filter_map(|it| names::fit(wanted, &it.name)).min();
    let is_kernel = !kernels.is_empty() && closest(&kernels) == closest(&functions);
    names::choose(if is_kernel { kernels } else { functions }, wanted, |function| &function.name)
        .map_err(|error| error.in_file(path).to_string())
}

/// The index of the loop with this label or this end of a label, or of the innermost loop around this line.
fn choose_loop(flow: &ControlFlow<'_, Inst>, lines: &LineIndex, wanted: &str) -> Result<usize, String> {
    let loops = flow.loops();
    let all: Vec<_> = loops.iter().collect();
    let label = |found: Loop<'_>| flow.label(found.header()).map(|label| label.name.as_str());
    let labelled =
        |fits: &dyn Fn(&str) -> bool| Vec::from_iter(all.iter().copied().filter(|it| label(*it).is_some_and(fits)));
    let fitting = if let Ok(line) = wanted.parse::<u32>() {
        let is_on_line = |span: Span| (lines.line(span.range().start)..=lines.line(span.range().end)).contains(&line);
        let blocks = flow.blocks().filter(|block| flow.statements(*block).iter().any(|it| is_on_line(it.span())));
        Vec::from_iter(blocks.filter_map(|block| loops.innermost(block)).max_by_key(|it| it.depth()))
    } else {
        let exact = labelled(&|label| label == wanted);
        if exact.is_empty() { labelled(&|label| label.ends_with(wanted)) } else { exact }
    };

    let list = |loops: &[Loop<'_>]| {
        let describe = |found: &Loop<'_>| {
            let first = flow.instructions(found.header()).next().map_or(0, |it| lines.line(it.span.range().start));
            format!("{} at line {first}", printable(label(*found).unwrap_or("a loop")))
        };
        enumeration(&loops.iter().map(describe).collect::<Vec<_>>())
    };
    let wanted = printable(wanted);
    match fitting[..] {
        [only] => Ok(all.iter().position(|it| *it == only).expect("it is one of them")),
        [] if all.is_empty() => Err("the function has no loop".into()),
        [] => Err(format!("no loop fits `{wanted}`; the function has {}", list(&all))),
        _ => Err(format!("several loops fit `{wanted}`; choose one by its line: {}", list(&fitting))),
    }
}
