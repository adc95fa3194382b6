from tests.files import column


def test_a_calving_starts_a_lactation_and_a_heifer_starts_an_animal():
    text = """
        cow,test_date,calving_date,parity,scc
        7,2023-01-10,2022-06-01,3,80
        7,2023-02-10,2022-06-03,3,80
        7,2023-06-10,2023-05-20,4,80
        7,2023-09-10,2023-08-25,1,80
        7,2024-08-10,2024-07-25,1,80
    """
    assert column("lactation", text) == [0, 0, 1, 2, 3]
    assert column("animal", text) == [0, 0, 0, 1, 2]


def test_without_calvings_long_gaps_stand_in():
    days = ["2021-01-10", "2021-03-10", "2021-08-10", "2023-01-10"]
    text = "cow,test_date,scc\n" + "".join(f"7,{day},80\n" for day in days)
    assert column("lactation", text) == [0, 0, 1, 2]
    assert column("animal", text) == [0, 0, 0, 1]


def test_one_tag_in_two_herds_is_two_animals():
    assert column("animal", "herd,cow,test_date,scc\nA,1,2024-03-01,80\nB,1,2024-03-01,90") == [
        0,
        1,
    ]
