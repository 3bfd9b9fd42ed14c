# pre-commit builds `ptxtool` from this repository, by its pyproject.toml. docs/projects.md shows how to use the hooks.
- id: ptxtool-check-inline
  name: check inline PTX
  description: Checks the asm statements of C++, CUDA, Python and Rust files
  entry: ptxtool check --hook --inline
  language: python
  files: '(?i)\.(cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp|py|rs)$'
  require_serial: true
- id: ptxtool-check
  name: check PTX
  description: Reports what ptxas would refuse in PTX files
  entry: ptxtool check --hook
  language: python
  files: '(?i)\.ptx$'
  require_serial: true
- id: ptxtool-lint
  name: lint PTX
  description: Finds races, missing waits and other bugs that assemble in PTX files
  entry: ptxtool lint --hook --deny-warnings
  language: python
  files: '(?i)\.ptx$'
  require_serial: true
