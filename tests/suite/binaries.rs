//! PTX in fatbins, objects, archives and listings. `fixtures/binaries/build` makes the files.

use std::fs;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_instr::binary::{Binary, CodeKind, EmbeddedModule, ErrorKind, Format, MAX_ERRORS, MAX_MODULE_BYTES};
use ptx_instr_tests::fixtures;

/// Where the first entry of a fatbin begins.
const ENTRY: usize = 16;
const FILL: [&str; 3] = ["80", "90a", "100f"];
const WITH_PTX: [&str; 11] = [
    "lineinfo.cubin",
    "lineinfo.fatbin",
    "zstd.fatbin",
    "lz4.fatbin",
    "stored.fatbin",
    "concat.fatbin",
    "linked.so",
    "fill.obj",
    "fill.dll",
    "kernels.a",
    "listing.txt",
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixtures::path("binaries").join(name)).unwrap()
}

fn open(bytes: Vec<u8>) -> Binary {
    Binary::new(Cursor::new(bytes)).unwrap()
}

fn patched(name: &str, offset: usize, value: &[u8]) -> Vec<u8> {
    let mut bytes = fixture(name);
    bytes[offset..offset + value.len()].copy_from_slice(value);
    bytes
}

/// What the fixtures were built from.
fn source(kernel: &str, arch: &str) -> String {
    format!("\n.version 8.8\n.target sm_{arch}\n.address_size 64\n\n.visible .entry {kernel}()\n{{\nret;\n}}\n")
}

fn fill() -> Vec<String> {
    FILL.map(|arch| source("fill", arch)).into()
}

fn texts(modules: &[EmbeddedModule]) -> Vec<String> {
    modules.iter().map(|module| String::from_utf8(module.read().unwrap()).unwrap()).collect()
}

fn errors(binary: &Binary) -> Vec<String> {
    binary.errors().iter().map(ToString::to_string).collect()
}

fn other_code(binary: &Binary) -> Vec<(CodeKind, &str)> {
    binary.other_code().iter().map(|code| (code.kind(), code.arch())).collect()
}

#[test]
fn every_container_and_compression_gives_the_text_that_went_in() {
    for (name, format) in [
        ("zstd.fatbin", Format::Fatbin),
        ("lz4.fatbin", Format::Fatbin),
        ("stored.fatbin", Format::Fatbin),
        ("concat.fatbin", Format::Fatbin),
        ("linked.so", Format::Elf),
        ("fill.obj", Format::Pe),
        ("fill.dll", Format::Pe),
    ] {
        let binary = Binary::open(fixtures::path("binaries").join(name)).unwrap();
        assert_eq!((binary.format(), texts(binary.modules()), errors(&binary)), (format, fill(), vec![]), "{name}");
        let places: Vec<_> = binary.modules().iter().map(|it| (it.number(), it.arch(), it.member())).collect();
        assert_eq!(places, [(1, "sm_80", None), (2, "sm_90a", None), (3, "sm_100f", None)], "{name}");
    }
}

#[test]
fn relocatable_modules_are_set_apart_only_beside_linked_ones() {
    let linked = open(fixture("linked.so"));
    assert_eq!(texts(linked.unlinked_modules()), [source("clear", "80")]);
    assert_eq!(linked.unlinked_modules()[0].number(), 4);

    let archive = open(fixture("kernels.a"));
    assert_eq!(texts(archive.modules()), [fill(), vec![source("clear", "80")]].concat());
    let members: Vec<_> = archive.modules().iter().map(|module| module.member().unwrap()).collect();
    assert_eq!(members, ["fill.o", "fill.o", "fill.o", "clear.o"]);
    assert!(archive.unlinked_modules().is_empty());
}

#[test]
fn a_fatbin_in_a_section_of_any_name_is_found() {
    let mut bytes = fixture("fill.obj");
    let name = bytes.windows(8).position(|it| it == b".nv_fatb").unwrap();
    bytes[name..name + 8].copy_from_slice(b".rdata\0\0");
    assert_eq!(texts(open(bytes.clone()).modules()), fill());

    let start = bytes.windows(4).position(|it| it == b"\x50\xED\x55\xBA").unwrap();
    bytes[start + 8..].fill(0xCC);
    let by_chance = open(bytes);
    assert!(by_chance.modules().is_empty() && by_chance.errors().is_empty());
}

/// A library with a fatbin section of three modules, and `data` elsewhere.
fn library_with(data: &[&[u8]]) -> Binary {
    open([fixture("linked.so"), data.concat()].concat())
}

