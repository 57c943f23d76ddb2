"""The parts of an audit: the evidence on a move, other tables' rules, and likely typos."""
