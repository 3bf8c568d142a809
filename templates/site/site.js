// Copy buttons and the index's filters. Both stay hidden where scripts do not run.
"use strict";

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = button.closest("figure").querySelector("pre");
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // Pages sent over plain http have no clipboard.
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

const search = document.getElementById("search");
if (search) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const [difficulty, tag] = ["difficulty", "tag"].map((id) => document.getElementById(id));
  const spaced = (text) => ` ${plain(text).replace(/[^\p{L}\p{N}+#]+/gu, " ")}`;
  const textsIn = (node) => node.nodeValue ?? [...node.childNodes].flatMap(textsIn);
  const problems = [...document.querySelectorAll(".problems li")].map((item) => {
    const heading = item.closest(".part")?.querySelector("h2");
    const words = [item.dataset.id, heading?.textContent, ...textsIn(item)];
    return {
      item,
      text: spaced(words.join(" ")),
      tags: JSON.parse(item.dataset.tags),
    };
  });
  // A few Latin letters must start a word, or "dp" would find "endpoint".
  const holds = (text, word) => text.includes(/^[a-z]{1,3}$/.test(word) ? ` ${word}` : word);

  const filter = () => {
    const words = spaced(search.value).split(" ");
    for (const { item, text, tags } of problems) {
      item.hidden = !(
        words.every((word) => holds(text, word)) &&
        (!difficulty.value || item.dataset.difficulty === difficulty.value) &&
        (!tag.value || tags.includes(tag.value))
      );
    }
    for (const part of document.querySelectorAll(".part")) {
      part.hidden = !part.querySelector(".problems li:not([hidden])");
    }
    const count = problems.filter(({ item }) => !item.hidden).length;
    document.getElementById("matches").textContent =
      count === problems.length ? "" : `${count} of ${problems.length} problems match.`;
  };

  const filters = search.closest(".filters");
  filters.hidden = false;
  filters.addEventListener("input", filter);
  addEventListener("pageshow", filter); // going back restores the fields
}
