"""A simulated computing centre, written in the schedulers' own formats."""