#[test]
fn fatbins_among_the_data_come_after_those_of_the_fatbin_section() {
    let by_chance =
        b"\x50\xED\x55\xBA\x01\x00\x10\x00 is only an operand here, as in code that reads fatbins".repeat(2);
    for padding in (0..130).chain([1 << 17]) {
        let binary =
            library_with(&[&by_chance, &vec![0xCC; padding], &fixture("stored.fatbin"), &fixture("zstd.fatbin")]);
        assert_eq!(
            (texts(binary.modules()), errors(&binary)),
            ([fill(), fill(), fill()].concat(), vec![]),
            "{padding}"
        );
        assert_eq!(texts(binary.unlinked_modules()), [source("clear", "80")]);
    }
    let cut_short = library_with(&[&fixture("lz4.fatbin")[..400]]);
    assert!(errors(&cut_short)[0].contains("is cut short") && cut_short.modules().len() == 5);
}

#[test]
fn ptx_text_among_the_data_is_found_whatever_surrounds_it() {
    let header = ".version 8.0\n.target sm_80\n";
    let modules = [
        source("fill", "80"),
        format!("//\n// Generated\n//\n\n{header}.entry k() {{ {{ ret; }} }} // k }}\n\n"),
        format!(
            "/* A licence\n * of two lines */\n{header}.visible.entry k() {{ ret; }}\n.global .u8 a[2] = {{1, 2}};\n"
        ),
        format!("{header}.entry k() {{ ret; }}\n.file 1 \"a{{.cu\"\n").replace('\n', "\r\n"),
        format!("{header}.entry k() {{ ret; }}\n.section .debug_loc {{ }}\n"),
        format!("{header}.entry k() {{ ret; }}\nmistake\n.entry after() {{ ret; }}"),
        ".version 8.0 .target texmode_independent, sm_80 .entry k() { ret; }".into(),
    ];
    // A C string; a Rust string between others; and an array of bytes without a terminator.
    let surroundings: [(&[u8], &[u8]); 3] = [
        (b"\0", b"\0"),
        (b"see https://a.b/c\x01index out of bounds", b"called `x.entry {}` on a .global; value"),
        (b"\xFF", b"\xF0\x01"),
    ];
    for module in &modules {
        for (before, after) in surroundings {
            let binary = library_with(&[before, module.as_bytes(), after]);
            assert_eq!((texts(&binary.modules()[3..]), binary.modules()[3].arch()), (vec![module.clone()], "sm_80"));
        }
    }
    let commented = format!("// One line\n{}// The end\n", modules[0]);
    let adjacent = [modules[1].as_str(), &modules[1], &modules[3], &commented];
    assert_eq!(texts(&library_with(&[adjacent.concat().as_bytes(), b"\0"]).modules()[3..]), adjacent);

    let unfinished = format!("{header}.entry k() {{ ret;");
    assert_eq!(texts(&library_with(&[unfinished.as_bytes(), b"\0"]).modules()[3..]), [unfinished]);
    for no_module in [header, ".version %s\n.target %s\n.entry k() { ret; }", "needs .version 8.0 or later"] {
        assert_eq!(library_with(&[no_module.as_bytes(), b"\0"]).modules().len(), 3, "{no_module}");
    }
}

#[test]
fn the_members_of_an_archive_may_be_ptx_files() {
    let members = [format!("// BEGIN PREAMBLE{}", source("fill", "80")), ".version 6.0\n.target sm_30\n".into()];
    let mut archive = String::from("!<arch>\n");
    for (name, text) in ["fill.o/", "empty.o/"].iter().zip(&members) {
        archive += &format!("{name:<48}{:<10}`\n{text}{}", text.len(), "\n".repeat(text.len() % 2));
    }
    let binary = open(archive.into());
    assert_eq!(texts(binary.modules()), members);
    assert_eq!((binary.modules()[1].member(), binary.modules()[1].arch()), (Some("empty.o"), "sm_30"));
}

#[test]
fn a_cubin_gives_the_ptx_in_its_debug_information() {
    // ptxas blanks the `.loc` line.
    let expected = [source("fill", "90a").replace("ret;", "\nret;")];
    for name in ["lineinfo.cubin", "lineinfo.fatbin"] {
        let binary = open(fixture(name));
        assert_eq!((texts(binary.modules()), binary.modules()[0].arch()), (expected.to_vec(), "sm_90a"), "{name}");
    }
    assert_eq!(texts(&library_with(&[&fixture("lineinfo.cubin")]).modules()[3..]), expected);
}

