// Browsers turn a form that posts to mailto: into "name=value" lines. This writes a readable letter instead.
for (const form of document.forms) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = [...form.querySelectorAll("label")].map((label) => {
      const field = /** @type {HTMLInputElement} */ (label.control);
      return `${label.textContent?.trim()}\r\n${field.value.replace(/\n/g, "\r\n")}`;
    });
    location.href = `${form.action}&body=${encodeURIComponent(answers.join("\r\n\r\n"))}`;
  });
}
