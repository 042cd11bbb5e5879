"""The database's layout. Version N is the first N migrations, and none is ever edited once released."""

APPLICATION_ID = 0x50695477  # "PiTw"

MIGRATIONS = (
    """
    CREATE TABLE campaigns (id INTEGER PRIMARY KEY AUTOINCREMENT);
    CREATE TABLE events (
        campaign INTEGER NOT NULL, id INTEGER NOT NULL, session INTEGER NOT NULL, roll INTEGER,
        hidden INTEGER NOT NULL, is_undo INTEGER NOT NULL, undone INTEGER NOT NULL DEFAULT 0,
        data TEXT NOT NULL, UNIQUE (campaign, id)
    );
    CREATE INDEX events_by_roll ON events (campaign, roll, id) WHERE roll IS NOT NULL;
    CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE
    );
    -- A phone with no seat is the GM's.
    CREATE TABLE phones (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE,
        seat INTEGER REFERENCES seats ON DELETE CASCADE
    );
    CREATE TABLE seat_requests (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE,
        seat INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE
    );
    CREATE TABLE replies (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, data TEXT NOT NULL);
    CREATE TABLE kept (name TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID;
    """,
)
VERSION = len(MIGRATIONS)

SNAPSHOT = """
    CREATE TABLE IF NOT EXISTS snapshots (
        campaign INTEGER PRIMARY KEY, event INTEGER NOT NULL, last_ids TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS records (
        campaign INTEGER NOT NULL, kind TEXT NOT NULL, id INTEGER NOT NULL, data TEXT NOT NULL,
        PRIMARY KEY (campaign, kind, id)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS rolls (
        campaign INTEGER NOT NULL, id INTEGER NOT NULL, character INTEGER, hidden INTEGER NOT NULL,
        undone INTEGER NOT NULL, pictures TEXT NOT NULL, seen TEXT NOT NULL, data TEXT NOT NULL,
        UNIQUE (campaign, id)
    );
    CREATE INDEX IF NOT EXISTS rolls_by_character ON rolls (campaign, character, id)
        WHERE character IS NOT NULL;
"""
"""What the events add up to, written in the same transaction as each. It is rebuilt from them if lost."""
