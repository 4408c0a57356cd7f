// The second level of the menu opens by itself. This closes it on Escape, and when a click or the focus goes elsewhere.
const openMenu = () => document.querySelector(/** @type {"details"} */ (".submenu[open]"));

for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const menu = openMenu();
    if (menu && target instanceof Node && !menu.contains(target)) menu.open = false;
  });
}

document.addEventListener("keydown", ({ key }) => {
  const menu = openMenu();
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
