import pytest

from purlieu.rasa_runtime.cli import UnsupportedCommandError, run_rasa


@pytest.mark.parametrize(
    ("arguments", "replacement"),
    [
        (["run", "--enable-api"], "purlieu serve"),
        (["run", "actions"], "purlieu serve"),
        (["shell"], "purlieu chat"),
        (["interactive"], "purlieu chat"),
        (["init"], "purlieu rasa train"),
        (["export"], "purlieu export"),
    ],
)
def test_run_rasa_refuses_unsupported_command_and_names_replacement(arguments, replacement, london_workspace):
    with pytest.raises(UnsupportedCommandError, match=replacement):
        run_rasa(arguments, london_workspace)
