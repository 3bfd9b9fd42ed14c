use proc_macro2::TokenStream;

const BLOCK: &str = "
    blend{.sat}{.vec}.type d, [a]{, mask};
    .vec = { .v2, .v4 };
    .type = { .f16, .f32, .f64 };
    #![operands(d: out [.type | _; 2 * (.vec + 1)] if .vec; d: out .type | [.type; 1] | [.type; 2])]
    #![operands(a: load(.global, 16); mask: imm(0..=8 by 2))]
    #![effects(synchronizes, volatile if .sat; store(surface, 4) through mask)]
    #![present(mask if .sat)]
    #![requires(9.1, sm_100f | sm_110f)]
    #![requires(9.2 if .vec && !{.f16, .f64})]
    #![rule(.f32 => .sat || version < 9.0)]
";

const PAGE: &str = "
# Example

```text
.version 9.1
.target sm_100f
.address_size 64

.entry example()
{
    .reg .f32 %d;
    .reg .b64 %a;
    blend.sat.f32 %d, [%a], 0;
}
```

# Modifiers

| Field | Written | Members |
|---|---|---|
| `sat` | optionally | `.sat` |
| `vec` | optionally | `.v2` `.v4` |
| `ty` | always | `.f16` `.f32` `.f64` |

# Operands

| Field | Role | Is | Where |
|---|---|---|---|
| `d` | written | a vector of `2 * (.vec + 1)` (each a `.type` register, or `_`) | `.vec` |
|  | written | a `.type` register, or a vector of `1` or `2` (each a `.type` register) | otherwise |
| `a` | read | an address in `.global` to load from (`16` bytes) |  |
| `mask`, with `.sat` | read | 0 to 8 in steps of 2 |  |

# Effects

| Where | It |
|---|---|
| `.sat` | synchronizes, is volatile |
| `mask` | has a side effect |
| always | finds through `mask` a place in a surface to store to (`4` bytes) |

# Versions and targets

| Where | From `.version` | Needs `.target` |
|---|---|---|
| always | 9.1 | `sm_100f` or `sm_110f` |
| `.vec` and not (`.f16` or `.f64`) | 9.2 |  |

# Rules

| Where | It needs |
|---|---|
| `.f32` | `.sat` or `version < 9.0` |
";

#[test]
fn a_page_has_an_example_and_the_facts() {
    let compiled = ptx_instr_notation::compile_text(BLOCK);
    assert_eq!(super::markdown(&compiled.instruction.unwrap().forms, 0), PAGE);
}

#[test]
fn an_example_knows_that_sm_101_is_sm_110() {
    let compiled = ptx_instr_notation::compile_text("nop; #![requires(sm_101a)] #![requires(sm_110f)]");
    assert!(super::markdown(&compiled.instruction.unwrap().forms, 0).contains(".target sm_101a\n"));
}

#[test]
fn only_rustdoc_gets_pages_and_aliases() {
    let block: TokenStream = BLOCK.parse().unwrap();
    let built = crate::expand::expand(&syn::parse_quote!((runtime) #block)).to_string();
    assert!(!built.contains("# Example") && !built.contains("alias"));
    let documented = crate::expand::expand(&syn::parse_quote!((runtime doc) #block)).to_string();
    assert!(documented.contains("# Example") && documented.contains(r#""blend.f64""#));
}
