"""The journal: each table's numbered events, in SQLite, append-only."""
