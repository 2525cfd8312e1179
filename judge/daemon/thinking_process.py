"""The process in which strong players think. It reads one question, writes the answer, and ends."""

import json
import os
import sys

from judge.core.thinking import Question, answer
from judge.games import catalogue

if __name__ == "__main__":
    os.nice(5)  # mail goes first
    question = Question(*json.load(sys.stdin))
    json.dump(answer(catalogue().restore(question.family, question.definition), question), sys.stdout)
