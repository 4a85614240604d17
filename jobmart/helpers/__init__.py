"""The helpers behind `Warehouse`. Each filters and aggregates marts, which define the measures."""
