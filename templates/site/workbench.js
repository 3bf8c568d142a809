// What `judge serve` adds: the code box, and reloading when the author saves.
"use strict";

const page = document.currentScript.dataset;
const element = (id) => document.getElementById(id);
const problem = encodeURIComponent(page.problem);
let isRunning = false;

async function request(path, options) {
  const response = await fetch(page.root + path, options).catch(() => {
    throw new Error("The judge is not answering. Is `judge serve` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function reloadOnEdit() {
  try {
    if (!document.hidden && !isRunning) {
      const version = await (await request(`version?problem=${problem}`)).text();
      if (version !== page.version) return location.reload();
    }
    setTimeout(reloadOnEdit, 300);
  } catch {
    // The server has stopped, and its next run will have a new address.
  }
}

function showError(error) {
  const box = Object.assign(document.createElement("pre"), { className: "fault", role: "alert" });
  box.textContent = error.message;
  element("result").replaceChildren(box);
}

async function* updatesFrom(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function run(action) {
  if (isRunning) return;
  isRunning = element("workbench").ariaBusy = true;
  element("result").replaceChildren();
  try {
    const job = { action, language: element("language").value, code: element("code").value };
    const response = await request(`run/${problem}`, { method: "POST", body: JSON.stringify(job) });
    for await (const [place, content] of updatesFrom(response)) {
      if (place === "status") element(place).textContent = content;
      else if (place === "live") element(place).insertAdjacentHTML("beforeend", content);
      else element(place).innerHTML = content;
      if (place === "result") element("live").replaceChildren();
    }
  } catch (error) {
    showError(error);
  }
  element("status").textContent = "";
  isRunning = element("workbench").ariaBusy = false;
}

function setUpWorkbench() {
  const [code, language] = [element("code"), element("language")];
  const draftKey = () => `draft ${page.problem} ${language.value}`;
  const languageKey = `language ${page.problem}`;

  const saveDraft = () => {
    try {
      localStorage.setItem(languageKey, language.value);
      localStorage.setItem(draftKey(), code.value);
    } catch {
      element("status").textContent = "This browser is not keeping your draft.";
    }
  };

  const openDraft = async () => {
    const key = draftKey();
    code.value = localStorage.getItem(key) ?? "";
    localStorage.setItem(languageKey, language.value);
    if (code.value) return;
    const starter = await (await request(`starter/${problem}/${language.value}`)).text();
    if (key === draftKey() && !code.value) code.value = starter;
  };

  // Typed in, not assigned, so that Ctrl+Z brings back the draft that it replaces.
  const load = (text, languageId) => {
    if (languageId && languageId !== language.value) {
      language.value = languageId;
      code.value = localStorage.getItem(draftKey()) ?? "";
    }
    code.focus();
    code.select();
    if (text.length > 50000 || !document.execCommand("insertText", false, text)) code.value = text;
    saveDraft();
  };

  const upload = async ({ target }) => {
    const [file] = target.files;
    if (/\.ipynb$/i.test(file.name)) {
      const path = `notebook/${encodeURIComponent(file.name)}`;
      load(await (await request(path, { method: "POST", body: file })).text(), "python");
      target.value = "";
      return;
    }
    if (file.size > 1 << 20) throw new Error(`${file.name} is over 1 MiB, the limit for a source.`);
    const text = await file.text();
    if (/[\0\ufffd]/.test(text)) throw new Error(`${file.name} is not UTF-8. Save it as UTF-8.`);
    const suffix = file.name.slice(file.name.lastIndexOf(".")).toLowerCase();
    const fits = (option) => option.dataset.suffixes.split(" ").includes(suffix);
    load(text.replaceAll("\r\n", "\n"), [...language.options].find(fits)?.value);
    target.value = "";
  };

  const click = async ({ target: { dataset } }) => {
    if (dataset.action) await run(dataset.action);
    if (dataset.attempt) {
      load(await (await request(`attempts/${dataset.attempt}`)).text(), dataset.language);
    }
  };

  let tabLeaves = false;
  code.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && !tabLeaves) {
      event.preventDefault();
      document.execCommand("insertText", false, "    ");
    }
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run("test");
    tabLeaves = event.key === "Escape";
  });
  code.addEventListener("input", saveDraft);
  language.addEventListener("change", () => openDraft().catch(showError));
  element("upload").addEventListener("change", (event) => upload(event).catch(showError));
  element("workbench").addEventListener("click", (event) => click(event).catch(showError));

  element("workbench").hidden = false;
  language.value = localStorage.getItem(languageKey);
  language.value ||= language.options[0].value;
  openDraft().catch(showError);
}

reloadOnEdit();
if (element("workbench")) setUpWorkbench();
