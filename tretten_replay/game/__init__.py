"""The rules and the engine. Pure: no I/O, clock or randomness."""
