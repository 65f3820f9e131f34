import pytest

from dragonraid.engine.registry import find_game
from dragonraid.tournament import EventError
from dragonraid.tournament.minutes import Entered
from dragonraid.tournament.roster import as_text, read_roster

KEY = "ab" * 32
CLEAN = f'name,seed,bot,key\n"Smith, Jo",2,,{KEY}\nZoë,,,\nEmber,1,basic,\n'
ENTRANTS = [
    Entered("Smith, Jo", 2, key=bytes.fromhex(KEY)),
    Entered("Zoë"),
    Entered("Ember", 1, "basic"),
]


def read(text):
    return read_roster(text, find_game("dragon-raid"))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"sep=;\r\nFriday cup;;;\r\n;;;\r\nNAME;Seed;BOT;Key\r\n"
        f"Smith, Jo;2,0;;{KEY.upper()}\r\n\r\nZoë\r\nEmber;1;Basic;\r\n",
        f"Bot\t Player \tnotes\tkey\tseed\n"
        f"-\tSmith,  Jo\tpaid\t{KEY}\t2\nno\tZoë\n BASIC \tEmber\t\t\t1.0",
    ],
    ids=["clean", "a German spreadsheet", "pasted"],
)
def test_a_roster_reads_however_it_was_saved(text):
    assert read(text) == ENTRANTS


@pytest.mark.parametrize("header", ["", "Name\n", "# Friday\n", "Friday\n\nNames\n", "Full name\n"])
def test_a_plain_list_of_names(header):
    assert [each.name for each in read(f'{header}Ann\n\n "Smith, Jo"\r\nO\'Neil\n')] == [
        "Ann",
        "Smith, Jo",
        "O'Neil",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name\nAnn\nBob\nANN", "Row 4.*same name as row 2"),
        ("name,seed\nAnn,1\nBob,1", "Row 3.*same seed"),
        ("name,seed\nAnn,first", "Row 2.*'first'"),
        ("name,bot\nAnn,os:system", "Row 2.*bot level"),
        ("name,key\nAnn,abc", "Row 2.*64 digits"),
        ("name,seed\n,3", "Row 2.*1 to 32"),
        ("name,seed\nSmith, Jo,3", "Row 2.*more cells"),
        ("Ann,1\nBob,2", "Row 1.*no header"),
        ("name,seed\n\n", "no names"),
        ("Ann\nBob\nPlayer\nCy", "Row 3.*header or a name"),
        ('name,seed\n"Ann,1\nBob,2', "Row 2.*not closed"),
        ("Ann, basic\nBob, basic", "Row 1.*no header"),
        ("Friday cup\n\nAnn\nBob\nCy", "Row 1.*title"),
        ("name,seed\nAnn,1\nTotal,", "Row 3.*total"),
        ("\n".join(f"P{n}" for n in range(257)), "more than 256"),
    ],
    ids=range(15),
)
def test_a_bad_row_is_named(text, words):
    with pytest.raises(EventError, match=words):
        read(text)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "007", "TRUE", "May 5", "'Tis"])
def test_a_name_stays_text_in_a_spreadsheet_and_reads_back(name):
    assert as_text(name) == f"'{name}"
    assert read(f"name\n{as_text(name)}\n")[0].name == name
