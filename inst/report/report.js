// The report's search, graph and tables. R/report-data.R writes what is read here.
// Names reach the page only as text nodes and canvas labels, never as markup.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { genes, edges, curves } = data;
const byId = (id) => document.getElementById(id);
const PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"];
const SHOWN = { leaders: 8, eachLeader: 6, targets: 25, regulators: 6, curves: 4, matches: 12 };

// Each gene's edges, best first.
const outgoing = genes.map(() => []);
const incoming = genes.map(() => []);
edges.score.forEach((_, edge) => {
  outgoing[edges.regulator[edge]].push(edge);
  incoming[edges.target[edge]].push(edge);
});

function element(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.append(...children);
  return node;
}

function geneButton(gene) {
  const button = element("button", genes[gene]);
  button.className = "gene";
  button.onclick = () => showGene(gene);
  return button;
}

const graph = new vis.Network(byId("graph"), {}, {
  layout: { randomSeed: 1 },
  nodes: { shape: "dot", borderWidth: 0, font: { size: 15, strokeWidth: 4 } },
  edges: { smooth: { type: "curvedCW", roundness: 0.1 } },
  physics: {
    solver: "forceAtlas2Based",
    forceAtlas2Based: { springLength: 120, centralGravity: 0.015 },
    stabilization: { iterations: 250 },
  },
  // The wheel scrolls the page.
  interaction: { zoomView: false },
});
graph.on("click", (event) => event.nodes.length > 0 && showGene(event.nodes[0]));
graph.on("stabilizationIterationsDone", () => graph.setOptions({ physics: false }));

function drawGraph(shown, central) {
  const ends = shown.flatMap((edge) => [edges.regulator[edge], edges.target[edge]]);
  const best = Math.max(...shown.map((edge) => edges.score[edge]));
  graph.setOptions({ physics: true });
  graph.setData({
    nodes: [...new Set([...central, ...ends])].map((gene) => ({
      id: gene,
      label: genes[gene],
      size: central.includes(gene) ? 20 : 8,
      font: { size: central.includes(gene) ? 22 : 15 },
      color: outgoing[gene].length > 0 ? "#F0C929" : "#999999",
    })),
    edges: shown.map((edge) => ({
      from: edges.regulator[edge],
      to: edges.target[edge],
      width: 0.5 + (2.5 * edges.score[edge]) / best,
      color: [PALETTE[0], "#808080", PALETTE[1]][edges.sign[edge] + 1],
      arrows: { to: { enabled: true, scaleFactor: 0.6, type: edges.sign[edge] < 0 ? "bar" : "arrow" } },
    })),
  });
}

function effect(edge) {
  return ["represses", "", "activates"][edges.sign[edge] + 1];
}

function edgeTable(title, list, side) {
  if (list.length === 0) {
    return [];
  }
  const row = (cell, values) => element("tr", ...values.map((value) => element(cell, value)));
  const headings = ["Gene", "Effect", "Score", "Regulon", ...(edges.q ? ["q-value"] : [])];
  const table = element("table", row("th", headings), ...list.map((edge) => row("td", [
    geneButton(side[edge]), effect(edge), edges.score[edge].toPrecision(2),
    data.bases[edges.basis[edge]], ...(edges.q ? [edges.q[edge] ?? ""] : []),
  ])));
  table.id = title.toLowerCase();
  return [element("h4", title), table];
}

// One lineage's curves, each from its gene's lowest level to its highest.
function lineagePicture(lineage, shown) {
  const { time, support } = curves.lineages[lineage];
  const first = curves.lineages.slice(0, lineage).reduce((sum, { time }) => sum + time.length, 0);
  const last = time.length - 1;
  const x = (point) => 35 + (315 * (time[point] - time[0])) / (time[last] - time[0]);
  const y = (gene, point) => 100 - 2.2 * (curves.levels[gene].charCodeAt(first + point) - 48);
  const lines = shown.flatMap((gene, index) => time.slice(1).map((_, point) => shape("line", {
    x1: x(point), y1: y(gene, point), x2: x(point + 1), y2: y(gene, point + 1),
    stroke: PALETTE[index], "stroke-width": index === 0 ? 3 : 1.3,
    opacity: 0.12 + 0.88 * Math.min(support[point], support[point + 1]),
  })));
  const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, text);
  const name = curves.names.length > 1 ? `, ${curves.names[lineage]}` : "";
  return shape("svg", { viewBox: "0 0 360 122", role: "img" },
    shape("path", { d: "M35 8V104H350", fill: "none", stroke: "#bbb" }), ...lines,
    label(31, 16, "end", "high"), label(31, 102, "end", "low"),
    label(35, 117, "start", Number(time[0].toPrecision(3))),
    label(350, 117, "end", Number(time[last].toPrecision(3))),
    label(192, 117, "middle", curves.clock + name));
}

