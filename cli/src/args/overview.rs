//! The commands in `ptxtool --help`, grouped by job.

use clap::Command;

/// Each job, with an example of each of its commands.
const JOBS: [(&str, &[&str]); 4] = [
    ("Verify", &["roundtrip kernels/", "check kernel.ptx kernel.cu", "lint kernel.ptx"]),
    (
        "Understand",
        &[
            "info libfoo.so --sort live --top 10",
            "grep --none st.local kernel.ptx",
            "diff old.ptx new.ptx",
            "cfg kernel.ptx --kernel gemm -o gemm.svg",
            "explain ld.global",
        ],
    ),
    (
        "Rewrite",
        &[
            "fmt --write kernels/",
            "strip --dead-code kernel.ptx",
            "extract kernels.ptx --kernel gemm",
            "retarget kernel.ptx --ptx-version lowest",
        ],
    ),
    (
        "Exchange with other tools",
        &["unpack libfoo.so -o modules/", "ast --format json kernel.ptx", "emit kernel.json", "completions bash"],
    ),
];

/// The clap help template of `ptxtool` itself. `tool` must be built, so that its subcommands have their descriptions.
pub fn template(tool: &Command) -> String {
    let (heading, literal) = (tool.get_styles().get_header(), tool.get_styles().get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (job, examples) in JOBS {
        template += &format!("\n{heading}{job}:{heading:#}\n");
        for example in examples {
            let name = example.split(' ').next().unwrap_or_default();
            let about = tool.find_subcommand(name).and_then(Command::get_about).expect("it is a described command");
            template += &format!("  {literal}{name:12}{literal:#} {about}\n  {:12}   ptxtool {example}\n", "");
        }
    }
    template + &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}")
}

#[cfg(test)]
mod tests {
    use super::JOBS;
    use crate::args::Cli;

    #[test]
    fn each_command_has_one_example_that_parses() {
        let examples = JOBS.iter().flat_map(|(_, examples)| *examples);
        let parse = |it: &&str| Cli::definition().try_get_matches_from(format!("ptxtool {it}").split(' ')).unwrap();
        let mut shown: Vec<_> = examples.map(|it| parse(it).subcommand_name().unwrap().to_owned()).collect();
        let mut all: Vec<_> = Cli::definition().get_subcommands().map(|it| it.get_name().to_owned()).collect();
        shown.sort();
        all.sort();
        assert_eq!(shown, all);
    }
}
