"""New raw rows come out in the fitted columns, or are refused by name."""

import pickle

import pandas as pd
import pytest

import regresslib as rl

from .samples import A, B, Y, beside, lines

TRAIN = (
    "id;Town;rent;mass;rate;y\n1;Bonn;1.200,50 €;70 kg;5%;1\n2;Köln;980,00 €;82 kg;7%;4\n"
    "3;Ulm;1.500,00 €;65 kg;2%;2\n4;Bonn;750,25 €;90 kg;4%;8\n5;Köln;640,00 €;77 kg;6%;3\n"
    "6;Ulm;880,00 €;59 kg;3%;9\n"
)
ROW = {"Town": "Ulm", "rent": 1250, "mass": 71, "rate": 3}


@pytest.fixture
def data(read):
    return read(TRAIN)


@pytest.mark.parametrize(
    "new",
    [
        "rate;MASS;town;rent\n3%;71 kg;ULM;1.250 €\n",
        "New flats\n\nid;Town;rent;mass;rate;y;remark\n9; ulm ;1.250;71;3;;Total\n",
        "Town,rent,mass,rate\nUlm,1250.0,71kg,3 %\n",
        "Town\trent\tmass\trate\nUlm\t1.25k €\t71\t3\n",
        ROW,
        pd.Series(ROW),
        {"Town": ["ulm"], "rent": ["1.250 EUR"], "mass": [71.0], "rate": ["3%"]},
    ],
)
def test_one_row_however_it_is_written(data, save, new):
    found = data.encode(save(new) if isinstance(new, str) else new)
    assert tuple(found.columns) == data.features
    assert found.to_numpy().tolist() == [[0, 1, 1250, 71, 3]]


def test_a_workbook_and_its_sheet(data, book):
    path = book(old=[["a", "b"], [1, 2], [3, 4], [5, 6]], new=[list(ROW), list(ROW.values())])
    assert data.encode(path).equals(data.encode(ROW))
    with pytest.raises(ValueError, match="lack the column"):
        data.encode(path, sheet="old")


def test_it_survives_subsets_and_pickling(data, save):
    for part in [data.subset([0, 3]), data.sample(3), pickle.loads(pickle.dumps(data))]:
        assert part.encode(save(TRAIN)).equals(data.frame)


def test_no_row_is_dropped_or_moved(read, save):
    data = read("a,y\n" + lines(A, Y))
    values = [*A, round(sum(A), 1), 3.1]
    frame = pd.DataFrame({"a": values}, index=range(14, 0, -1))
    assert data.encode(frame).equals(frame)
    assert data.encode(save("A\n" + lines(values).replace(".", ","))).a.tolist() == values
    assert data.encode(save("a\n1\n\n2\n")).a.to_dict() == {0: 1, 1: 2}


def test_only_categories_and_words_that_were_kept(read, save):
    data = read(beside(["North Sea", "NA", "7"], "sea area"), missing=[], drop="a")
    found = data.encode(save("sea area\nNA\nnorth sea\n7.0\n"))
    assert found.to_dict("list") == {"sea area=NA": [1, 0, 0], "sea area=North Sea": [0, 1, 0]}


def test_files_with_no_header_are_matched_by_position(read, save):
    data = read(lines(A, Y, B), target="x2")
    for new in ["1.5,7\n2,8\n", "1.5,,7\n2,,8\n", "1.5,0,7\n2,0,8\n", "y,x1\n7,1.5\n8,2\n"]:
        assert data.encode(save(new)).to_numpy().tolist() == [[1.5, 7], [2, 8]]
    with pytest.raises(ValueError, match="4 columns and no header"):
        data.encode(save("1,2,3,4\n"))
    with pytest.raises(ValueError, match="lack the column 'x1', 'y'"):
        data.encode(pd.DataFrame([[1.5, 7]]))


def test_a_header_of_several_rows_is_repeated_or_written_as_one(read, save):
    head = "Rain,,Crop\n2021,2020,2021\n"
    data = read(head + lines(A, B, Y), header_rows=[1, 2])
    for new in [f"{head}1,2,\n", "Rain 2020,Rain 2021\n2,1\n"]:
        assert data.encode(save(new)).to_numpy().tolist() == [[1, 2]]
    with pytest.raises(ValueError, match="lack the column 'Rain 2021'.*one header row"):
        data.encode(save("Rain,\n2020,2021\n2,1\n"))


