import { OLDEST } from "./browsers.js";

// A browser that lacks one of these only does without a nicety.
const HARMLESS = [
  "properties.accent-color",
  "properties.color-scheme",
  "properties.color-scheme.only_light",
  "properties.forced-color-adjust",
  // It has square corners there.
  "properties.outline",
  "properties.overscroll-behavior",
  "properties.scrollbar-color",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.focus-visible",
  "at-rules.media.forced-colors",
];
// The plugin does not look at units: those of containers, and of the viewport between a phone's bars.
const TOO_NEW = [/\d(cq[whib]|[dsl]v[wh])/];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: OLDEST, allow: { features: HARMLESS } }],
    "declaration-property-value-disallowed-list": { "/.*/": TOO_NEW },
  },
};
