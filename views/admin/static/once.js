// A double click sends a form once. A browser would show only the second answer, which is a refusal
// ("this link has been used") or a second copy of what the first one made.

/** After this long the same form can be sent again, in case its answer was stopped or lost. */
const patience = 10_000;

let last = { click: "", at: 0 };

// On the window, so that it comes after the scripts that put a form off.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [name, value instanceof File ? value.name : value]);
  const click = JSON.stringify([event.submitter?.getAttribute("formaction") ?? form.getAttribute("action"), fields]);
  if (click === last.click && event.timeStamp - last.at < patience) event.preventDefault();
  else last = { click, at: event.timeStamp };
});

// The Back button can bring this page back as it was left.
addEventListener("pagehide", () => (last.click = ""));
