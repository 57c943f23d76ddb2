"""The parts of `tretten record`: for a person at a terminal, and for a pipe."""
