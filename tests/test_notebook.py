"""Results as a notebook shows them."""

from xml.etree import ElementTree

from terminal import FORMATS

import crib


def tables(result):
    page = ElementTree.fromstring(result._repr_html_())
    return [
        [[cell.text for cell in row] for row in table.iter("tr")] for table in page.iter("table")
    ]


def test_advice_has_a_row_for_each_option_and_no_empty_columns():
    advice = crib.advise_discard("5H 5C 6D 7S JH QD", True)
    ((headings, *rows),) = tables(advice)
    assert headings == [
        "cards",
        "tied",
        "total",
        "mean",
        "margin",
        "hand",
        "crib",
        "pegging",
        "share",
    ]
    assert [row[3] for row in rows] == [f"{option.mean:.2f}" for option in advice.options]
    assert rows == sorted(rows, key=lambda row: -float(row[2]))
    ((headings, *rows),) = tables(crib.advise_play("4 5 6 K", dealer=False, explain=True))
    assert (headings[-4:], len(rows)) == (["mine", "theirs", "share", "reason"], 4)


def test_counts_and_matches():
    assert tables(crib.count("5H 5C 5S JD 5D"))[0][-1] == ["total", None, "29"]
    assert tables(crib.count("2H 4C 6S 8D QD")) == [[["kind", "points"], ["total", "0"]]]
    result = crib.match("easy", "medium", games=10, seed=1)
    assert tables(result)[0][1][:2] == ["easy", str(result.first.wins)]
    ratings, matches = tables(crib.round_robin(["random", "medium", "easy"], 100, seed=1))
    assert ([row[0] for row in ratings[1:]], len(matches)) == (["medium", "easy", "random"], 4)


def test_a_reviews_names_stay_text():
    name = "<b>{0} & co"
    review = crib.review(
        (FORMATS / "table-1.txt").read_text("utf-8").replace("Next door", name), effort="quick"
    )
    assert name in ElementTree.fromstring(review._repr_html_()).find("table/caption").text
    assert len(tables(review)[1]) == 1 + len(review.mistakes)


def test_other_results_keep_their_plain_form():
    assert crib.Game(1).view(0)._repr_html_() is None
