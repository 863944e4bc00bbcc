import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

import bayesquiz
from bayesquiz.app.safety import within
from bayesquiz.app.sending import students_file, written_page
from support.app import ACCESS, browsing, client_for, stranger_for, violations_in_both_schemes


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "course.yaml").write_text("title: Inference 101\n")
    (tmp_path / "outside.txt").write_text("not the course's")
    return folder


@pytest.mark.parametrize(
    "path", ["/", "/?secret=wrong", "/?secret=é", "/static/app.css", "/sets/x/results", "/nowhere"]
)
def test_nothing_is_shown_without_the_secret(course, path):
    answer = stranger_for(course).get(path)
    assert answer.status_code == 403
    assert "Inference" not in answer.text


def test_the_link_s_secret_becomes_a_cookie_for_this_port(course):
    client = stranger_for(course)
    answer = client.get(f"/?secret={ACCESS.secret}&tab=2")
    assert answer.location == "/?tab=2"
    assert client.get_cookie("bayesquiz-8123").http_only
    assert "Inference 101" in client.get("/").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org:8123"},
        {"Host": "localhost:9"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_hosts_and_origins_are_refused_even_with_the_secret(course, headers):
    assert client_for(course).get(f"/?secret={ACCESS.secret}", headers=headers).status_code == 403


def test_a_student_s_page_is_only_saved_and_no_path_leaves_the_course(course):
    client = stranger_for(course)
    site = client.application
    site.add_url_rule("/sent/<path:name>", "sent", lambda name: students_file(within(course, name), name))
    site.add_url_rule("/page", "page", lambda: written_page("<p>A report"))
    (course / "work.html").write_text("<script>alert(1)</script>")
    (course / "link.txt").symlink_to(course.parent / "outside.txt")
    client.get(f"/?secret={ACCESS.secret}")
    with client.get("/sent/work.html") as sent:
        assert sent.mimetype == "application/octet-stream"
        assert sent.headers["Content-Disposition"].startswith("attachment")
    policy = client.get("/page").headers["Content-Security-Policy"]
    assert policy.startswith("sandbox") and "allow-same-origin" not in policy
    for name in ("../outside.txt", "%2e%2e/outside.txt", "link.txt", "a%00b"):
        assert client.get(f"/sent/{name}").status_code == 404


def test_the_running_app_refuses_a_taken_port_and_frees_its_own(course):
    with bayesquiz.start_app(course) as app:
        address = app.url.partition("?")[0]
        port = int(address.strip("/").rpartition(":")[2])
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(address)
        with pytest.raises(bayesquiz.InputError, match="is not free"):
            bayesquiz.start_app(course, port=port)
    socket.create_server(("127.0.0.1", port)).close()


def test_one_browser_can_use_two_apps(browser, course, tmp_path):
    with browsing(browser, course) as page, bayesquiz.start_app(tmp_path / "other") as other:
        assert page.request.get(other.url).ok
        page.goto("/")
        assert "Inference 101" in page.inner_text("header")
        assert violations_in_both_schemes(page) == []
