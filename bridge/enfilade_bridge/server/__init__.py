"""The bridge's one port: the socket, the pages and the downloads."""
