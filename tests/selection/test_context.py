import quoth
from quoth.selection.context import announced
from quoth.text.table import Table


def promised_by(line, text):
    table = Table(quoth.read(text))
    return [table.texts[row] for row in announced(table, table.texts.index(line))]


def test_an_item_promises_its_own_list_only_up_to_the_next_promise():
    text = "Buy these:\n\n- For the dough:\n- flour\n- salt\n- For the top:\n- cheese\n"
    assert promised_by("For the dough:", text) == ["flour", "salt"]
    assert promised_by("For the top:", text) == ["cheese"]
    assert len(promised_by("Buy these:", text)) == 5


def test_the_following_promises_a_list_in_any_letter_case():
    for line in ("Unplug the following.", "UNPLUG THE FOLLOWING."):
        assert promised_by(line, f"{line}\n\n- the pump\n- the lamp\n") == ["the pump", "the lamp"]
