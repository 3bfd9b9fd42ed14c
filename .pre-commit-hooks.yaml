# They run the `ptxtool` that is on the path. docs/inline-asm.md shows how to use them.
- id: ptxtool-check-inline
  name: check inline PTX
  description: Checks the asm statements of C++ and CUDA files
  entry: ptxtool check --inline
  language: system
  files: '\.(cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp)$'
  require_serial: true
- id: ptxtool-check
  name: check PTX
  description: Reports what ptxas would refuse in PTX files
  entry: ptxtool check
  language: system
  files: '\.ptx$'
  require_serial: true
