"""The ledger, the schema, the format version and its migrations."""
