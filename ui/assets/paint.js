// Paints the moving traces of a scene on a canvas over Plotly's axes. Without a GPU, Plotly
// needs over 100 ms for a frame that this draws in under 10. It knows only what those scenes use:
// lines, round and x markers, upright bars and centred text.

const entities = document.createElement("textarea");

function decoded(text) {
  entities.innerHTML = text; // a textarea decodes entities, and makes no elements
  return entities.value;
}

function pixelsOf(plot, trace) {
  const axis = (id) => plot._fullLayout[id.replace(/^[xy]/, "$&axis")];
  const [across, down] = [axis(trace.xaxis ?? "x"), axis(trace.yaxis ?? "y")];
  return {
    x: (value) => across._offset + across.c2p(value),
    y: (value) => down._offset + down.c2p(value),
    box: [across._offset - 9, down._offset - 9, across._length + 18, down._length + 18],
  };
}

function paintLine(context, { x, y, line }, to) {
  context.beginPath();
  x.forEach((_, i) => {
    const joined = i > 0 && !Number.isNaN(x[i - 1]);
    if (!Number.isNaN(x[i])) context[joined ? "lineTo" : "moveTo"](to.x(x[i]), to.y(y[i]));
  });
  context.setLineDash(line.dash === "solid" ? [] : [line.width, 1.5 * line.width]);
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, lineJoin: "bevel" });
  context.stroke();
}

function paintMarkers(context, { x, y, marker }, to) {
  const radius = marker.size / 2;
  const lineWidth = Math.min(radius * (marker.symbol === "x" ? 0.75 : 0.4), 3);
  x.forEach((_, i) => {
    const [left, top] = [to.x(x[i]), to.y(y[i])];
    const colour = marker.colorscale?.[marker.color[i]][1] ?? marker.color;
    context.beginPath();
    if (marker.symbol === "x") {
      for (const slope of [radius, -radius]) {
        context.moveTo(left - radius, top - slope);
        context.lineTo(left + radius, top + slope);
      }
    } else context.arc(left, top, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth });
    context[(marker.symbol ?? "circle") === "circle" ? "fill" : "stroke"]();
  });
}

function paintBars(context, { x, y, width, marker }, to) {
  context.fillStyle = marker.color;
  x.forEach((_, i) => {
    const [left, right] = [to.x(x[i] - width / 2), to.x(x[i] + width / 2)];
    context.fillRect(left, to.y(y[i]), right - left, to.y(0) - to.y(y[i]));
  });
}

function paintText(context, { x, y, text, textfont }, to, layout) {
  context.font = `${textfont.weight ?? 400} ${textfont.size}px ${layout.font.family}`;
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { fillStyle: textfont.color, strokeStyle: layout.hoverlabel.bgcolor });
  context.lineWidth = 4;
  x.forEach((_, i) => {
    context.strokeText(decoded(text[i]), to.x(x[i]), to.y(y[i]));
    context.fillText(decoded(text[i]), to.x(x[i]), to.y(y[i]));
  });
}

function paint(canvas, plot, traces) {
  const { width, height } = plot.layout;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  const painters = { lines: paintLine, markers: paintMarkers, text: paintText };
  for (const trace of traces) {
    const to = pixelsOf(plot, trace);
    context.save();
    context.beginPath();
    context.rect(...to.box);
    context.clip();
    context.globalAlpha = trace.opacity ?? 1;
    (painters[trace.mode] ?? paintBars)(context, trace, to, plot.layout);
    context.restore();
  }
}
