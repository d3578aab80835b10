import re
import shlex

NASTY = "x\n# Big | <script> [a](http://b) *c* `d`"


def test_it_tells_each_ruling_and_where_the_game_stands(nap):
    nap("new jena-1806")
    nap("corps move davout --to auerstedt --cards 3 --note 'to the guns'")
    nap("set turn 6")
    text = nap("log --markdown")
    assert text.startswith("# After-action report: Jena, October 1806\n")
    for part in (
        "### \\#1 France moves Davout from Naumburg",
        "| = 3 | Movement points |",
        "note: to the guns",
        "*Changed:* It is now turn 6 (was 5).",
        "- Stand-in: corps.move.costs",
        "| davout | france | auerstedt | 7 | 1 | 1 | spent |",
    ):
        assert part in text
    assert "Movement points" not in nap("log --markdown --last 1")


def test_an_undone_ruling_is_marked_and_not_told(nap):
    nap("new jena-1806")
    nap("corps move davout --to auerstedt --cards 3")
    nap("undo")
    text = nap("log --markdown")
    assert "*\\#1 was taken back:*" in text
    assert "Movement points" not in text


def test_players_text_stays_text(nap):
    nap("new jena-1806")
    for path in "title", "corps.davout.name", "areas.auerstedt.name":
        nap(["set", path, NASTY])
    nap(f"corps move davout --to auerstedt --cards 3 --note {shlex.quote(NASTY)}")
    text = nap("log --markdown")
    assert text.count("Big \\|") == text.count("Big") > 5
    assert not re.search(r"^# Big|(?<!\\)(<script|\[a|\*c|`)", text, re.MULTILINE)


def test_an_empty_journal_and_a_clash_of_flags(nap):
    nap("new jena-1806")
    assert "Nothing has been journalled yet." in nap("log --markdown")
    assert "--markdown" in nap.fails("log --markdown --json", 2)
