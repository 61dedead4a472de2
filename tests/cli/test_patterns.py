from sheetlife import figures


def test_the_list_has_every_figure_with_its_russian_name_and_behaviour(cli):
    lines = {line.split()[0]: line for line in cli("patterns").stdout.splitlines() if line}
    assert {figure.name for figure in figures()} <= lines.keys()
    assert "планер" in lines["glider"]
    assert "speed c/4" in lines["glider"]


def test_the_list_can_be_of_one_rule_and_in_russian(cli):
    listing = cli("patterns", "--rule", "hex", "--lang", "ru").stdout
    assert "скорость 2c/3" in listing
    assert "glider" not in listing


def test_a_figure_is_drawn_with_its_discoverer(cli):
    *caption, top, middle, bottom = cli("patterns", "планер").stdout.splitlines()
    assert "Richard Guy" in caption[0]
    assert [top, middle, bottom] == [" ·██ ·", " · ·██", "██████"]


def test_a_year_is_given_even_without_a_discoverer(cli):
    assert "(discoverer unknown, 1971)" in cli("patterns", "eater").stdout


def test_a_mistyped_name_gets_a_suggestion(cli):
    result = cli("patterns", "pulsr")
    assert result.exit_code == 2
    assert "did you mean 'pulsar'?" in result.stderr
