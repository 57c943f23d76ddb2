"""The SQLite event store, its migrations and its projections."""
