"""The winter of Invasions. Letters and numbers in comments cite the rulings in docs/invasions.md."""
