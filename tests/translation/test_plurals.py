import pytest

from cavort.translation.plurals import everyday_forms, plural_form


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("en", "one: 1 -1; other: 0 2 21 1.0 1.5 1,001 inf 1e+30"),
        ("fr", "one: 0 1 1.5; many: 1000000 2,000,000; other: 2 100"),
        ("pt-BR", "one: 0 1; other: 2"),
        ("pt_PT", "one: 1; other: 0 2"),
        ("ja", "other: 0 1 2"),
        ("ru", "one: 1 21 101 001; few: 2 4 22 1002; many: 0 5 11 12 14 111 112; other: 1.5 2.0"),
        ("pl", "one: 1; few: 2 22 104; many: 0 5 12 21 101; other: 0.5"),
        ("cs", "one: 1; few: 2 4; many: 1.5; other: 0 5 22"),
        ("sr-Latn", "one: 1 21 0.1; few: 3 1.2; other: 5 11 13"),
        ("ar", "zero: 0; one: 1; two: 2; few: 3 10 103; many: 11 99 111; other: 100 101 102 0.5"),
        ("he", "one: 1 0.5; two: 2; other: 0 3 20"),
        ("lt", "one: 1 21; few: 2 9 22; many: 0.5; other: 0 10 11 19"),
        ("lv", "zero: 0 10 11 19 30; one: 1 21 0.1; other: 2 22"),
        ("ro", "one: 1; few: 0 2 19 101 1.5; other: 20 100"),
        ("sl", "one: 1 101; two: 2 102; few: 3 4 0.5; other: 0 5 21"),
        ("cy", "zero: 0; one: 1; two: 2; few: 3; many: 6; other: 4 7"),
        ("tlh", "one: 1; other: 0 2"),
    ],
)
def test_a_count_takes_the_form_of_its_language(language, counts):
    groups = (each.split(": ") for each in counts.split("; "))
    expected = {count: form for form, examples in groups for count in examples.split()}
    assert {count: plural_form(language, count) for count in expected} == expected


def test_forms_for_fractions_and_millions_are_not_everyday():
    assert [set(everyday_forms(each)) for each in ("ru", "fr")] == [{"one", "few", "many"}, {"one", "other"}]
