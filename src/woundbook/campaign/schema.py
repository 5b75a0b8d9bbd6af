"""The tables of a campaign file, and the statements that upgrade each older format."""

_ADDED_IN_FORMAT_2 = (
    """CREATE TABLE timeline (
        entry INTEGER PRIMARY KEY, logged INTEGER NOT NULL, number INTEGER NOT NULL,
        parties INTEGER NOT NULL, undone INTEGER NOT NULL
    )""",
    "CREATE INDEX timeline_undone ON timeline (entry) WHERE undone",
    """CREATE TABLE parties (
        id INTEGER PRIMARY KEY, whom TEXT NOT NULL, actors TEXT NOT NULL,
        first_target INTEGER NOT NULL, logged INTEGER NOT NULL, UNIQUE (whom, actors)
    )""",
    "CREATE INDEX parties_by_target ON parties (first_target)",
    "CREATE TABLE hidden (who INTEGER PRIMARY KEY)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)

FROM_FORMAT_2 = (
    "CREATE TABLE revoked (fingerprint TEXT PRIMARY KEY, successor TEXT NOT NULL) WITHOUT ROWID",
)

# The journal mode stays at its default: people copy "the one file", and under WAL that loses rows.
TABLES = (
    "CREATE TABLE campaign (ruleset TEXT NOT NULL, state_version INTEGER NOT NULL)",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, at TEXT NOT NULL, seat TEXT NOT NULL,
        kind TEXT NOT NULL, target INTEGER, body TEXT
    )""",
    """CREATE TABLE changes (
        who INTEGER, part TEXT, entry INTEGER, version INTEGER NOT NULL, value TEXT,
        PRIMARY KEY (who, part, entry)
    ) WITHOUT ROWID""",
    "CREATE INDEX changes_by_entry ON changes (entry)",
    "CREATE TABLE latest (who INTEGER, part TEXT, entry INTEGER, PRIMARY KEY (who, part))"
    " WITHOUT ROWID",
    "CREATE TABLE waiting (key TEXT PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE seats (seat TEXT PRIMARY KEY, token TEXT NOT NULL)",
    "CREATE TABLE replies (id INTEGER PRIMARY KEY, seat TEXT, key TEXT, reply TEXT,"
    " UNIQUE (seat, key))",
    *_ADDED_IN_FORMAT_2,
    *FROM_FORMAT_2,
)

FROM_FORMAT_1 = (
    *_ADDED_IN_FORMAT_2,
    """CREATE TEMP TABLE old AS SELECT entry, history.kind = 'action' AS logged, undone, whom,
        (SELECT coalesce(group_concat(value, ''), '') FROM json_each(body, '$.by')) AS actors
        FROM history JOIN entries ON id = entry""",
    """INSERT INTO parties SELECT NULL, whom, actors, CAST(substr(whom, 2) AS INTEGER),
        sum(logged AND NOT undone) FROM old GROUP BY whom, actors""",
    """INSERT INTO timeline SELECT entry, old.logged, sum(old.logged) OVER (ORDER BY entry), id,
        undone FROM old JOIN parties USING (whom, actors)""",
    """INSERT INTO hidden SELECT who FROM (
        SELECT who, value, max(entry) FROM changes
        WHERE who > 0 AND part = 'sheet' AND value NOT NULL GROUP BY who
    ) WHERE json_extract(value, '$.hidden')""",
    "DROP TABLE old",
    # So a program that still has it open as format 1 fails to write, instead of corrupting it.
    "DROP TABLE history",
)
