//! `ptx_instr::load`: the modules of a file, whatever its format.

use std::fs;
use std::io;
use std::path::PathBuf;

use ptx_instr::load::{self, ErrorKind, File, ModuleSource, Selection};
use ptx_instr_tests::fixtures;

use crate::SAMPLE;

fn binary(name: &str) -> PathBuf {
    fixtures::path(&format!("binaries/{name}"))
}

fn selection(targets: &[&str], numbers: &[usize]) -> Selection {
    let mut selection = Selection::default();
    selection.targets = targets.iter().map(|target| target.parse().unwrap()).collect();
    selection.numbers = numbers.into();
    selection
}

fn numbers(modules: &[ModuleSource]) -> Vec<usize> {
    modules.iter().map(|module| module.embedded().unwrap().number()).collect()
}

#[test]
fn modules_are_chosen_by_target_and_number() {
    let chosen = |selection| numbers(&load::modules(binary("kernels.a"), &selection).unwrap());
    assert_eq!(chosen(Selection::default()), [1, 2, 3, 4]);
    assert_eq!(chosen(selection(&["compute_80"], &[])), [1, 4]);
    assert_eq!(chosen(selection(&["sm_80", "sm_90a"], &[4, 3, 2])), [2, 4]);
}

#[test]
fn unlinked_modules_come_only_when_they_are_asked_for() {
    let mut with_unlinked = Selection::default();
    let file = File::open(binary("linked.so"), &with_unlinked).unwrap();
    assert_eq!((numbers(file.modules()), file.unlinked_left_out()), (vec![1, 2, 3], 1));
    with_unlinked.unlinked = true;
    assert_eq!(numbers(&load::modules(binary("linked.so"), &with_unlinked).unwrap()), [1, 2, 3, 4]);
    assert_eq!(numbers(&load::modules(binary("linked.so"), &selection(&[], &[4])).unwrap()), [4]);
}

#[test]
fn a_ptx_text_is_module_1_of_its_own_target() {
    let open = |selection| File::from_bytes("k\x1b.ptx", SAMPLE.into(), &selection).unwrap();
    let target = ptx_instr::parse(SAMPLE).unwrap().target().unwrap().to_string();
    let source = open(selection(&[&target], &[1])).into_modules().remove(0);
    assert_eq!((source.name(), source.embedded().is_none()), ("k\u{FFFD}.ptx", true));
    assert_eq!([source.read().unwrap(), source.into_text().unwrap()], [SAMPLE.as_bytes(); 2]);
    for other in [selection(&["sm_35"], &[]), selection(&[], &[2])] {
        let file = open(other);
        assert_eq!((file.modules().len(), file.errors()[0].kind()), (0, ErrorKind::NothingSelected));
    }
}

#[test]
fn no_file_gives_an_empty_list() {
    let kind = |name, selection| load::modules(binary(name), &selection).unwrap_err().kind();
    assert_eq!(kind("missing.so", Selection::default()), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_eq!(kind("no-ptx.fatbin", Selection::default()), ErrorKind::NoPtx);
    assert_eq!(kind("lz4.fatbin", selection(&["sm_90"], &[])), ErrorKind::NothingSelected);
    assert_eq!(kind("lz4.fatbin", selection(&[], &[1, 9])), ErrorKind::NoSuchModule);
    assert_eq!(kind("lz4.fatbin", selection(&[], &[0, 1])), ErrorKind::NoSuchModule);
}

#[test]
fn damage_fails_the_short_way_and_hides_no_intact_module_from_the_long_one() {
    let intact = fs::read(binary("lz4.fatbin")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.fatbin");
    fs::write(&path, [&intact, &intact[..40]].concat()).unwrap();

    let error = load::modules(&path, &Selection::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    assert!(error.to_string().contains("cut.fatbin: the fatbin at byte"), "{error}");
    let file = File::open(&path, &Selection::default()).unwrap();
    assert_eq!((numbers(file.modules()), file.errors()), (vec![1, 2, 3], &[error][..]));
    assert_eq!(numbers(&load::modules(&path, &selection(&[], &[2])).unwrap()), [2]);
}
