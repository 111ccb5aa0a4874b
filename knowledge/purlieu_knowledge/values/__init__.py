"""Immutable value types shared by every layer. They do no I/O.

Each `to_dict` spells out its JSON keys, because those are a public format and the field names are not.
"""
