// Everything here improves a page that already works without it.
import { startBodies } from "./bodies.js";
import "./comments.js";
import "./finder.js";
import { watchForms } from "./forms.js";
import "./lists.js";
import "./once.js";
import "./passkey.js";
import "./preview.js";
import { recover } from "./recovery.js";
import "./refresh.js";
import "./review.js";
import "./scroll-together.js";
import "./upload.js";
import "./widgets.js";
import { followLink, startView } from "./writing-view.js";

watchForms();
void recover();
startView();
void startBodies().then(followLink);
