// What a person would call a broken layout, found from the boxes that the browser has drawn.

/** Runs in the page. Lists words that overlap, and words or controls that no scrolling brings into view. */
export function layoutFaults(): string[] {
  const CONTROLS = "button, a, select, textarea, input:not(.unseen)";
  /** Glyphs are smaller than their line's box, and borders may touch. */
  const SLACK = 2;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set<string>();
  const name = (element: Element) => `"${(element.ariaLabel ?? element.textContent ?? "").slice(0, 30)}"`;

  /** The part of a box that is on show. What a box that scrolls leaves out can be reached. */
  function shown(element: Element, box: DOMRect): DOMRect | undefined {
    let { left, top, right, bottom } = box;
    let isReachable = false;
    for (let parent: Element | null = element; parent; parent = parent.parentElement) {
      const { overflowY, textOverflow, webkitLineClamp } = getComputedStyle(parent);
      if (overflowY === "visible" || parent === document.documentElement) continue;
      isReachable ||= overflowY === "auto" || textOverflow === "ellipsis" || webkitLineClamp !== "none";
      const frame = parent.getBoundingClientRect();
      const cut = Math.max(frame.left - left, frame.top - top, right - frame.right, bottom - frame.bottom);
      if (cut > SLACK && !isReachable) faults.add(`${name(element)} is cut off`);
      if (overflowY === "auto" && frame.height < Math.min(box.height, 24))
        faults.add(`${name(element)} has no room`);
      [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
      [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
      if (right <= left || bottom <= top) return undefined;
    }
    if (left < -SLACK || right > innerWidth + SLACK) faults.add(`${name(element)} is off the side`);
    return new DOMRect(left, top, right - left, bottom - top);
  }

  const parts: { element: Element; box: DOMRect }[] = [];
  for (const element of root.querySelectorAll("*")) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.closest("svg, .net *, .unseen"))
      continue;
    const boxes = element.matches(`${CONTROLS}, .net, .thumbnail, .lcd, .picture, .comparison`)
      ? [element.getBoundingClientRect()]
      : [];
    const narrowest = element.matches("[type=range]") ? 100 : 16;
    if (boxes[0] && (boxes[0].width < narrowest || boxes[0].height < 16))
      faults.add(`${name(element)} is too small`);
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      for (const { x, y, width, height } of range.getClientRects())
        boxes.push(new DOMRect(x, y + height / 5, width, height * 0.6));
    }
    for (const whole of boxes) {
      const box = shown(element, whole);
      if (box) parts.push({ element, box });
    }
  }
  // The corners of an unfolded cube are empty, so its faces stand for it.
  const solid = parts.flatMap((part) =>
    part.element.matches(".net")
      ? [...part.element.children].map((face) => ({ ...part, box: face.getBoundingClientRect() }))
      : [part],
  );
  solid.forEach(({ element, box: a }, at) => {
    for (const { element: other, box: b } of solid.slice(at + 1)) {
      const apart = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
      if (apart < -SLACK && !element.contains(other)) faults.add(`${name(element)} overlaps ${name(other)}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
