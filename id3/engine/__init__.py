"""Table → Tree. Start with entropy.py for the formulas, then growth.py for the algorithm."""
