//! From colour readings to a legal cube.
