"""A kept table's ways in and out: table files, and the scenes that the first release kept in a browser."""
