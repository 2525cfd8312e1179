"""All that the judge says about the winter of Invasions."""
