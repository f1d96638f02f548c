// Asks about pasted text and dropped files. Any other question is a plain form.
//
// The text travels in the address's fragment, so the link can be shared and the server keeps nothing.
const LONGEST_FRAGMENT = 1_000_000; // characters; browsers drop addresses not much longer
const PREFIX = "#own=";
const element = (id) => document.getElementById(id);
const form = element("ask");
let files = []; // each is { name, documents }
let latest = 0; // only the newest request is shown

async function pack(state) {
  const stream = new Blob([JSON.stringify(state)]).stream();
  const bytes = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function tell(problem) {
  element("problem").textContent = problem;
  element("problem").hidden = !problem;
}

async function post(path, body) {
  const reply = await fetch(new URL(path, location.origin + location.pathname), { method: "POST", body });
  const isJson = reply.headers.get("content-type") === "application/json";
  if (!reply.ok && isJson) throw new Error((await reply.json()).error.message);
  return reply;
}

function showOwn(isShown) {
  element("own").hidden = !isShown;
  element("own-toggle").setAttribute("aria-expanded", isShown);
}

function listFiles() {
  const buttons = files.map((file) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = `${file.name} ×`;
    button.ariaLabel = `Remove ${file.name}`;
    button.onclick = () => {
      files = files.filter((other) => other !== file);
      listFiles();
    };
    return button;
  });
  element("files").replaceChildren(...buttons);
}

async function addFiles(chosen) {
  showOwn(true);
  tell("");
  for (const file of [...chosen]) {
    try {
      const reply = await post(`v1/read?name=${encodeURIComponent(file.name)}`, file);
      const documents = await reply.json();
      files = [...files.filter(({ name }) => name !== file.name), { name: file.name, documents }];
      listFiles();
    } catch (error) {
      tell(error.message);
    }
  }
}

// Two files may number their documents alike, so each file's ids get its name before them.
function documentsOf({ name, documents }) {
  const named = (id) => (id && !id.startsWith(name) ? `${name}#${id}` : id);
  return documents.map((each) => ({
    ...each, id: named(each.id), thread: named(each.thread), reply_to: named(each.reply_to),
  }));
}

async function answer(state) {
  const pasted = state.text.trim() ? [{ id: "Pasted text", text: state.text }] : [];
  const documents = [...pasted, ...state.files.flatMap(documentsOf)];
  const turn = ++latest;
  element("results").ariaBusy = true;
  try {
    const html = await (await post("results", JSON.stringify({ ...state.fields, documents }))).text();
    if (turn !== latest) return;
    element("results").innerHTML = html; // the server has escaped all that came from documents
    tell("");
  } catch (error) {
    tell(error.message);
  }
  element("results").ariaBusy = false;
  element("share").hidden = !location.hash.startsWith(PREFIX);
}

async function restore() {
  if (!location.hash.startsWith(PREFIX)) return;
  try {
    const state = await unpack(location.hash.slice(PREFIX.length));
    for (const field of form.querySelectorAll("[name]")) {
      field.value = state.fields[field.name] ?? field.options?.[0].value ?? "";
    }
    element("pasted").value = state.text;
    files = state.files;
    listFiles();
    showOwn(true);
    await answer(state);
  } catch {
    tell("This link is incomplete: it may have been cut short when it was copied.");
  }
}

form.addEventListener("submit", async (event) => {
  const text = element("pasted").value;
  if (element("own").hidden || !(text.trim() || files.length)) return;
  event.preventDefault();
  const state = { fields: Object.fromEntries(new FormData(form)), text, files };
  const packed = await pack(state);
  history.pushState(null, "", location.pathname + (packed.length < LONGEST_FRAGMENT ? PREFIX + packed : ""));
  await answer(state);
});

// Settings that were left alone stay out of the address.
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) {
    if (name !== "q" && (value === "" || (name === "method" && value === "auto"))) formData.delete(name);
  }
});

element("own-toggle").onclick = () => showOwn(element("own").hidden);
element("share").onclick = ({ target }) => copyText(target, location.href);
element("pick").onclick = () => element("picker").click();
element("picker").onchange = async ({ target }) => {
  await addFiles(target.files);
  target.value = "";
};
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  addFiles(event.dataTransfer.files);
});
addEventListener("popstate", () => (location.hash.startsWith(PREFIX) ? restore() : location.reload()));
restore();
