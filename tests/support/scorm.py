"""A small course system for SCORM packages. scorm-again, which `npm install` fetches, is its run-time."""

import csv
import html
import json
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from lxml import etree

RUN_TIME = Path(__file__).parents[2] / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"

# Like Moodle, it sends only what has changed since its last try, and with no connection it reports success.
_PLAYER = """<!doctype html><html lang="en"><title>Course</title><link rel="icon" href="data:,">
<script src="/run-time.js"></script>
<script>
const launch = LAUNCH;
const runTime = new Scorm12API({ logLevel: 5, autocommit: false });
runTime.loadFromFlattenedJSON(launch);
const [values, sent] = [{}, { ...launch }];
window.calls = [];
function post() {
  const isNew = ([name, value]) => (name.includes(".score.") ? +sent[name] !== +value : sent[name] !== value);
  const changed = Object.fromEntries(Object.entries(values).filter(isNew));
  Object.assign(sent, changed);
  const request = new XMLHttpRequest();
  request.open("POST", "/commit/" + launch["cmi.core.student_id"], false);
  try { request.send(JSON.stringify(changed)); } catch { return "true"; }
  return request.responseText;
}
window.API = new Proxy({}, { get: (_, name) => (...given) => {
  const result = runTime[name](...given);
  calls.push([name, given[0], runTime.LMSGetLastError()]);
  if (name === "LMSSetValue" && result === "true") values[given[0]] = given[1];
  return ["LMSCommit", "LMSFinish"].includes(name) && result === "true" ? post() : result;
} });
</script>
<iframe title="Activity" src="/package/PAGE" style="width: 100%; height: 95vh; border: 0"></iframe>"""


class Course:
    """One activity, and each student's attempt. The browser's requests are answered here, never by a network."""

    def __init__(self, browser, folder):
        if not RUN_TIME.exists():
            pytest.skip("needs scorm-again: run `npm install`")
        self._browser, self._devices, self.errors = browser, [], []
        self.attempts = defaultdict(dict)
        self.is_logged_in = self.is_connected = True
        self.upload(folder)

    def upload(self, folder):
        with ZipFile(folder / "handout" / "scorm.zip") as package:
            self.files = {name: package.read(name) for name in package.namelist()}
        self._page = etree.fromstring(self.files["imsmanifest.xml"]).find(".//{*}resource").get("href")

    def device(self, **options):
        self._devices.append(context := self._browser.new_context(**options))
        context.route("**/*", self._answer)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        return context

    def enter(self, login, device=None, mode="", shown=".byline, #door:not([hidden])"):
        """The activity's frame, once it shows a sheet or a question."""
        page = (device or self.device()).new_page()
        page.goto(f"http://course.invalid/player/{login}/{mode}")
        page.frames[1].wait_for_selector(shown)
        return page.frames[1]

    def _launch(self, login, mode):
        stored = self.attempts[login]
        is_completed = stored.get("cmi.core.lesson_status") == "completed"
        return {name: value for name, value in stored.items() if not name.startswith("cmi.interactions")} | {
            "cmi.core.student_id": login,
            "cmi.core.lesson_mode": mode or ("review" if is_completed else "normal"),
        }

    def _answer(self, route):
        kind, *rest = route.request.url.split("/")[3:]
        if not self.is_connected:
            route.abort()
        elif kind == "commit":
            self.attempts[rest[0]] |= json.loads(route.request.post_data) if self.is_logged_in else {}
            route.fulfill(body=str(self.is_logged_in).lower())
        elif kind == "player":
            page = _PLAYER.replace("PAGE", self._page).replace("LAUNCH", json.dumps(self._launch(*rest)))
            route.fulfill(body=page, content_type="text/html")
        elif kind == "package":
            route.fulfill(body=self.files[unquote("/".join(rest))], content_type="text/html")
        else:
            route.fulfill(path=RUN_TIME)

    def report(self, path, emails):
        """The Interactions report. As in Moodle, it has a column only where some attempt has an interaction's id."""
        ids = [
            name for each in self.attempts.values() for name in each if name.startswith("cmi.inter") and "id" in name
        ]
        count = max((int(name.split(".")[2]) + 1 for name in ids), default=0)
        names = [f"cmi.interactions.{at}.student_response" for at in range(count)]
        rows = [(emails[login], [each.get(name, "") for name in names]) for login, each in self.attempts.items()]
        return write_report(path, rows)

    def close(self):
        for device in self._devices:
            device.close()


HEADER = ["Name", "Email address", "Attempt", "Started on", "Last accessed on", "Score", "Sheet"]


def write_report(path, attempts, header=HEADER, word="Response"):
    """Each attempt is an email, its responses, and perhaps the time of its last access."""
    count = max(len(responses) for _, responses, *_ in attempts)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(header + [f"{word} {at}" for at in range(count)])
        for email, responses, *last in attempts:
            times = ["Saturday, 2 January 2027, 9:00 AM", *(last or ["Saturday, 2 January 2027, 1:09 PM"])]
            about = ["1", *times, "0", "Completed"] if responses else ["-", "-", "-", "-", "Not attempted"]
            cells = [*map(html.escape, responses), *[""] * (count - len(responses))]
            writer.writerow(["", html.escape(email), *about, *cells])
    return path
