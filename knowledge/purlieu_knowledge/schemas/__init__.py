"""The schemas of a city's YAML files. Field names and aliases are the YAML keys, so renaming one changes a format."""
