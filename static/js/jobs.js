// A form or download link with `data-job` may take long. After a moment it shows how far it has
// come, and it is not timed out while the server is still heard from.

const ASK_MS = 700;
const SILENCE_MS = 60000;
const PROGRESS_URL = "/progress/";

const jobs = new WeakMap(); // By form or link.

function watch(source) {
  const name = Math.random().toString(36).slice(2);
  const box = Object.assign(document.createElement("div"), { className: "job", role: "status" });
  const [words, bar] = ["b", "progress"].map((tag) => box.appendChild(document.createElement(tag)));
  const began = Date.now();
  let timer = setTimeout(ask, ASK_MS);
  const job = { name, xhr: null, sending: false, show, end };

  function show({ step = "Working", done, total }) {
    if (job.xhr?.timeout && done !== undefined) job.xhr.timeout = Math.max(job.xhr.timeout, Date.now() - began + SILENCE_MS);
    const text = `${step}…${done && !total ? ` ${done.toLocaleString()}` : ""}`;
    if (words.textContent !== text) words.textContent = bar.ariaLabel = text;
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  }

  async function ask() {
    if (!words.textContent) show({});
    // Inside an open drawer, or it would be behind it.
    if (!box.isConnected) (document.querySelector("dialog[open]") ?? document.body).append(box);
    if (!job.sending) {
      const request = { headers: { "X-Job": name }, signal: AbortSignal.timeout?.(10000) };
      const news = await fetch(PROGRESS_URL, request).then((reply) => reply.json()).catch(() => ({}));
      if (news.step) show(news);
    }
    if (timer) timer = setTimeout(ask, ASK_MS);
  }

  function end() {
    clearTimeout(timer);
    timer = 0;
    box.remove();
    jobs.delete(source);
  }

  jobs.set(source, job);
  return job;
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (!requestConfig.elt.matches("[data-job]")) return;
  const job = Object.assign(watch(requestConfig.elt), { xhr });
  xhr.setRequestHeader("X-Job", job.name);
  xhr.addEventListener("loadend", job.end);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    job.sending = loaded < total;
    job.show(job.sending ? { step: "Sending", done: loaded, total } : { done: 0 });
  });
});

// A browser's own download would show nothing until the first byte, and would hide a refusal.
async function download(link) {
  const job = watch(link);
  try {
    const reply = await fetch(link.href, { headers: { "X-Job": job.name, "HX-Request": "true" } });
    const disposition = reply.headers.get("Content-Disposition");
    if (reply.redirected) return void location.assign(link.href); // To the sign-in page.
    if (!disposition) return refuse(Object.values((await reply.json()).errors).join(" "));
    job.sending = true;
    job.show({ step: "Downloading" });
    const [, encoded, plain] = disposition.match(/filename\*=utf-8''(.*)|filename="(.*)"/);
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
    setTimeout(() => URL.revokeObjectURL(href), SILENCE_MS);
  } catch {
    refuse("The file did not arrive. Check the connection, then try again.");
  } finally {
    job.end();
  }
}

function refuse(text) {
  document.dispatchEvent(new CustomEvent("page:notice", { detail: text }));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-job]");
  if (!link) return;
  event.preventDefault();
  if (!jobs.has(link)) download(link);
});
