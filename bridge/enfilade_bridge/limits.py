"""What one connection may ask of the bridge. The limits on a request are in `enfilade_rules.limits`."""

FRAME_BYTES = 512 * 1024
UPLOAD_BYTES = 2 * 1024 * 1024
NESTING = 32
ID_LENGTH = 500
REQUESTS_A_SECOND = 500
BYTES_A_REQUEST = 16 * 1024
"""A bigger frame counts as several requests."""
CONNECTIONS = 2500
CONNECTIONS_AT_A_TABLE = 100
CONNECTIONS_OF_A_PLAYER = 10
PENDING = 2000
"""Connections that have shown no token."""
PENDING_BYTES = 8 * 1024 * 1024
IDLE_SECONDS = 30
HELLO_SECONDS = 10
HELLO_BYTES = 16 * 1024
PING_SECONDS = 10
BACKLOG_BYTES = 4 * 1024 * 1024
EVENTS_BEHIND = 10_000
DECLARED_WEAPONS = 30
COMBATANTS = 500
OPEN_QUESTIONS = 16
"""Odds and relays that one connection may be waiting on."""
ODDS_SECONDS = 5
PLUGIN_SECONDS = 1
PAGE_EVENTS = 200
PAGE_BYTES = 256 * 1024
PAGE_CARDS = 40
TABLES = 1000
"""Kept ones. Hosted tables are not counted."""
SHEETS = 200
SHEETS_BROUGHT = 5000
"""In a file, or in a scene that moves in. The first release had no limit."""
SHEET_BYTES = 16 * 1024
WEAPONS = 50
PLAYERS = 50
LIBRARY_ENTRIES = 500
FILE_LATEST_EVENTS = 300
"""How much of a scene's play its file holds without a gap."""
FILE_EVENTS = 500
"""With the older cards that are still open."""
CARDS_AT_ONCE = 200
