"""Whole commands, timed beside the floor and the peers in one run. docs/performance.md has the method."""
