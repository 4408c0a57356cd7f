// Everything here improves a page that already works without it.
import "./blocks.js";
import "./finder.js";
import { watchForms } from "./forms.js";
import "./lists.js";
import "./once.js";
import "./passkey.js";
import "./preview.js";
import { recover } from "./recovery.js";
import "./refresh.js";
import "./review.js";
import "./toolbar.js";
import "./upload.js";
import "./widgets.js";

watchForms();
void recover();
