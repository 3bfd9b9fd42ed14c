//! What each instruction does, in one sentence. The sentence is the `//!` line that opens the instruction's file.

use ptx_instr_runtime::view::Form;

/// What the instruction of a built-in form does, in one sentence. `None` for any other form.
pub fn summary_of(form: Form) -> Option<&'static str> {
    let (_, module) = form.module_path().strip_prefix("ptx_instr_isa::")?.rsplit_once("::")?;
    let (_, line) = FIRST_LINES.iter().find(|(file, _)| *file == module)?;
    str::from_utf8(line).ok()?.strip_prefix("//! ")
}

const fn first_line_length(text: &[u8]) -> usize {
    let mut length = 0;
    while !matches!(text[length], b'\r' | b'\n') {
        length += 1;
    }
    length
}

/// Reads the list of instructions a second time, for the first line of each file.
macro_rules! isa {
    ($($folder:ident { $($file:ident::$name:ident,)+ })+) => {
        static FIRST_LINES: &[(&str, &[u8])] = &[$($((stringify!($file), {
            const TEXT: &[u8] = include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/src/isa/", stringify!($folder), "/", stringify!($file), ".rs"
            ));
            // The line is copied, since a slice of the text would keep the whole file in the program.
            const LINE: [u8; first_line_length(TEXT)] = *TEXT.first_chunk().unwrap();
            &LINE
        }),)+)+];
    };
}

include!("isa/list.rs");
