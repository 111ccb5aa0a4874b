"""Check JSON values against snapshots/shapes.json, whose notation README.md describes."""

from .support import load_snapshot

SHAPES = load_snapshot("shapes")
JSON_TYPES = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


def assert_shape(value, shape, path="$"):
    """Assert that `value` has every field of `shape`, with its type. Return the named shapes that occur in it."""
    if shape.endswith("|null"):
        return set() if value is None else assert_shape(value, shape.removesuffix("|null"), path)
    if shape in JSON_TYPES:
        assert type(value) in JSON_TYPES[shape], f"{path}: expected {shape}, got {value!r}"
        return set()
    definition = SHAPES.get(shape)
    assert_shape(value, "array" if shape[0] == "[" or isinstance(definition, list) else "object", path)
    if shape[0] in "[{":
        children = dict.fromkeys(range(len(value)) if shape[0] == "[" else value, shape[1:-1])
    elif isinstance(definition, list):
        assert len(value) == len(definition), f"{path}: expected {definition}, got {value!r}"
        children = dict(enumerate(definition))
    else:
        missing = [field for field in definition if not field.endswith("?") and field not in value]
        assert not missing, f"{path}: {shape} lacks the fields {missing}"
        children = {field.rstrip("?"): child for field, child in definition.items() if field.rstrip("?") in value}
    nested = (assert_shape(value[key], child, f"{path}.{key}") for key, child in children.items())
    return ({shape} if definition else set()).union(*nested)
