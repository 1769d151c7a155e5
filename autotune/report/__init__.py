"""Recipes explained: in a sentence, in the terminal and as a web page."""

from autotune.report.words import summary

__all__ = ["summary"]
