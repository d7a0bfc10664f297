// What every board draws with.
const SVG = "http://www.w3.org/2000/svg";

// An SVG element. Strings and numbers become text nodes, so a name is never read as markup. Arrays of
// children are flattened, and a child or an attribute that is null, undefined or false is left out.
export function el(tag, attributes, ...children) {
  const given = (value) => value != null && value !== false;
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes ?? {})) if (given(value)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(given));
  return node;
}

// Moves a node through `frames`, and returns it. Draw the node as it ends up: the player skips the motion
// while scrubbing, and for a viewer who has asked for less. An animated `transform` hides the attribute.
export function moving(node, frames, duration, delay = 0, easing = "ease-out") {
  node.animate(frames, { duration, delay, easing, fill: "backwards" });
  return node;
}
