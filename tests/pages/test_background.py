"""Downloads and training outlive clicks, can be cancelled, and never hold up photos."""

import threading
import time

import pytest

from tests import pictures
from tests.files import zipped
from tests.hub import CONTENT, Hub
from tests.pages.actions import look_elsewhere, reload
from tests.pictures import breed_folders, picture

PHOTO = {"a.png": picture("Red")}


def bar(page):
    return next(((bar.proto.value, bar.proto.text) for bar in page.app.get("progress")), None)


def until(page, holds):
    for _ in range(100):
        if holds(page.run()):
            return page
        time.sleep(0.1)
    pytest.fail(f"It never happened. The bar is {bar(page)}.\n{page.text}")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    def backbone(weights):
        assert weights.read_bytes() == CONTENT
        return pictures

    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        settings = {
            "ENDPOINT": hub.address,
            "HUGGINGFACE_CO_URL_TEMPLATE": hub.address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_DISABLE_XET": False,
            "HF_HUB_OFFLINE": False,
        }
        for name, value in settings.items():
            monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
        monkeypatch.delenv("HERDLENS_BACKBONE", raising=False)
        monkeypatch.setattr("core.breed.backbone.load_backbone", backbone)
        yield hub
        hub.second_half.set()
        hub.shutdown()


def halfway(visit):
    page = visit("breed").open("Photos")
    page.patient = False
    return until(page.upload(PHOTO), lambda page: (bar(page) or [0])[0] == 50)


def test_one_download_serves_everybody_through_clicks_and_a_cancel(visit, hub):
    hub.second_half.clear()
    first, second = halfway(visit), halfway(visit)
    assert bar(reload(look_elsewhere(first, "Models")))[1].startswith("Downloading the photo model")
    assert bar(second.press("Cancel")) is None
    hub.second_half.set()
    until(first, lambda page: "rests on" in page.text)
    assert "The breeds that it knows" in second.run().text
    assert hub.downloads == 1


def test_a_download_that_nobody_wants_stops_and_leaves_nothing(visit, hub, tmp_path):
    hub.second_half.clear()
    page = halfway(visit).press("Cancel")
    time.sleep(0.5)
    hub.second_half.set()
    until(page, lambda _: not list(tmp_path.rglob("*.incomplete")))
    assert not list(tmp_path.rglob("model.safetensors"))
    until(page.upload(PHOTO), lambda page: "rests on" in page.text)


def test_a_failed_download_says_what_to_do_and_keeps_the_photos(visit, hub):
    hub.is_down = True
    page = visit("breed").upload(PHOTO)
    assert "set HERDLENS_BACKBONE to that folder" in page.text
    assert "Red cows:" in page.go_to("forecast").text
    hub.is_down = False
    assert "could not be downloaded" in page.go_to("breed").text
    assert "rests on" in page.press("Try again").text


@pytest.fixture
def slow_training(monkeypatch):
    """Breed training reports until the event is set. Also gives the number of runs under way."""
    from core.breed import teaching

    go_on, running, real = threading.Event(), [], teaching.teach

    def teach(*arguments, progress, **options):
        running.append(1)
        try:
            while not go_on.wait(0.02):
                progress(0.4, "Learning")
            return real(*arguments, **options)
        finally:
            running.pop()

    monkeypatch.setattr(teaching, "teach", teach)
    yield go_on, running
    go_on.set()


def training(visit, doing):
    page = visit("breed").open("Models").upload({"set.zip": zipped(breed_folders())})
    page.patient = False
    return until(page.press("Train on these"), lambda page: doing in str(bar(page)))


def test_training_outlasts_a_reload_and_never_holds_up_photos(
    visit, colour_backbone, slow_training
):
    go_on, running = slow_training
    first, second = training(visit, "Learning"), training(visit, "Waiting for an earlier job")
    assert "rests on" in visit("breed").upload(PHOTO).text
    assert bar(reload(look_elsewhere(first, "Photos")).open("Models")) == (40, "Learning")
    assert len(running) == 1
    assert "Right on" not in first.press("Cancel").text
    until(second, lambda page: bar(page) == (40, "Learning")).go_to("mastitis")
    go_on.set()
    until(second, lambda page: "Training has ended" in str([t.value for t in page.app.toast]))
    assert "Right on 12 of 12" in reload(second).go_to("breed").open("Models").text
    assert "Right on" not in first.run().text


def test_a_full_queue_refuses_a_job_and_a_cancelled_one_gives_up_its_place():
    from core.errors import InputError
    from ui.server.jobs import Job, Lane

    def forever(progress):
        while True:
            progress(0, "")
            time.sleep(0.01)

    lane = Lane(running=1, waiting=1)
    jobs = [Job(lane, forever, "") for _ in range(3)]
    with pytest.raises(InputError, match="busy"):
        jobs[2].result()
    for job in jobs:
        job.cancel()
        assert job.has_ended(10)
    time.sleep(0.1)
    assert Job(lane, lambda _: 7, "").result() == 7
