import pytest

from autotune import AutotuneError
from autotune.recipe import document, load, reading
from autotune.recipe.reading import from_text
from tests.recipe.samples import make_recipe


def test_ten_thousand_sites_are_well_within_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_VALUES", document.MAX_VALUES // 5)
    monkeypatch.setattr(reading, "MAX_BYTES", reading.MAX_BYTES // 5)
    recipe = make_recipe([f"encoder.blocks.{index}.norm" for index in range(10_000)])
    recipe.save(tmp_path / "r.yaml")
    assert load(tmp_path / "r.yaml") == recipe


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "r.yaml").open("wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(AutotuneError, match="limit of 128 MiB"):
        load(tmp_path / "r.yaml")


@pytest.mark.parametrize("opening", ["[", "{a: ", "- "])
def test_deep_nesting_is_refused(opening):
    with pytest.raises(AutotuneError, match="limit of 20 levels"):
        from_text(opening * 100_000, "r.yaml")


def test_aliases_count_as_what_they_stand_for():
    lines = ["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(15))]
    with pytest.raises(AutotuneError, match="with aliases written out"):
        from_text("\n".join(lines), "r.yaml")


def test_too_many_aliases_are_refused():
    with pytest.raises(AutotuneError, match="100,000 aliases"):
        from_text("- &a x\n" + "- *a\n" * (document.MAX_ALIASES + 1), "r.yaml")


def test_an_alias_inside_itself_is_refused():
    with pytest.raises(AutotuneError, match="no complete &a"):
        from_text("sites: &a [*a]", "r.yaml")


@pytest.mark.parametrize(("item", "times"), [("0,", 1001), ("a: b,", 600), ("[],", 1001), ("0,", 5000)])
def test_too_many_values_are_refused_before_any_is_built(item, times, monkeypatch):
    monkeypatch.setattr(document, "MAX_VALUES", 1000)
    monkeypatch.delattr(document.Document, "_root")
    with pytest.raises(AutotuneError, match=r"limit of 1,000 values$"):
        from_text(f"[{item * times}]", "r.yaml")


def test_values_behind_aliases_are_counted_before_anything_is_built(monkeypatch):
    monkeypatch.setattr(document, "MAX_VALUES", 1000)
    monkeypatch.setattr(document.Document, "_root", lambda self: pytest.fail("it was built"))
    with pytest.raises(document.DocumentError, match="1,000 values, with aliases written out"):
        document.Document(f"a: &a [{'0,' * 400}]\nb: [*a, *a]\n")


EMPTY_ITEMS, EMPTY_ENTRIES = "{}," * 5000, "".join(f"a{n}: {{}}," for n in range(5000))


@pytest.mark.parametrize(
    "faulty",
    [
        "trace: {networks: [ITEMS]}",
        "trace: {layers: {ENTRIES}}",
        "sites: {ENTRIES}",
        "evidence: {notes: [ITEMS]}",
        "evidence: {alternatives: {a: {ENTRIES}}}",
        "environment: {ENTRIES}",
    ],
)
def test_the_faults_of_a_file_are_not_all_collected(faulty, monkeypatch):
    """Each takes about a kilobyte, and a file within the limits could have fifty million."""
    faulty = faulty.replace("ITEMS", EMPTY_ITEMS).replace("ENTRIES", EMPTY_ENTRIES)
    counts, faults = [], reading.faults
    monkeypatch.setattr(reading, "faults", lambda error: counts.append(error.error_count()) or faults(error))
    with pytest.raises(AutotuneError, match=r"^r\.yaml"):
        from_text(f"format: 3\n{faulty}\nend: true\n", "r.yaml")
    assert 0 < counts[0] < 2500


def test_a_file_that_exhausts_the_memory_is_named(monkeypatch):
    def exhausted(self):
        raise MemoryError

    monkeypatch.setattr(document.Document, "_root", exhausted)
    with pytest.raises(AutotuneError, match=r"r\.yaml: it holds more values than there is memory for"):
        from_text("format: 3", "r.yaml")
