"""What happens at a table: a command and the journal go in, and events come out. Nothing here does any I/O."""
