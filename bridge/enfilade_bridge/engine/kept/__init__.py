"""Kept tables: the bridge holds the sheets, and so does what a host would. No I/O."""
