"""All that is Python about each scheduler, a folder for each."""
