//! `ptxtool cfg`: chooses one function, and has [`ptx_instr::draw`] draw its control flow.

use std::path::Path;

use ptx_instr::draw::Graph;
use ptx_instr::spec::Spec;
use ptx_instr::{Function, Module, names};

use crate::args::cfg::{Cfg, CfgFormat};
use crate::io::batch;
use crate::io::output::Output;
use crate::io::search::has_extension;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::{printable, printable_path};

pub fn run(args: &Cfg, file: Option<&Path>, spec: &Spec, output: &mut Output) -> Outcome {
    let palette = output.palettes.messages;
    let refusal = |message| Report::error(Status::InvalidInput, palette, message);
    let format = args.format.map_or_else(|| format_for(file), Ok);
    let format = format.map_err(|message| Report::error(Status::Trouble, palette, message))?;
    let input = match &args.kernel {
        Some(wanted) => batch::single_with_kernel(&args.input, wanted, spec, output)?,
        None => batch::single(&args.input, output)?,
    };
    let (module, warnings) = input.parse_lenient(spec, palette)?;
    let function = choose(&module, &input.name, args.kernel.as_deref()).map_err(|message| {
        // A statement that did not parse may be the reason, so its warning is shown too.
        let refusal = refusal(message);
        Report { messages: format!("{}{}", warnings.messages, refusal.messages), ..refusal }
    })?;

    let flows = module.control_flows();
    let flow = flows.iter().find(|flow| flow.function().id() == function.id()).expect("it has a body");
    let fold = if args.no_fold { usize::MAX } else { args.fold };
    let graph = Graph::new(flow, &module.source_map()).with_title(names::title(&function.name)).with_fold(fold);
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
