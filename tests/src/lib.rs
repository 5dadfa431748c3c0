//! End-to-end tests of the two binaries, the fake ev3dev and the benchmarks.
