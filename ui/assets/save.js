// Saves what the stage shows now: its picture as SVG or PNG, and its tables as CSV.

function download(content, extension) {
  const link = document.createElement("a");
  link.download = `${location.pathname.split("/").pop() || "lexiscope"}.${extension}`;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The row labels beside a scrolling plot are HTML, so they are written into the copy.
function gutterLabels(root) {
  const box = root.querySelector(".gutter").getBoundingClientRect();
  const zoom = root.currentCSSZoom ?? 1;
  return Array.from(root.querySelectorAll(".gutter > span"), (label) => {
    const [place, style] = [label.getBoundingClientRect(), getComputedStyle(label)];
    const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
    const [x, y] = [(place.left + place.right) / 2 - box.left, (place.top + place.bottom) / 2 - box.top];
    text.textContent = label.innerText.replaceAll("\n", " ");
    text.setAttribute("transform", `translate(${x / zoom} ${y / zoom}) rotate(${parseFloat(style.rotate) || 0})`);
    text.style.cssText = `fill:${style.color};font:13px sans-serif;text-anchor:middle;dominant-baseline:central`;
    return text;
  });
}

async function pictureOf(root, layout) {
  const [plot, drawing] = [root.querySelector(".plot"), root.querySelector(".tables svg")];
  let svg;
  if (drawing) {
    svg = drawing.cloneNode(true);
    const copies = svg.querySelectorAll("*");
    drawing.querySelectorAll("*").forEach((part, i) => {
      const style = getComputedStyle(part);
      const names = ["fill", "stroke", "stroke-width", "font-size", "font-weight", "text-anchor", "dominant-baseline"];
      copies[i].style.cssText = names.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";");
    });
    for (const side of ["width", "height"]) svg.setAttribute(side, svg.viewBox.baseVal[side]);
    svg.style.fontFamily = "sans-serif";
  } else {
    const size = { width: plot.layout.width, height: layout.height };
    const text = await window.Plotly.toImage({ data: plot.shown, layout }, { format: "svg", imageDataOnly: true, ...size });
    svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    svg.append(...gutterLabels(root));
  }
  const paper = document.createElementNS(svg.namespaceURI, "rect");
  const colour = getComputedStyle(root.querySelector(".copy")).backgroundColor;
  Object.entries({ width: "100%", height: "100%", fill: colour }).forEach((pair) => paper.setAttribute(...pair));
  svg.prepend(paper);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

async function asPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

// As in ui/exports.py, a text that a spreadsheet would run as a formula starts with a quote.
function csvCell(cell) {
  const text = cell.textContent.trim();
  const plain = text.replaceAll("−", "-").replace(/,(?=\d{3})/g, "");
  const value = /^-?\d*\.?\d+(e[-+]?\d+)?%?$/.test(plain) ? plain : text.replace(/^[=+\-@]/, "'$&");
  return `"${value.replaceAll('"', '""')}"` + ",".repeat(cell.colSpan - 1);
}

function asCsv(tables) {
  const lines = (table) => Array.from(table.rows, (row) => Array.from(row.cells, csvCell).join(",")).filter(Boolean);
  return new Blob(["\ufeff", tables.map((table) => lines(table).join("\r\n")).join("\r\n\r\n")], { type: "text/csv" });
}
