const filters = document.getElementById("filters");

function show() {
  const { system, type, verdict, shown } = filters.elements;
  let edits = 0;
  let sentences = 0;
  for (const article of document.querySelectorAll("article")) {
    let found = 0;
    if (article.dataset.system === system.value) {
      for (const edit of article.querySelectorAll("li")) {
        edit.hidden =
          (type.value !== "" && edit.dataset.type !== type.value) ||
          (verdict.value !== "" && edit.dataset.verdict !== verdict.value);
        found += !edit.hidden;
      }
    }
    article.hidden = found === 0;
    edits += found;
    sentences += found > 0;
  }
  shown.value = `Edits: ${edits}. Sentences: ${sentences}.`;
}

filters.addEventListener("change", show);
window.addEventListener("pageshow", show);
