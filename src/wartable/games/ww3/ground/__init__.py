"""The table: its terrain, how that is laid out, and what it does to movement and sight."""
