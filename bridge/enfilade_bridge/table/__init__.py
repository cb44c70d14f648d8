"""What happens at a table. Each command reads the journal and returns the entries to add; none does any I/O of its own."""
