"""Advice on a throw or a lay, and the odds before a deal."""
