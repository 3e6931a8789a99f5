"""How far a tree can be trusted on rows that it has not seen, and the settings that do best."""