function curvePictures(gene) {
  if (!curves) {
    return [];
  }
  const shown = [gene, ...outgoing[gene].slice(0, SHOWN.curves).map((edge) => edges.target[edge])];
  const legend = element("p", ...shown.map((gene, index) => {
    const key = element("span", `${genes[gene]} (${curves.least[gene]} to ${curves.most[gene]}) `);
    key.style.color = PALETTE[index];
    return key;
  }));
  return [legend, ...curves.names.map((_, lineage) => lineagePicture(lineage, shown))];
}

function standing(gene) {
  const place = data.drivers.indexOf(gene);
  if (place < 0) {
    return "This gene was not tried as a regulator.";
  }
  const rank = data.ranks[place];
  return rank === null ? "There is no evidence that it drives the process."
    : `Regulator of rank ${rank}. Evidence: ${data.evidence[place]}.`;
}

function showGene(gene) {
  byId("details").replaceChildren(
    element("h3", genes[gene]), element("p", standing(gene)), ...curvePictures(gene),
    ...edgeTable("Targets", outgoing[gene], edges.target),
    ...edgeTable("Regulators", incoming[gene], edges.regulator));
  byId("details").scrollTop = 0;
  drawGraph([...outgoing[gene].slice(0, SHOWN.targets), ...incoming[gene].slice(0, SHOWN.regulators)], [gene]);
}

function showLeaders() {
  const leaders = data.drivers.slice(0, SHOWN.leaders);
  const best = (gene) => {
    const own = outgoing[gene].slice(0, SHOWN.eachLeader);
    return own.filter((edge) => edges.score[edge] >= edges.score[own[0]] / 3);
  };
  drawGraph(leaders.flatMap(best), leaders);
  byId("details").replaceChildren(
    element("h3", "Leading regulators"), ...leaders.map((gene) => element("p", geneButton(gene))));
}

// The gene of that very name first, then those that start so, then the rest.
function findGenes(text) {
  const wanted = text.trim().toLowerCase();
  const closeness = (name) => (name === wanted) + name.startsWith(wanted) + name.includes(wanted);
  return genes
    .map((name, gene) => ({ gene, fit: wanted ? closeness(name.toLowerCase()) + (name === text) : 0 }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .slice(0, SHOWN.matches)
    .map(({ gene }) => gene);
}

// The fields are already quoted, and safe from being run by a spreadsheet.
function edgesAsText() {
  const lines = edges.score.map((score, edge) => [
    data.fields[edges.regulator[edge]], data.fields[edges.target[edge]], score, edges.sign[edge],
    data.bases[edges.basis[edge]], ...(edges.q ? [edges.q[edge]] : []),
  ].join(","));
  return [`regulator,target,score,sign,regulon${edges.q ? ",q_value" : ""}`, ...lines, ""].join("\n");
}

byId("search").oninput = ({ target }) => {
  const found = findGenes(target.value);
  byId("matches").replaceChildren(
    ...found.map(geneButton), found.length === 0 && target.value ? "No such gene in this network." : "");
};
byId("search").onkeydown = ({ key, target }) => {
  const [gene] = findGenes(target.value);
  if (key === "Enter" && gene !== undefined) {
    showGene(gene);
  }
};
byId("overview").onclick = showLeaders;
byId("download").onclick = () => {
  const link = element("a");
  // The mark at the start tells Excel that this is UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", edgesAsText()], { type: "text/csv" }));
  link.download = "edges.csv";
  link.click();
};
document.querySelectorAll("#drivers button").forEach((button, place) => {
  button.onclick = () => {
    showGene(data.drivers[place]);
    byId("search").scrollIntoView();
  };
});
showLeaders();
