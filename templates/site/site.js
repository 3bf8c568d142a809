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
  const problems = [...document.querySelectorAll(".problems li")].map((item) => ({
    item,
    text: plain(`${item.dataset.id} ${item.textContent}`),
    tags: JSON.parse(item.dataset.tags),
  }));

  const filter = () => {
    const words = plain(search.value).split(/\s+/);
    for (const { item, text, tags } of problems) {
      item.hidden = !(
        words.every((word) => text.includes(word)) &&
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
