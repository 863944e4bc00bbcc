const STOPPED = "The app is not answering. Start it again from the launcher in your course's folder; all that was saved is safe.";

/** The app's response. `body` is a FormData or plain data to post. A refusal throws an Error with its words. */
export async function answerTo(url, body) {
  const options = { headers: { Accept: "application/json" } };
  if (body !== undefined) {
    const isForm = body instanceof FormData;
    Object.assign(options, { method: "POST", body: isForm ? body : JSON.stringify(body) });
    if (!isForm) options.headers["Content-Type"] = "application/json";
  }
  const response = await fetch(url, options).catch(() => Promise.reject(new Error(STOPPED)));
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ errors: [response.statusText] }));
  throw Object.assign(new Error(answer.errors.join("\n")), { answer });
}

/** The same, as JSON. */
export async function ask(url, body) {
  return (await answerTo(url, body)).json();
}

/** Show a line under the page's heading, in place of the last. */
export function tell(text, tone = "good") {
  const line = notice(text, tone);
  document.getElementById("Messages").replaceChildren(line);
  if (tone === "bad") line.scrollIntoView({ block: "nearest" });
}

/** A line that says how something went. `tone` is good, info, warn or bad. */
export const notice = (text, tone) => Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
