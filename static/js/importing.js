// The site limits the size of a form's text, but not of its files. So pasted text goes as a file.

document.getElementById("import-source").addEventListener("htmx:configRequest", ({ detail, currentTarget }) => {
  const { text, file } = currentTarget.elements;
  const chosen = file.files[0];
  if (chosen) {
    // One byte too many gets the server's refusal, without a long upload first.
    detail.formData.set("file", chosen.slice(0, Number(file.dataset.maxBytes) + 1), chosen.name);
  } else if (text.value.trim()) {
    detail.formData.delete("text");
    detail.formData.set("file", new Blob([text.value]), "pasted.txt");
    detail.formData.set("pasted", "true");
  }
});
