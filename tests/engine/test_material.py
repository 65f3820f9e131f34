import pytest

from dragonraid.engine import Material
from dragonraid.engine.errors import SetupError
from dragonraid.engine.material import read_deck_list

NAMES = ["Ash Drake", "Nuuu!", "7 Winds", "Xorn"]


@pytest.mark.parametrize(
    "text",
    [
        "3 Ash Drake\n1 Nuuu!\n2 7 Winds\n2 Xorn",
        "# mine\r\n\r\n3x ash  drake // best\r\nnuuu\r\n7 Winds x2\r\n2 xorn\r\n",
        '- 2 × Ash-Drake\n"Ash Drake",1\n1\tNUUU!\n7 Winds\n7 winds\n2xXorn',
    ],
)
def test_a_deck_list_reads_as_people_type_one(text):
    assert read_deck_list("mine", text, NAMES) == {
        "Ash Drake": 3,
        "Nuuu!": 1,
        "7 Winds": 2,
        "Xorn": 2,
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n3 Ash Drak", "Line 2.*did you mean Ash Drake"),
        ("My deck", "start it with #"),
        ("999 Xorn", "more than 120"),
    ],
)
def test_a_bad_line_is_named(text, words):
    with pytest.raises(SetupError, match=words):
        read_deck_list("mine", text, NAMES)


@pytest.mark.parametrize("text", ["[" * 50_000, '["", {"a": 1}]', "x" * 60_001], ids=range(3))
def test_other_material_is_refused(text):
    with pytest.raises(SetupError):
        Material.parse(text)
