"""Finds entries, runs both judges on them, and returns plain records. Private to slt-symbolic.

This module imports nothing, so that the command line can read ``records``, ``errors`` and
``settings`` without SymPy.
"""
