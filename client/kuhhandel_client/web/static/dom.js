// Elements as plain data, and the least change that makes the document match them. Elements stay
// in place between frames, so a finger or the focus on one is not lost. Text is never parsed.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @typedef {object} Special
 * @property {unknown} [key] An element is made anew when this changes, which restarts animations.
 * @property {Record<string, string | number>} [vars] CSS custom properties.
 * @property {Action | false} [press] What a tap does.
 * @typedef {Special & Record<string, unknown>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Tag
 * @typedef {Tag | string | number | false | null | undefined} Child
 * @typedef {import("./connection.js").Press | (() => void)} Action
 */

/** @type {WeakMap<Node, Child>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as "div.card.large".
 * @param {Props | null} [props] Attributes. False and undefined leave one out.
 * @param {...(Child | Child[])} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...given] = selector.split(".");
  const names = [...given, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || false }, children: children.flat() };
}

/** The names whose condition holds. @param {Record<string, unknown>} conditions */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * Draws again only for other arguments. A frame keeps the parts of a view that did not change.
 * @template {unknown[]} A
 * @param {(...parts: A) => Tag} draw
 * @returns {(...parts: A) => Tag}
 */
export function cached(draw) {
  /** @type {{parts: A, tag: Tag} | undefined} */
  let last;
  return (...parts) => {
    if (!last || parts.some((part, at) => part !== last?.parts[at])) {
      last = { parts, tag: draw(...parts) };
    }
    return last.tag;
  };
}

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    const next = node?.nextSibling ?? null;
    if (node && fits(node, child)) {
      update(node, child);
    } else {
      const made = create(parent, child);
      update(made, child);
      if (node) node.replaceWith(made);
      else parent.append(made);
    }
    node = next;
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** What a tap on this element, or inside it, does. @param {EventTarget | null} target */
export function actionAt(target) {
  for (let at = target instanceof Element ? target : null; at; at = at.parentElement) {
    const tag = drawn.get(at);
    if (isTag(tag) && tag.props.press !== undefined) {
      return tag.props.press ? { element: at, action: tag.props.press } : null;
    }
  }
  return null;
}

/** @param {Child} child @returns {child is Tag} */
function isTag(child) {
  return typeof child === "object" && child !== null;
}

/** @param {Node} node @param {Child} child */
function fits(node, child) {
  const old = drawn.get(node);
  if (!isTag(old) || !isTag(child)) return !isTag(old) && !isTag(child);
  return old.tag === child.tag && old.props.key === child.props.key;
}

/** What is not drawn is empty text, so that its neighbours keep their places.
 * @param {Element} parent @param {Child} child */
function create(parent, child) {
  if (!isTag(child)) return document.createTextNode("");
  const drawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {Node} node @param {Child} child */
function update(node, child) {
  const old = drawn.get(node);
  if (old === child) return;
  drawn.set(node, child);
  if (!isTag(child)) {
    node.nodeValue = child || child === 0 ? String(child) : "";
  } else if (node instanceof HTMLElement || node instanceof SVGElement) {
    setAttributes(node, isTag(old) ? old.props : {}, child.props);
    render(node, child.children);
  }
}

/** @param {HTMLElement | SVGElement} element @param {Props} old @param {Props} props */
function setAttributes(element, old, props) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (value === old[name] || ["key", "vars", "press"].includes(name)) continue;
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
    if (name === "value" && element instanceof HTMLInputElement) element.value = String(value);
  }
  for (const name of Object.keys({ ...old.vars, ...props.vars })) {
    const value = props.vars?.[name];
    if (value !== old.vars?.[name]) element.style.setProperty(`--${name}`, String(value ?? ""));
  }
}
