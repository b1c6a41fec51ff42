// Whether there is a mouse or a keyboard. Some phones claim a mouse, so this goes by what is used.

const root = document.documentElement;

export function listen() {
  root.classList.toggle("keyboard", navigator.maxTouchPoints === 0);
  addEventListener("pointerover", ({ pointerType }) => {
    root.classList.toggle("mouse", pointerType === "mouse");
  });
  addEventListener("pointerdown", () => root.classList.remove("using-keys"));
}

/** A key was pressed outside a text field, which a phone's own keyboard cannot do. */
export function noteKey() {
  root.classList.add("keyboard", "using-keys");
}

export function hasKeyboard() {
  return root.classList.contains("keyboard");
}
