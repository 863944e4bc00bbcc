/* exported scormSession, inPieces, SCORM_STATE_BYTES */
// A page's side of SCORM 1.2: who is here, what they left last time, and saving. It knows nothing of sheets.

// The most JSON that fits in the suspend data alone, once it is in base 64.
const SCORM_STATE_BYTES = 3000;

function inPieces(text, length) {
  return Array.from({ length: Math.ceil(text.length / length) }, (_, at) => text.slice(at * length, (at + 1) * length));
}

// The course system offers its functions in a window around this one, or around the one that opened it.
function findScormApi(start = window) {
  for (let place = start; place; place = place.parent === place ? null : place.parent) {
    try {
      if (place.API) return place.API;
    } catch {
      // That window is another site's.
    }
  }
  return start === window && top.opener ? findScormApi(top.opener) : null;
}

// Null outside a course system. A completed attempt is closed, unless the work `outlastsCompletion`, as practice does.
function scormSession({ outlastsCompletion = false } = {}) {
  const api = findScormApi();
  if (!api || String(api.LMSInitialize("")) !== "true") return null;
  // The standard's limits are 4,096 characters of suspend data and 255 in an identifier. Each also holds a stamp.
  const [SUSPEND_LENGTH, OBJECTIVE_LENGTH] = [(SCORM_STATE_BYTES * 4) / 3, 230];
  const PATIENCE = 15000;
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  const [status, mode] = [get("core.lesson_status"), get("core.lesson_mode")];
  const isCompleted = ["completed", "passed", "failed"].includes(status);
  const isReadOnly = mode === "browse" || (isCompleted ? !outlastsCompletion : mode === "review");
  let [hasWritten, isFinished, isBehind, failures] = [false, false, false, 0];

  // Letters, digits, - and _ pass through every course system unchanged.
  function encoded(state) {
    const bytes = Array.from(new TextEncoder().encode(JSON.stringify(state)), (byte) => String.fromCharCode(byte));
    return btoa(bytes.join("")).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_", "=": "" })[sign]);
  }

  function decoded(text) {
    const bytes = Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (byte) => byte.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  }

  // What does not fit in the suspend data goes in the objectives' ids, the only list that a page may read back.
  function stateValues(state, stamp) {
    const text = encoded(state);
    const more = inPieces(text.slice(SUSPEND_LENGTH), OBJECTIVE_LENGTH);
    return [
      ["suspend_data", `${stamp}-${more.length}-${text.slice(0, SUSPEND_LENGTH)}`],
      ...more.map((piece, at) => [`objectives.${at}.id`, `${stamp}-${at}-${piece}`]),
    ];
  }

  // The state that was last saved: `{}` if there is none, and null if the course system has damaged it.
  function load() {
    if (!get("suspend_data")) return {};
    const parts = (name) => get(name).match(/^\w+-(\d+)-(.*)$/);
    try {
      const [, count, start] = parts("suspend_data");
      return decoded(start + Array.from({ length: count }, (_, at) => parts(`objectives.${at}.id`)[2]).join(""));
    } catch {
      return null;
    }
  }

  function interactionValues({ id, response }, at) {
    const values = [["id", failures ? `${id}-retry${failures}` : id], ["type", "fill-in"]];
    if (response !== undefined) values.push(["student_response", response]);
    return values.map(([name, value]) => [`interactions.${at}.${name}`, value]);
  }

  // With no connection Moodle queues the request and reports success, so the server is also asked for this page.
  const isReachable = () =>
    fetch(location.href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) }).then(
      () => true,
      () => false,
    );
  // Some sites never let a page ask, and there the course system's word has to do.
  const mayAsk = !isReadOnly && location.protocol.startsWith("http") && isReachable();

  function send(values) {
    if (isReadOnly || isFinished) return false;
    hasWritten = true;
    try {
      const isSet = values.every(([name, value]) => String(api.LMSSetValue(`cmi.${name}`, value)) === "true");
      return isSet && String(api.LMSCommit("")) === "true";
    } catch {
      return false;
    }
  }

  async function commit(values) {
    const isStored = send(values) && (!(await mayAsk) || (await isReachable()));
    isBehind = !isStored;
    if (!isStored) failures += 1;
    return isStored;
  }

  // Ending a visit is a write too, and would move the attempt's time past a deadline that it met.
  function finish() {
    if (hasWritten && !isFinished) api.LMSFinish("");
    isFinished = true;
  }

  const newStamp = () => `s${Math.random().toString(36).slice(2, 8)}`;

  return {
    learner: get("core.student_id"),
    isNew: ["", "not attempted"].includes(status),
    score: Number(get("core.score.raw")),
    isCompleted,
    isReadOnly,
    load,
    finish,
    // Says whether it was stored. `interactions(stamp)` lists each `{ id, response }`; with no response, the stored one
    // stays. Moodle never sends a value twice, even if it was lost, so each response must hold this save's stamp.
    save(state, interactions = () => []) {
      const stamp = newStamp();
      return commit([
        ["core.lesson_status", "incomplete"],
        ["core.exit", "suspend"],
        ...stateValues(state, stamp),
        ...interactions(stamp).flatMap(interactionValues),
      ]);
    },
    // Saves the state with a score out of 100, and says whether they were stored.
    async report(state, score) {
      const values = (raw, status, exit) => [
        ["core.score.min", "0"],
        ["core.score.max", "100"],
        ["core.score.raw", String(raw)],
        ["core.lesson_status", status],
        ["core.exit", exit],
        ...stateValues(state, newStamp()),
      ];
      // After a loss, slightly other values go first, or Moodle would take the true ones for sent.
      const near = Math.abs(score - 0.01).toFixed(2);
      if (isBehind && !(await commit(values(near, score < 100 ? "browsed" : "incomplete", "")))) return false;
      return commit(values(score, score < 100 ? "incomplete" : "completed", "suspend"));
    },
    async complete() {
      const isStored = await commit([["core.lesson_status", "completed"]]);
      if (isStored) finish();
      return isStored;
    },
  };
}
