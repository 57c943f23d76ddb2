"""Takes games, returns data, prints nothing."""
