//! Sorted plain-text tables that are searched without being loaded.
