"""Detection, strikes of every kind, special forces, and the damage that they do."""
