import re
from copy import deepcopy
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

import woundbook
from tests.helpers import do
from tests.odds.scenes import AMY, KIT, ORK, attack, either, fight, scenario
from woundbook.odds import sweeps
from woundbook.odds.budget import Budget
from woundbook.odds.charts import draw, fonts
from woundbook.odds.wording import healing_in_brief


def skirmish(damage=6, armour=2, table=True):
    step = either({"weight": 2, **attack("Kit", pool=3, damage=damage)}, {})
    return fight({"Kit": KIT | {"armour": armour}}, step, options={"critical_table": table})


HURT = [do("set", "Amy", level=3)]
WARD = scenario("foresight", {"Amy": AMY}, HURT, recovery="Amy", care={"Penalty": 3})


def test_each_cell_is_the_forecast_with_those_values():
    made = skirmish()
    before = deepcopy(made)
    vary = {"damage": [5, 8], "kit.Armour": range(2), "critical-table": [True, False]}
    rows = woundbook.sweep(made, vary).rows
    assert (len(rows), made) == (8, before)
    for row in rows:
        kit = woundbook.forecast(skirmish(*(row[name] for name in vary))).characters["Kit"]
        assert row["Kit.down"] == pytest.approx(kit.rounds[-1].down)
        assert row["Kit.mean_rounds_to_down"] == pytest.approx(kit.mean_rounds_to_down)


def test_a_sweep_over_a_named_weapon_keeps_its_traits():
    def made(damage):
        gunner = KIT | {"weapons": {"gun": f"{damage} +1ED / Rending (2), Agonising, pool 3"}}
        shot = do("attack", "Kit", by="Lev", weapon="gun")
        options = {"critical_table": False}
        return fight({"Kit": KIT, "Lev": gunner}, shot, options=options)

    for row in woundbook.sweep(made(9), {"damage": [4, 6]}).rows:
        kit = woundbook.forecast(made(row["damage"])).characters["Kit"]
        assert 0 < row["Kit.down"] == pytest.approx(kit.rounds[-1].down)


def test_a_grid_runs_the_first_across_and_the_second_down():
    sweep = woundbook.sweep(skirmish(), {"damage": [5, 6, 7], "Kit.armour": [1, 2]})
    across, down, (light, heavy) = sweep.grid("Kit.down")
    assert (across, down) == ("damage", "Kit.armour")
    assert light == sorted(light)
    assert heavy[1:] == pytest.approx(light[:-1])


def test_care_can_be_varied():
    reply, rows = woundbook.forecast(WARD), woundbook.sweep(WARD, {"penalty": [0, 3]}).rows
    assert [row["healed"] for row in rows] == [
        reply.recovery.healed,
        reply.recovery_with_care.healed,
    ]


def test_cells_past_the_budget_are_null_with_a_reason(monkeypatch):
    monkeypatch.setattr(sweeps, "Budget", lambda: Budget(200_000))
    sweep = woundbook.sweep(WARD, {"penalty": range(500)})
    assert sweep.rows[0]["healed"] > 0
    assert sweep.rows[-1]["healed"] is None
    assert "budget" in sweep.not_calculated["penalty=499"]


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ({}, "from 1 to 10,000 combinations"),
        ({"damage": range(10**9)}, "from 1 to 10,000 combinations"),
        ({"damage": 7}, "with a list of values"),
        ({"damge": [7]}, "did you mean damage"),
        ({"armour": [1]}, "for a sheet, write NAME.FIELD"),
        ({"Kat.armour": [1]}, "did you mean Kit"),
        ({"Kit.armur": [1]}, "did you mean armour"),
        ({"damage": [-1]}, "with damage=-1: forecast: repeat: action 1"),
    ],
)
def test_a_bad_sweep_says_what_is_wrong(vary, words):
    with pytest.raises(woundbook.InvalidInput, match=re.escape(words)):
        woundbook.sweep(skirmish(), vary)


def words_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_the_rounds_have_a_panel_for_each_who_may_be_hurt():
    made = fight({"$Kit$": KIT, "Lev": KIT}, do("hit", "$Kit$", mortal=2))
    words = words_in(draw(woundbook.forecast(made), "svg"))
    assert "$Kit$: 100% down after round 3" in words
    assert not any("Lev" in each for each in words)


