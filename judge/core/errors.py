class JudgeError(Exception):
    """A mistake that a person can put right. Its message is shown to them as it stands, with no traceback."""
