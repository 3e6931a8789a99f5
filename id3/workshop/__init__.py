"""For teaching: steps, a game against ID3, worksheets, guided lessons and lesson files."""
