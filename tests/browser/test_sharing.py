"""A shared server, bound to loopback here."""

import csv
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SHARE, Server, Visitor


@pytest.fixture
def shared(browser, home):
    with Server(home, SHARE) as server:
        server.read_codes()
        yield server
    assert "Traceback" not in server.output


def ask(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    response = connection.getresponse()
    response.text = response.read().decode() if response.status != 101 else ""
    connection.close()
    return response


def test_without_the_code_there_is_only_the_join_page(shared):
    paths = [
        "/",
        "/topics?k=3",
        "/class",
        "/assets/style.css",
        "/_stcore/health",
        "/_stcore/host-config",
        "/media/a.csv",
        "/static/js/a.js",
    ]
    for cookie in ("", f"lexiscope_class={shared.code}", "lexiscope_class=é"):
        for path, method in [
            *((path, "GET") for path in paths),
            ("/_stcore/upload_file/a/b", "PUT"),
        ]:
            response = ask(shared, path, method, Cookie=cookie)
            assert (response.status, "Class code" in response.text) == (403, True)
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Version": "13",
        "Sec_WebSocket_Key": "A" * 22 + "==",
    }
    assert ask(shared, "/_stcore/stream", **upgrade).status == 403
    joined = ask(shared, f"//topics?k=3&join={shared.code}")
    assert joined.getheader("location") == "/topics?k=3"
    assert (
        ask(
            shared,
            "/_stcore/stream",
            Cookie=joined.getheader("set-cookie").split(";")[0],
            **upgrade,
        ).status
        == 101
    )

    assert [ask(shared, "/?join=WRONG").status for _ in range(11)] == [403] * 10 + [429]
    assert ask(shared, f"/?join={shared.code}").status == 429
    assert ask(shared, f"/class?join={shared.key}").status == 303


def test_a_student_joins_at_the_link_they_had_and_only_the_lecturer_sees_the_class(
    shared, browser, visit
):
    lecturer = visit(shared, f"class?join={shared.key}")
    assert shared.key not in lecturer.page.url
    expect(lecturer.page.get_by_alt_text("A QR code")).to_be_visible()
    expect(lecturer.page.locator(".facts b")).to_have_text("0")

    student = Visitor(browser, shared)
    student.page.goto(f"{shared.address}tagging?sentence=Time+%22flies%22")
    student.page.get_by_label("Class code").fill(
        lecturer.page.locator(".joining b").inner_text().lower()
    )
    expect(student.press("Join").field("Sentence")).to_have_value('Time "flies"')
    expect(lecturer.page.locator(".facts b")).to_have_text("1")
    expect(student.open("class").page.locator(".joining")).to_have_count(0)
    student.page.context.close()


def test_a_lesson_goes_from_the_link_to_the_lecturers_marked_table(shared, visit):
    student = visit(shared, f"lessons?lesson=viterbi&join={shared.code}")
    expect(student.panel).to_contain_text("Viterbi score of word 2 as Hot")
    assert "0.0384" not in student.page.content()
    expect(student.type("Your prediction", "lots").notices).to_contain_text("is not a number")
    expect(student.type("Your prediction", "0,038").panel).to_contain_text("Right: 0.0384")
    student.press("Next step").type("Your prediction", "0.5")
    expect(student.panel).to_contain_text("max(0.32 × 0.4, 0.02 × 0.5) × 0.5")
    expect(student.press("Hand in").notices).to_contain_text("Give your name")
    student.type("Your name", "=Việt <b>").open(student.page.url)
    expect(student.panel).to_contain_text("You said 0.5. It is 0.064")
    expect(
        student.press("Hand in 2 of 5").page.get_by_role("button", name="Handed in")
    ).to_be_disabled()
    expect(
        visit(shared, f"{student.page.url}&join={shared.code}").field("Your prediction")
    ).to_be_visible()

    lecturer = visit(shared, f"class?join={shared.key}")
    lecturer.page.get_by_text("The class's answers").click()
    with lecturer.page.expect_download() as download:
        lecturer.page.get_by_text("Download as CSV", exact=True).click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("name", "right", "step 2")] == [
        "'=Việt <b>",
        "1",
        "✗ 0.5 (it is 0.064)",
    ]

    student.press("Load a lesson")
    own = b'title = "Mine"\n[[step]]\nlook = "<b>x"\nexercise = "rand-index/index"'
    student.page.locator("input[type=file]").set_input_files(
        [{"name": "a.toml", "mimeType": "text/plain", "buffer": own}]
    )
    expect(student.panel).to_contain_text("<b>x")
