// Put at the head of a report, this uses it as a reader would, and leaves what it saw in the page.
const seen = { errors: [], requests: [] };
addEventListener("error", (event) => seen.errors.push(event.message ?? "a resource failed"), true);
addEventListener("securitypolicyviolation", (event) => seen.requests.push(event.blockedURI));
console.error = console.warn = (message) => seen.errors.push(String(message));
const pause = () => new Promise((resolve) => setTimeout(resolve, 1500));
const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);

function clickOnGraph(gene) {
  const canvas = document.querySelector("#graph canvas");
  canvas.scrollIntoView();
  // Under virtual time no frame is drawn, and only what was drawn can be hit.
  graph.redraw();
  const { x, y } = graph.canvasToDOM(graph.getPosition(gene));
  const { left, top } = canvas.getBoundingClientRect();
  for (const type of ["pointerdown", "pointerup"]) {
    canvas.dispatchEvent(new PointerEvent(type, {
      bubbles: true, clientX: left + x, clientY: top + y, pointerType: "mouse", button: 0,
    }));
  }
}

addEventListener("load", async () => {
  try {
    await pause();
    seen.title = texts("h1");
    seen.drivers = texts("#drivers button");
    clickOnGraph(data.drivers[1]);
    await pause();
    seen.clicked = texts("#details h3");
    const search = document.getElementById("search");
    search.value = "IMG SRC";
    search.dispatchEvent(new Event("input"));
    seen.matches = texts("#matches button");
    document.querySelector("#matches button").click();
    await pause();
    seen.found = texts("#details h3");
    seen.targets = texts("#targets button");
    seen.curves = texts("#details svg").length;
    seen.images = document.images.length;
    let file = null;
    URL.createObjectURL = (blob) => { file = blob; return "#"; };
    HTMLAnchorElement.prototype.click = () => {};
    document.getElementById("download").click();
    seen.table = edgesAsText();
    seen.bytes = file.size;
    seen.requests.push(...performance.getEntriesByType("resource").map(({ name }) => name));
  } catch (error) {
    seen.errors.push(String(error));
  }
  document.documentElement.textContent = `SEEN${encodeURIComponent(JSON.stringify(seen))} `;
});
