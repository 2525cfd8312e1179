"""The SQLite database: its schema, and the queries on each table."""
