/** @file Drives the console in Chromium. `npm test -- WORDS…` runs only the tests whose names hold one of the words. */
import "./editing.js";
import "./results.js";
import "./maps.js";
import "./colouring.js";
import "./charts.js";
import "./freshness.js";
import "./imports.js";
import "./logins.js";
import "./shared-views.js";
import "./recomputing.js";
import "./lending.js";
