"""The rules that every version of the game shares, a file to a chapter. Ids that begin with S are series rules."""
