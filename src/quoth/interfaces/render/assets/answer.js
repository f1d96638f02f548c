// Copy buttons: of a block of code, or of the whole answer.
async function copyText(button, text) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // Browsers offer the clipboard only to local and https pages.
    button.textContent = "Not allowed here";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) {
    copyText(button, button.dataset.copy || button.parentNode.querySelector("code").textContent);
  }
});
