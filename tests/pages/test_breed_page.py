import pytest

from core.errors import InputError
from tests import pictures
from tests.files import zipped
from tests.pages.actions import look_elsewhere, lose_uploads, reload, value_of
from tests.pictures import breed_folders, picture


def test_it_opens_on_the_breed_guide(visit):
    assert "Kundi (experimental)" in visit("breed").text


def test_teach_it_then_ask_it(visit, colour_backbone):
    page = (
        visit("breed")
        .open("Models")
        .upload({"set.zip": zipped(breed_folders())})
        .press("Train on these")
    )
    assert "Right on 12 of 12 animals" in page.text
    page.press("Use this model").open("Photos")
    page.upload(
        {"a.png": picture("Red", 99), "b.png": picture("not a buffalo"), "c.jpg": b"broken"}
    )
    assert page.app.dataframe[0].value["verdict"].tolist() == [
        "Breed named",
        "Not a water buffalo",
        "Unreadable",
    ]
    assert "c.jpg: It is damaged" in page.text
    assert "From the 1 of 2 photos" in page.set("toggle", "one animal", True).text
    assert "From the 1 of 2 photos" in look_elsewhere(page, "Models").text
    assert value_of(reload(page), "toggle", "one animal")


def test_the_papers_cnn_can_be_picked(visit, colour_backbone):
    page = (
        visit("breed")
        .open("Models")
        .set("selectbox", "Model", "The paper's CNN (for comparison)")
        .open("Photos")
    )
    text = page.upload({"a.png": picture("Red")}).text
    assert "Only a guess" in text
    assert "%" not in text
    assert "Photograph one animal" not in text


def names(page):
    return page.app.dataframe[0].value["file"].tolist()


def photos(*numbers):
    return {f"{number}.png": picture("Red", number) for number in numbers}


def test_uploads_add_up_and_a_removed_photo_stays_away(visit, colour_backbone):
    page = visit("breed").open("Photos").upload(photos(1, 2))
    look_elsewhere(page, "Models").upload(photos(3, 2))
    assert names(page) == ["1.png", "2.png", "3.png"]
    # The newest upload is the one on show.
    reload(page).press("Remove 3.png").upload(photos(4))
    assert names(page) == ["1.png", "2.png", "4.png"]
    assert "The breeds that it knows" in reload(page.press("Remove my photos")).text


def test_files_that_the_server_has_lost_are_passed_over(visit, colour_backbone, monkeypatch):
    page = visit("breed").upload(photos(1))
    lose_uploads(monkeypatch, keep=slice(1, None))
    assert names(page.upload(photos(2, 3))) == ["1.png", "3.png"]


def test_a_photo_removed_while_it_is_looked_at_stays_away(visit, colour_backbone, monkeypatch):
    from ui.breed import photos as view

    def remove_then_look(photo):
        batches[0].held.pop(next(iter(batches[0].held)) if len(batches[0].held) == 3 else "", None)
        return real_look(photo)

    batches, real_look, real_add = [], pictures.look, view.Photos.add
    monkeypatch.setattr(view.Photos, "add", lambda *a: (batches.append(a[0]), real_add(*a)))
    monkeypatch.setattr(pictures, "look", remove_then_look)
    assert names(visit("breed").upload(photos(1, 2, 3)).run()) == ["2.png", "3.png"]


@pytest.mark.usefixtures("colour_backbone")
def test_photos_that_do_not_fit_are_named_and_the_rest_stay(visit, monkeypatch):
    def full(part, size):
        raise InputError("No room.")

    monkeypatch.setenv("HERDLENS_DEMO", "1")
    page = visit("breed").upload(photos(*range(8))).upload(photos(8, 9, 10))
    assert "The limit is 10 photos, so 1 photo could not be added" in page.text
    assert len(names(page)) == 10
    assert "The limit" not in page.press("Remove 8.png").text
    monkeypatch.setattr("ui.breed.photos.make_room", full)
    assert "No room." in page.upload(photos(11)).text
    assert len(names(page)) == 9


def test_the_server_lets_go_of_an_upload(visit, colour_backbone, monkeypatch):
    from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager as Held

    released, real = [], Held.remove_file
    monkeypatch.setattr(Held, "remove_file", lambda *call: (released.append(call[0]), real(*call)))
    assert names(visit("breed").upload(photos(1, 2))) == ["1.png", "2.png"]
    assert released[0].get_stats() == {}
