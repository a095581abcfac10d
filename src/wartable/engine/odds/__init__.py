"""The odds of one combat at a real table: a game describes it as a form, and works out what is filled in."""