def test_scales_follow_the_first_table(read):
    same, mixed = (read(beside(["3万", "4万", "5万", last])) for last in ["6万", "1亿"])
    assert same.encode({"c": ["2万", "1.5亿", 7], "a": 1}).c.tolist() == [2, 15000, 7]
    assert mixed.encode({"c": ["2万", 7000], "a": 1}).c.tolist() == [20000, 7000]
    with pytest.raises(ValueError, match="8500.*units of 10000"):
        same.encode({"c": 8500, "a": 1})
    assert same.encode({"c": "8500万", "a": 1}).c.tolist() == [8500]


@pytest.mark.parametrize("cells", ["5%|40%|75%", "0.2%|12%|30%", "80%|150%", "-20%|3%|35%"])
def test_a_bare_fraction_among_percentages_is_refused(read, cells):
    data = read(beside(cells.split("|")))
    with pytest.raises(ValueError, match="'0.25'.*in %"):
        data.encode({"c": 0.25, "a": 1})
    assert data.encode({"c": ["0.25%", "25%", 25, 0], "a": 1}).c.tolist() == [0.25, 25, 25, 0]


def test_a_bare_number_that_can_only_be_a_percentage(read):
    assert read(beside(["0.1%", "0.4%", "2%"])).encode({"c": 0.25, "a": 1}).c.tolist() == [0.25]
    assert read(beside(["-50%", "4%", "9%"])).encode({"c": -20, "a": 1}).c.tolist() == [-20]


@pytest.mark.parametrize("first", ["ID", "note"])
def test_new_rows_line_up_with_what_pandas_reads(data, save, first):
    path = save(f"{first};Town;rent;mass;rate\n2;Ulm;900;71;3\n1;Ulm;800;72;3\n0;Ulm;700;73;3\n")
    theirs = pd.read_csv(path, sep=";")
    for new in [path, theirs]:
        assert theirs.assign(ours=data.encode(new).rent).ours.tolist() == [900, 800, 700]


def test_new_rows_can_be_labelled_for_a_reader(data, save):
    def labels(new):
        source = save(new) if isinstance(new, str) else pd.DataFrame(new)
        index = data.encoder.encode(source, labelled=True).index
        return index.name, index.tolist()

    head, row = "Town;rent;mass;rate\n", "Ulm;900;71;3\n"
    assert labels(f"New flats\n\n{head}{row}{row}") == ("row", [4, 5])
    assert labels(f"ID;{head}17;{row}12;{row}") == ("ID", [17, 12])
    assert labels(f"学号;{head}007;{row};{row}") == ("学号", ["007", "(row 3)"])
    assert labels(ROW | {"id": ["a1", "b2"]}) == ("id", ["a1", "b2"])
    assert labels(pd.DataFrame(ROW | {"id": [1, 2]}, ["p", "q"])) == (None, ["p", "q"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Town": "Kiel"}, "'Town' has 'Kiel' in row 0.*'Bonn', 'Köln', 'Ulm'"),
        ({"Town": None}, "no value for 'Town' in row 0"),
        ({"mass": [70, float("nan")]}, "no value for 'mass' in row 1"),
        ({"mass": "150 lb"}, "'150 lb'.*'kg'"),
        ({"rent": "$900"}, r"'\$900'.*'€'"),
        ({"rent": "cheap"}, "'cheap'"),
        ({"rent": float("inf")}, "'inf'"),
        ({"MASS": 3}, "two columns called 'mass'"),
    ],
)
def test_refusals_name_the_value(data, change, message):
    with pytest.raises(ValueError, match=message):
        data.encode(ROW | change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Town;rent;rate\nUlm;5;3\n", "lack the column 'mass'"),
        ("Town;rent;mass;rate\n", "no new rows"),
        ("", "lack the column"),
        ("Town;rent;mass;rate\nUlm;5;3\nUlm;5;3;2\n", "'rate' in row 2"),
    ],
)
def test_files_that_are_refused(data, save, text, message):
    with pytest.raises(ValueError, match=message):
        data.encode(save(text))


@pytest.mark.parametrize("name", ["wave", "prostate"])
def test_the_courses_own_data_sets(name, tmp_path):
    data = rl.datasets.load(name).sample(5)
    new = data.frame.assign(extra="x").iloc[:, ::-1].rename(columns=str.upper)
    new.to_csv(tmp_path / "n.csv", index=False)
    with pytest.raises(ValueError, match="pandas.read_csv"):
        data.encode(tmp_path / "n.csv")
    for source in [new, pd.read_csv(tmp_path / "n.csv")]:
        pd.testing.assert_frame_equal(data.encode(source), data.frame)
    with pytest.raises(ValueError, match=f"lack.*{data.features[0]}"):
        data.encode(new.iloc[:, :-1])
    with pytest.raises(ValueError, match="missing"):
        data.encode(new.shift())
