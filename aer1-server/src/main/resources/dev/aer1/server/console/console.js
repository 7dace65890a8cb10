// Comforts only: every view works without this script.

/** Replaces a part that is still being worked out with its newer self, until it is done. @param {Element} part */
function refresh(part) {
  const request = new XMLHttpRequest();
  request.open("GET", part.getAttribute("data-pending") || location.href);
  request.responseType = "document";
  request.onloadend = () => {
    const newer = request.response?.getElementById(part.id);
    if (!newer) return part.classList.add("stalled");
    if (newer.hasAttribute("data-pending")) {
      // The part stays in place, and with it the reader's focus.
      part.querySelector(".progress")?.replaceWith(newer.querySelector(".progress") ?? "");
      setTimeout(refresh, 1000, part);
    } else {
      part.replaceChildren(...newer.childNodes);
      part.removeAttribute("data-pending");
      if (newer.dataset.verdict) part.dataset.verdict = newer.dataset.verdict;
    }
  };
  request.send();
}

for (const part of document.querySelectorAll("[data-pending]")) setTimeout(refresh, 300, part);

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    document.querySelector("input[type=search]")?.select();
  }
});

// Empty filters stay out of the address, which people copy.
addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
});
