"""The syntax of Prolog terms: a Lark grammar and its operator table."""

from pathlib import Path

FOLDER = Path(__file__).parent
