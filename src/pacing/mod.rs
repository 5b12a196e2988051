//! Clocks and main loops. Knows nothing of Doom.
