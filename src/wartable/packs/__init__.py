"""Reading and checking components: maps, counters, charts and scenarios."""
