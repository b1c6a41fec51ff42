// Which function draws which view.

import { charts } from "./charts.js";
import { menuDialog, reading, textPrompt, wholeLog } from "./dialogs.js";
import { lobby } from "./lobby.js";
import { result } from "./result.js";
import { review } from "./review.js";
import { table } from "./table.js";

/** @typedef {Record<string, (view: never) => import("../dom.js").Tag>} Catalogue */

/** @type {Catalogue} */
const SCREENS = {
  LobbyView: lobby,
  TableView: table,
  ResultView: result,
  ReviewView: review,
  ChartsView: charts,
};
/** @type {Catalogue} */
const DIALOGS = {
  MenuDialogView: menuDialog,
  TextPromptView: textPrompt,
  ReadingView: reading,
  WholeLogView: wholeLog,
};

/** @param {string} kind */
export function isDialog(kind) {
  return kind in DIALOGS;
}

/** @param {import("../state.js").Page} page */
export function drawView({ id, kind, view }) {
  const draw = SCREENS[kind] ?? DIALOGS[kind];
  if (!draw) throw new Error(`Nothing draws a ${kind}`);
  const tag = draw(/** @type {never} */ (view));
  return isDialog(kind) ? { ...tag, props: { ...tag.props, key: id } } : tag;
}
