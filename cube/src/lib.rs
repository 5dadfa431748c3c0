//! An N x N x N cube: stickers, pieces, moves, notation and validity.