#[test]
fn a_cubins_target_has_its_suffix() {
    // CUDA 12 marks it in the header's flags, whose layout depends on the version of the ABI.
    let with_flags = |abi: u8, flags: u32| {
        let mut bytes = patched("machine.cubin", 48, &flags.to_le_bytes());
        bytes[8] = abi;
        bytes
    };
    for (bytes, arch) in [
        (fixture("lineinfo.cubin"), "sm_90a"),
        (fixture("family.cubin"), "sm_100f"),
        (with_flags(7, 0x5A_0D5A), "sm_90a"),
        (with_flags(7, 0x5A_055A), "sm_90"),
        (with_flags(8, 0x900_640A), "sm_100a"),
    ] {
        assert_eq!(other_code(&open(bytes)), [(CodeKind::Machine, arch)]);
    }
}

#[test]
fn unread_code_is_what_no_module_that_was_read_has() {
    let unread = |names: &[&str], arch: &str| -> Vec<String> {
        let binary = open(names.iter().flat_map(|name| fixture(name)).collect());
        let unread = binary.unread_code(|module| module.arch().starts_with(arch));
        unread.iter().map(|code| format!("{code}: {:?}", code.kernels())).collect()
    };
    for all_read in [&["zstd.fatbin"][..], &["empty.fatbin", "lz4.fatbin"], &["device-linked.so"], &["lineinfo.fatbin"]]
    {
        assert_eq!(unread(all_read, "sm_90a"), [""; 0], "{all_read:?}");
    }
    // A kernel of the same name in another fatbin need not be the same code.
    assert_eq!(
        unread(&["lz4.fatbin", "machine.fatbin"], ""),
        [r#"machine code for sm_80 at byte 520: Some(["fill"])"#]
    );
    assert_eq!(unread(&["fill.dll", "machine.cubin"], ""), [r#"machine code for sm_80 at byte 3584: Some(["fill"])"#]);
    assert_eq!(unread(&["kernels.a"], "sm_90a"), [r#"module 4 for sm_80 in clear.o: Some(["clear"])"#]);
    let [in_listing] = &unread(&["listing.txt"], "")[..] else { panic!("one of its fatbins has no PTX") };
    assert!(
        in_listing.starts_with("machine code for sm_80, sm_90a, and LTO IR for sm_80") && in_listing.ends_with("None")
    );
}

#[test]
fn a_listing_gives_the_modules_of_its_binaries_however_it_was_saved() {
    let expected = [fill(), vec![source("clear", "80")], fill()].concat();
    let listing = String::from_utf8(fixture("listing.txt")).unwrap();
    let binary = open(listing.clone().into());
    assert_eq!(texts(binary.modules()), expected);
    assert_eq!((binary.modules()[3].member(), binary.modules()[6].arch()), (Some("clear.o"), "sm_100f"));
    assert_eq!(other_code(&binary), other_code(&open(fixture("no-ptx.fatbin"))));

    let on_windows = open(format!("\u{FEFF}{listing}").replace('\n', "\r\n").into());
    assert_eq!(texts(on_windows.modules()), expected.iter().map(|it| it.replace('\n', "\r\n")).collect::<Vec<_>>());
    let with_remark = open(format!("cuobjdump warning : a remark\n{listing}").into());
    assert_eq!(texts(with_remark.modules()), expected);

    let marked = format!("\u{FEFF}{listing}");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(texts(open(marked.encode_utf16().flat_map(unit).collect()).modules()), expected);
    }
    let one = format!("\nFatbin ptx code:\n================\narch = sm_80\n{}\n", source("fill", "80"));
    for prompt in ["$ ", "(venv) me@box:~/src$ ", "PS C:\\src> ", "C:\\src>", "~/src on main\n% "] {
        let last_line = prompt.lines().last().unwrap();
        let session =
            format!("{prompt}cuobjdump -ptx a/*.so\n{one}{last_line}bin/cuobjdump -ptx b.so\n{one}{last_line}");
        assert_eq!(texts(open(session.into()).modules()), [source("fill", "80"), source("fill", "80")], "{prompt}");
    }
}

#[test]
fn plain_ptx_has_no_format_even_if_it_quotes_a_listing() {
    let text = format!("/*\nFatbin ptx code:\n*/{}", source("fill", "80"));
    assert_eq!(Binary::new(Cursor::new(text)).unwrap_err().kind(), ErrorKind::UnknownFormat);
    assert_eq!(Binary::new(Cursor::new([])).unwrap_err().kind(), ErrorKind::UnknownFormat);
    assert_eq!(Binary::open("missing.so").unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_eq!(Binary::new(Cursor::new("!<thin>\n")).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_file_without_ptx_says_what_it_holds() {
    let binary = open(fixture("no-ptx.fatbin"));
    assert!(binary.modules().is_empty());
    let expected = [(CodeKind::Machine, "sm_80"), (CodeKind::Machine, "sm_90a"), (CodeKind::LtoIr, "sm_80")];
    assert_eq!(other_code(&binary), expected);
    assert_eq!(other_code(&open(fixture("machine.cubin"))), [(CodeKind::Machine, "sm_80")]);
}

#[test]
fn a_module_that_lies_fails_alone() {
    let too_large = (MAX_MODULE_BYTES + 1).to_le_bytes();
    let cases: [(&str, usize, &[u8], ErrorKind, &str); 11] = [
        ("zstd.fatbin", 56, &too_large, ErrorKind::TooLarge, "declares 1073741825 bytes"),
        ("lz4.fatbin", 56, &[0xFF; 8], ErrorKind::TooLarge, "more than the limit of 1073741824"),
        ("lz4.fatbin", 56, &[0, 1], ErrorKind::Damaged, "decompresses to 79 bytes, but declares 256"),
        ("lz4.fatbin", 56, &[9], ErrorKind::Damaged, "at byte 96 does not decompress to its 9 bytes (LZ4"),
        ("zstd.fatbin", 56, &[9], ErrorKind::Damaged, "does not decompress to its 9 bytes (zstd"),
        ("zstd.fatbin", 16, &[9], ErrorKind::Damaged, "does not decompress"),
        ("zstd.fatbin", 80, b"junk", ErrorKind::Damaged, "does not decompress"),
        ("zstd.fatbin", 41, &[0x10], ErrorKind::Unsupported, "neither LZ4 nor zstd"),
        ("zstd.fatbin", 42, &[1], ErrorKind::Obfuscated, "obfuscated"),
        ("stored.fatbin", 82, b"junk", ErrorKind::Damaged, "is not PTX text"),
        ("stored.fatbin", 120, &[0], ErrorKind::Damaged, "is not PTX text"),
    ];
    for (name, offset, value, kind, message) in cases {
        let binary = open(patched(name, ENTRY + offset, value));
        let error = binary.modules()[0].read().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{name} at {offset}: {error}");
        assert_eq!(texts(&binary.modules()[1..]), fill()[1..]);
    }
    assert_eq!(open(fixture("obfuscated.fatbin")).modules()[0].read().unwrap_err().kind(), ErrorKind::Obfuscated);
}

#[test]
fn a_container_that_lies_does_not_hide_the_next() {
    let cases: [(&str, usize, &[u8], usize, &str); 7] = [
        ("lz4.fatbin", 8, &[0xFF; 8], 3, "the fatbin at byte 0 is cut short"),
        ("lz4.fatbin", 8, &[0; 8], 0, "the bytes from 16 to 520 are not a fatbin"),
        ("lz4.fatbin", 4, &[2], 0, "the bytes from 0 to 520 are not a fatbin"),
        ("lz4.fatbin", ENTRY + 4, &[0; 12], 0, "the entry at byte 16 declares a size that does not fit"),
        ("lz4.fatbin", ENTRY + 8, &[0xFF; 8], 0, "the entry at byte 16 declares a size that does not fit"),
        ("concat.fatbin", ENTRY + 64, &[0xFF; 4], 0, "the concatenated entry at byte 16 has a damaged table"),
        ("concat.fatbin", ENTRY + 56, &[8, 0], 0, "the concatenated entry at byte 16 has a damaged table"),
    ];
    for (name, offset, value, kept, message) in cases {
        let binary = open([patched(name, offset, value), fixture("zstd.fatbin")].concat());
        assert!(matches!(&errors(&binary)[..], [only] if only.starts_with(message)), "{:?}", binary.errors());
        assert_eq!(texts(binary.modules()), [&fill()[..kept], &fill()].concat(), "{message}");
    }
}

#[test]
fn any_amount_of_padding_may_lie_between_containers() {
    for zeros in (0..200).chain([1 << 18]) {
        let binary = open([fixture("lz4.fatbin"), vec![0; zeros], fixture("stored.fatbin"), vec![0; zeros]].concat());
        assert_eq!((binary.modules().len(), errors(&binary)), (6, vec![]), "{zeros}");
    }
}

#[test]
fn a_truncated_file_says_so_and_gives_what_it_still_has() {
    for name in ["lz4.fatbin", "concat.fatbin", "linked.so", "fill.obj", "kernels.a"] {
        let bytes = fixture(name);
        let whole = open(bytes.clone());
        let all = [texts(whole.modules()), texts(whole.unlinked_modules())].concat();
        let mut unnoticed = Vec::new();
        let mut most = 0;
        for length in 9..bytes.len() {
            let binary = open(bytes[..length].to_vec());
            let found = texts(binary.modules());
            assert!(all.starts_with(&found) && found.len() >= most, "{name} cut at {length}");
            most = found.len();
            if binary.errors().is_empty() && found.len() < whole.modules().len() {
                unnoticed.push(length);
            }
        }
        assert!(most >= all.len() - 1 || name == "concat.fatbin", "{name}");
        // An archive that ends before one of its two members is a sound one.
        assert_eq!(unnoticed.len(), if name == "kernels.a" { 2 } else { 0 }, "{name}: {unnoticed:?}");
    }
}

#[test]
fn the_search_gives_up_on_a_file_that_is_all_damage() {
    let binary = open(patched("lz4.fatbin", ENTRY + 4, &[0; 4]).repeat(1000));
    assert_eq!(binary.errors().len(), MAX_ERRORS + 1);
    assert_eq!(errors(&binary)[MAX_ERRORS], "after 100 damaged places, the rest was not searched");
}

#[test]
fn a_members_name_cannot_steer_a_terminal() {
    let mut bytes = fixture("kernels.a");
    let name = bytes.windows(7).position(|it| it == b"fill.o/").unwrap();
    bytes[name..name + 6].copy_from_slice(b"\x1B[2J\n\xFF");
    assert_eq!(open(bytes).modules()[0].member(), Some("\u{FFFD}[2J\u{FFFD}\u{FFFD}"));
}

#[test]
fn no_changed_byte_makes_the_reader_panic_or_give_what_is_no_ptx() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in WITH_PTX {
        let original = fixture(name);
        for _ in 0..300 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..original.len())] = [0, 0xFF, random.u8(..)][random.usize(..3)];
            }
            let Ok(binary) = Binary::new(Cursor::new(bytes)) else { continue };
            for text in binary.modules().iter().filter_map(|module| module.read().ok()) {
                assert!(!text.contains(&0) && String::from_utf8_lossy(&text).contains(".version"));
            }
        }
    }
}

/// Counts the bytes that are read.
struct Metered(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn only_headers_are_read_until_a_module_is_asked_for_and_a_group_is_read_once() {
    const MACHINE_CODE: u64 = 8 << 20;
    let mut bytes = patched("stored.fatbin", 8, &(80 + MACHINE_CODE).to_le_bytes());
    bytes[ENTRY] = 2;
    bytes[ENTRY + 8..ENTRY + 16].copy_from_slice(&MACHINE_CODE.to_le_bytes());
    bytes.resize(ENTRY + 80 + MACHINE_CODE as usize, 1);
    bytes.extend(fixture("concat.fatbin"));

    let meter = Arc::new(AtomicUsize::new(0));
    let binary = Binary::new(Metered(Cursor::new(bytes), meter.clone())).unwrap();
    assert_eq!(texts(&binary.modules()[..1]), fill()[..1]);
    let read = meter.load(Ordering::Relaxed);
    assert!(read < 8192, "{read}");
    assert_eq!((texts(binary.modules()), meter.load(Ordering::Relaxed)), (fill(), read));
}

/// `PTX_LIBRARIES` may name more files, as `PATH` does.
#[test]
#[ignore = "needs cuobjdump"]
fn the_modules_are_those_of_cuobjdump() {
    let cuobjdump = std::env::var_os("CUOBJDUMP").unwrap_or("cuobjdump".into());
    let names = ["zstd.fatbin", "lz4.fatbin", "stored.fatbin", "concat.fatbin", "linked.so", "kernels.a"];
    let mut files: Vec<_> = names.map(|name| fixtures::path("binaries").join(name)).into();
    files.extend(std::env::var_os("PTX_LIBRARIES").iter().flat_map(std::env::split_paths));
    for file in files {
        let folder = tempfile::tempdir().unwrap();
        let run = Command::new(&cuobjdump).args(["-xptx", "all"]).arg(&file).current_dir(&folder).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let binary = Binary::open(&file).unwrap();
        // `Extracting PTX file and ptxas options    1: lz4.1.sm_80.ptx -arch=sm_80`
        let log = String::from_utf8(run.stdout).unwrap();
        let names: Vec<_> = log.split_whitespace().filter(|word| word.ends_with(".ptx")).collect();
        assert_eq!(names.len(), binary.modules().len(), "{}", file.display());
        for (name, module) in names.into_iter().zip(binary.modules()) {
            assert!(name.ends_with(&format!(".{}.ptx", module.arch())), "{name}");
            assert!(fs::read(folder.path().join(name)).unwrap() == module.read().unwrap(), "{name}");
        }
    }
}
