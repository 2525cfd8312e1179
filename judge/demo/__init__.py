"""The demo: an embedded post office, and scripted players who write to the judge through it."""
