//! TO WRITE

/// TO WRITE
pub struct Example;
