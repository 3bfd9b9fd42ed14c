//! The values of constants are those that ptxas puts into the binary.
