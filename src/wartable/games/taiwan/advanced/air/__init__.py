"""Air units: their bases, air superiority, air combat, air defence and support."""
