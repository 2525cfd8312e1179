"""The computer players, simple and strong. They see the public position and nothing else."""