def test_a_long_name_never_pushes_the_figure_off_a_title():
    name = "Inquisitor Maximiliana Throckmorton the Unforgiving 2"
    reply = woundbook.forecast(fight({name: KIT}, do("hit", name, mortal=2)))
    words = words_in(draw(reply, "svg", narrow=True))
    assert "100% down after round 3" in words
    assert any(each.startswith("Inquisitor") and each.endswith("…ng 2") for each in words)


def test_the_days_of_a_recovery_say_whom_they_are_for():
    days = [name for name in healing_in_brief(woundbook.forecast(WARD).recovery) if "ays" in name]
    assert len(days) == 3
    assert all("those who heal" in name for name in days)


def test_the_healing_chart_has_a_curve_with_care_and_one_without():
    words = words_in(draw(woundbook.forecast(WARD), "svg"))
    assert {"Untended: 71.0% heal in the end", "With care: 90.2% heal in the end"} <= set(words)
    assert f"{WARD['forecast']['recovery']}: chance of being healed" in words


def test_a_heat_map_shows_the_figure_asked_for_and_a_dash_for_none():
    sweep = woundbook.sweep(fight({"Kit": KIT}, do("hit", "Kit", mortal=1)), {"mortal": [0, 1]})
    words = words_in(draw(sweep, "svg", "Kit.mean_rounds_to_down"))
    assert {"Kit: mean rounds to go down", "-", "5"} <= set(words)
    assert draw(sweep, "png").startswith(b"\x89PNG")
    with pytest.raises(woundbook.InvalidInput, match=r"did you mean Kit\.down"):
        draw(sweep, "png", "Kit.dwn")


def test_what_cannot_be_drawn_says_so():
    advice = scenario("wrath-and-glory", {"Kit": KIT}, advice=do("hit", "Kit", damage=8))
    with pytest.raises(woundbook.InvalidInput, match="no rounds and no recovery"):
        draw(woundbook.forecast(advice), "png")
    cube = woundbook.sweep(skirmish(), {"damage": [5], "ap": [0], "pool": [2]})
    with pytest.raises(woundbook.InvalidInput, match="one or two things"):
        draw(cube, "png")


@pytest.mark.parametrize("field", ["armour", "toughness"])
def test_sweeping_what_a_printed_resilience_overrides_says_why(field):
    made = fight({"Ork": ORK}, do("hit", "Ork", damage=9, ed=1))
    sweep = woundbook.sweep(made, {f"Ork.{field}": [1, 5]})
    assert sweep.assumptions[0].startswith(f"Ork: {field.capitalize()} does not change Resilience")
    assert "does not change Resilience" in " ".join(words_in(draw(sweep, "svg")))


@pytest.mark.parametrize("order", [1, -1])
def test_sweeping_any_field_that_changes_nothing_says_so(order):
    vary = [("Kit.medicae", [1, 2, 3]), ("damage", [5, 6])][::order]
    said = [line for line in woundbook.sweep(skirmish(), dict(vary)).inputs if "no figure" in line]
    assert [line.split()[0] for line in said] == ["Kit.medicae"]


def font_with_a_triangle_for(letter, path):
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    pen.lineTo((450, 800))
    pen.lineTo((900, 0))
    pen.closePath()
    font.setupGlyphOrder([".notdef", "triangle"])
    font.setupCharacterMap({ord(letter): "triangle"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()})
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "triangle"], (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def test_a_png_has_a_chinese_name_in_a_font_for_it_or_says_that_none_is(tmp_path, monkeypatch):
    reply, installed = woundbook.forecast(fight({"李": KIT}, do("hit", "李", damage=6))), []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    with pytest.raises(woundbook.InvalidInput, match=r"no installed font has .*李.*\.svg"):
        draw(reply, "png")
    assert "李" in draw(reply, "svg").decode()
    installed.append(font_with_a_triangle_for("李", tmp_path / "triangles.ttf"))
    drawn = draw(reply, "png")
    monkeypatch.setattr("woundbook.odds.charts.families_for", lambda _: fonts.families_for(""))
    assert drawn != draw(reply, "png")
