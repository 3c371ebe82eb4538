"""The embedded stores. SQLite is the one commit point; Tantivy and LanceDB derive from it."""
