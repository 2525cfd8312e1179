"""The tables. A released migration never changes: add another, and the version rises with it.

Times are seconds since 1970, UTC. Columns marked JSON are written field by field by the modules beside this one.
"""

_FIRST = (
    # The variants that games began with, stored once each under a digest of the definition (JSON).
    "CREATE TABLE editions (digest TEXT PRIMARY KEY, family TEXT NOT NULL, definition TEXT NOT NULL)",
    """CREATE TABLE games (
        name TEXT PRIMARY KEY,
        edition TEXT NOT NULL REFERENCES editions,
        stage TEXT NOT NULL,
        listed INTEGER NOT NULL,
        archived INTEGER NOT NULL,
        due REAL,  -- when the game next needs the clock
        revision INTEGER NOT NULL,  -- rises with every change that the public could see
        record TEXT NOT NULL,  -- JSON: the host's settings, members, deadlines and votes
        state TEXT NOT NULL  -- JSON: the rules' own state
    )""",
    "CREATE INDEX games_archived ON games (name, revision) WHERE archived",
    "CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL",
    # Gives each member a number that is never used again, by which a reply token finds its game.
    "CREATE TABLE seats (id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL REFERENCES games)",
    """CREATE TABLE turns (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        phase TEXT NOT NULL,
        label TEXT NOT NULL,
        played REAL NOT NULL,
        discarded INTEGER NOT NULL DEFAULT 0,  -- by a rollback
        throws TEXT NOT NULL,  -- JSON
        before TEXT NOT NULL,  -- JSON: the state with its orders
        after TEXT NOT NULL  -- JSON
    )""",
    "CREATE INDEX turns_game ON turns (game, number)",
    # All that an observer saw.
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games,
        time REAL NOT NULL,
        kind TEXT NOT NULL,
        turn INTEGER REFERENCES turns,
        subject TEXT NOT NULL,
        text TEXT NOT NULL,
        scene TEXT  -- JSON
    )""",
    "CREATE INDEX events_game ON events (game, id)",
    "CREATE INDEX events_turn ON events (turn) WHERE turn IS NOT NULL",
    # Wrong passwords, for slowing down whoever guesses.
    "CREATE TABLE guesses (game TEXT NOT NULL, sender TEXT NOT NULL, time REAL NOT NULL)",
    "CREATE INDEX guesses_game ON guesses (game, time)",
    # One row for each mail taken. Mails hold passwords, so their text is not kept.
    """CREATE TABLE inbox (
        id INTEGER PRIMARY KEY,
        fingerprint TEXT NOT NULL,
        sender TEXT NOT NULL,
        arrived REAL NOT NULL,
        fate TEXT NOT NULL,
        detail TEXT NOT NULL DEFAULT ''
    )""",
    "CREATE INDEX inbox_fingerprint ON inbox (fingerprint)",
    "CREATE INDEX inbox_sender ON inbox (sender, arrived)",
    # How far each mailbox has been read.
    "CREATE TABLE mailboxes (name TEXT PRIMARY KEY, uidvalidity INTEGER NOT NULL, uid INTEGER NOT NULL, since REAL)",
    """CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        channel TEXT NOT NULL,  -- 'mail', or 'forum:' and a forum's name
        game TEXT,
        recipient TEXT NOT NULL,
        message_id TEXT NOT NULL,
        batch INTEGER,  -- marks the mails that open a phase: the id of a turn, or minus that for its rollback
        queued REAL NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        next_try REAL,  -- null once sent or given up
        sent REAL,
        error TEXT,
        progress TEXT,  -- JSON: how much of a post in several parts has gone
        letter TEXT  -- JSON; null once sent
    )""",
    "CREATE INDEX outbox_waiting ON outbox (channel, id) WHERE next_try IS NOT NULL",
    "CREATE INDEX outbox_message_id ON outbox (message_id)",
    "CREATE INDEX outbox_batch ON outbox (batch) WHERE batch IS NOT NULL",
)

_SECOND = (
    "ALTER TABLE events ADD COLUMN report TEXT",  # JSON: a turn's result as data
    # An outbox row keeps its letter for a week after it has left, and is then deleted.
    "ALTER TABLE outbox ADD COLUMN priority INTEGER NOT NULL DEFAULT 1",  # outbox.Priority
    "ALTER TABLE outbox ADD COLUMN tried REAL",  # when it last left, was refused or came back
    "ALTER TABLE outbox ADD COLUMN refusal TEXT",  # the step, code and status of `error`
    "ALTER TABLE outbox ADD COLUMN blame TEXT",  # why it waits: 'account' or 'recipient'
    "ALTER TABLE outbox ADD COLUMN deferred REAL",  # when its recipient first put it off
    "UPDATE outbox SET priority = (batch IS NULL), tried = iif(next_try IS NULL, coalesce(sent, queued), NULL)",
    "CREATE INDEX outbox_ready ON outbox (channel, next_try, priority, game, recipient, queued)"
    " WHERE next_try IS NOT NULL",
    "CREATE INDEX outbox_sent ON outbox (sent, channel) WHERE sent IS NOT NULL",
    "CREATE INDEX outbox_finished ON outbox (tried) WHERE next_try IS NULL",
    "CREATE INDEX outbox_refusal ON outbox (refusal) WHERE refusal IS NOT NULL",
    "ALTER TABLE inbox ADD COLUMN allowance TEXT NOT NULL DEFAULT ''",
    # One row each; see mail_reading.py and clock.py.
    "CREATE TABLE reading (worked REAL, failing_since REAL, cause TEXT NOT NULL, replay_until REAL)",
    "INSERT INTO reading (cause) VALUES ('')",
    "CREATE TABLE clock (latest REAL NOT NULL)",
    "INSERT INTO clock SELECT coalesce(max(queued), 0) FROM outbox",
    # What each sender's mails have cost in the last day, by the hour and by the seat that they proved (or 0).
    """CREATE TABLE spending (
        sender TEXT, seat INTEGER, hour INTEGER, seconds REAL NOT NULL, mails INTEGER NOT NULL, size INTEGER NOT NULL,
        PRIMARY KEY (hour, sender, seat)
    ) WITHOUT ROWID""",
    "CREATE INDEX spending_sender ON spending (sender)",
    # Addresses that a sender gave the judge before they had written to it.
    "CREATE TABLE introductions (sender TEXT, address TEXT, time REAL NOT NULL, PRIMARY KEY (sender, address))",
    "CREATE INDEX games_listed ON games (stage, name) WHERE listed AND stage != 'over'",
    "ALTER TABLE games ADD COLUMN archive_secret TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE games ADD COLUMN practice_of TEXT",  # the address that plays a practice game
    "CREATE INDEX games_practice ON games (practice_of) WHERE practice_of IS NOT NULL",
    """CREATE TABLE press (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, seat INTEGER NOT NULL,
        label TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL
    )""",
    """CREATE TABLE conversations (
        key TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games,
        roles TEXT NOT NULL, unnamed TEXT NOT NULL, grey INTEGER NOT NULL  -- JSON, but for grey
    ) WITHOUT ROWID""",
    "CREATE INDEX press_seat ON press (seat, id)",
    """CREATE TABLE receipts (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games,
        phase TEXT NOT NULL,
        arrived REAL NOT NULL,
        detail TEXT NOT NULL  -- JSON: the seat, and the orders filed and refused
    )""",
    "CREATE INDEX receipts_phase ON receipts (game, phase)",
    "ALTER TABLE games ADD COLUMN thinking INTEGER NOT NULL DEFAULT 0",  # it waits for a strong player
    "CREATE INDEX games_thinking ON games (name) WHERE thinking",
    "DROP INDEX games_archived",
    "CREATE INDEX games_archived ON games (name, revision, archive_secret) WHERE archived",
    # Every address that a game has had, of members, guests and standbys.
    "CREATE TABLE addresses (address TEXT, game TEXT REFERENCES games, PRIMARY KEY (address, game)) WITHOUT ROWID",
    """INSERT OR IGNORE INTO addresses SELECT address.value, games.name
        FROM games, json_each(CASE WHEN json_valid(record) THEN record END, '$.members') AS member,
            json_each(member.value, '$.addresses') AS address""",
    # Forums' private messages; see accounts.py and forum_reading.py. Their letters' channel is 'private:FORUM'.
    """CREATE TABLE accounts (
        address TEXT PRIMARY KEY, forum TEXT NOT NULL, user TEXT NOT NULL, name TEXT NOT NULL,
        conversation TEXT NOT NULL, wrote REAL NOT NULL, UNIQUE (forum, user)
    )""",
    """CREATE TABLE account_games (
        game TEXT REFERENCES games, address TEXT, forum TEXT NOT NULL, acts INTEGER NOT NULL,
        PRIMARY KEY (game, address)
    ) WITHOUT ROWID""",
    "CREATE INDEX account_games_address ON account_games (address)",
    "CREATE TABLE private_posts (forum TEXT, post TEXT, message_id TEXT NOT NULL, PRIMARY KEY (forum, post))",
    """CREATE TABLE forum_reading (
        forum TEXT PRIMARY KEY, read_until REAL NOT NULL, failing_since REAL, cause TEXT NOT NULL DEFAULT ''
    )""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (_FIRST, _SECOND)
VERSION = len(MIGRATIONS)
