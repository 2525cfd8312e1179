"""The parts of the scripted player. It sees the public position and nothing else."""
