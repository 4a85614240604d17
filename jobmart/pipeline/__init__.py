"""What changes the warehouse: load, build, check, close a month, back up."""
