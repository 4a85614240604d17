"""Files, compression, lines, and JSON and XML documents."""
