// What this browser keeps: who it is, its settings, and whether its money is hidden.

// Where storage is forbidden, a guest is still the same guest for as long as the page is open.
/** @type {Record<string, string>} */
const memory = {};

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`kuhhandel.${key}`) ?? memory[key] ?? "";
  } catch {
    return memory[key] ?? "";
  }
}

/** @param {string} key @param {string} value */
export function keep(key, value) {
  memory[key] = value;
  try {
    localStorage.setItem(`kuhhandel.${key}`, value);
  } catch {
    // It is still in memory.
  }
}

// Not a cookie, which would go to every other server on the host's machine as well.
export function secret() {
  if (!/^[0-9a-f]{32}$/.test(recall("secret"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    keep("secret", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("secret");
}

/** @returns {Record<string, unknown>} */
export function settings() {
  try {
    return JSON.parse(recall("settings")) ?? {};
  } catch {
    return {};
  }
}

/** For this tab alone, so that it outlasts a reload and is gone by the next evening.
 * @param {"last-result" | "draft"} key @param {unknown} value */
export function keepInTab(key, value) {
  try {
    sessionStorage.setItem(`kuhhandel.${key}`, JSON.stringify(value));
  } catch {
    // It is still on the page.
  }
}

/** @param {"last-result" | "draft"} key */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`kuhhandel.${key}`) ?? "null");
  } catch {
    return null;
  }
}
