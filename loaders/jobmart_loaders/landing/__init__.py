"""One file, one transaction: resume, store, reread rejects, unload."""
