"""Who holds which seat, and how they prove it."""
