"""The warehouse file: locks, connections, scans, and the catalogue of its marts."""
