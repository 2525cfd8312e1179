"""All that only `judge adjudicate` uses."""
