from argparse import ArgumentParser, Namespace

from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.core.words import count
from judge.operator.doctor import Grade, examine


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--send", action="store_true", help="also mail the judge itself, and wait for that to arrive")


def run(arguments: Namespace) -> None:
    faults = []
    for grade, topic, text in examine(load_config(arguments.config), send=arguments.send):
        print(f"{grade:<6} {topic}: {text}", flush=True)
        if grade is Grade.FAULT:
            faults.append(f"\n  {topic}: {text}")
    if faults:
        raise JudgeError(f"{count(len(faults), 'fault')} to fix:{''.join(faults)}")
    print("The judge is ready.")
