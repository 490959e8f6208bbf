// Images for the tests, drawn in the browser.

/**
 * A landscape whose sky is flat. With `pieces`, a game's screenshot of it: the piece in each cell, null for the blank.
 * `cut` is the share of its width that the game shows.
 */
export async function paint(page, { pieces, columns, gap = 0, frame = 0, numbers = false, width = 600, cut = 1 } = {}) {
  const address = await page.evaluate(
    ({ pieces, columns, gap, frame, numbers, width, cut }) => {
      const canvas = (width, height) =>
        Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
      const picture = canvas(width, 600);
      let seed = 7;
      const random = (below) => ((seed = (seed * 48271) % 2147483647) / 2147483647) * below;
      for (let disc = 0; disc < 150; disc++) {
        picture.fillStyle = `hsl(${random(200)} 55% ${25 + random(45)}%)`;
        picture.beginPath();
        picture.arc(random(width), random(600), disc === 0 ? 2000 : 20 + random(70), 0, 7);
        picture.fill();
      }
      picture.fillStyle = "skyblue";
      picture.fillRect(0, 0, width / 2, 150);
      if (!pieces) return picture.canvas.toDataURL();

      const [rows, side, shown] = [pieces.length / columns, 410, width * cut];
      const screen = canvas(side + 2 * frame, side + 2 * frame);
      screen.fillRect(0, 0, 999, 999);
      Object.assign(screen, { filter: "brightness(0.95)", fillStyle: "white", font: "bold 26px sans-serif" });
      pieces.forEach((piece, cell) => {
        if (piece === null) return;
        const from = [
          (width - shown) / 2 + ((piece % columns) * shown) / columns,
          (Math.floor(piece / columns) * 600) / rows,
        ];
        const [x, y] = [
          frame + ((cell % columns) * side) / columns,
          frame + (Math.floor(cell / columns) * side) / rows,
        ];
        const to = [x + gap, y + gap, side / columns - 2 * gap, side / rows - 2 * gap];
        screen.drawImage(picture.canvas, ...from, shown / columns, 600 / rows, ...to);
        if (numbers) screen.fillText(piece + 1, x + 12, y + 34);
      });
      return screen.canvas.toDataURL("image/jpeg", 0.7);
    },
    { pieces, columns, gap, frame, numbers, width, cut },
  );
  return Buffer.from(address.split(",")[1], "base64");
}

export async function choose(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(`#choose-${name}`)]);
  await chooser.setFiles({ name: "image", mimeType: "application/octet-stream", buffer });
}

/**
 * An uncropped screenshot of numbered boards side by side, each given as "1 2/3 0". A "?" is a tile without its number.
 */
export async function screenshotOf(page, boards, { type = "image/png" } = {}) {
  const address = await page.evaluate(
    ({ boards, type }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 500 * boards.length, height: 800 });
      const screen = canvas.getContext("2d");
      const fill = (colour, ...box) => Object.assign(screen, { fillStyle: colour }).fillRect(...box);
      const write = (colour, ...text) => Object.assign(screen, { fillStyle: colour }).fillText(...text);
      fill("#eef", 0, 0, canvas.width, canvas.height);
      Object.assign(screen, { font: "bold 44px sans-serif", textAlign: "center", textBaseline: "middle" });
      write("#335", "Time 01:27", 250, 80);
      for (const [index, board] of boards.entries()) {
        const rows = board.split("/").map((row) => row.split(" "));
        const [left, top, side] = [50 + 500 * index, 200, 400 / rows[0].length];
        fill("#432", left - 4, top - 4, 408, side * rows.length + 8);
        for (const [row, tiles] of rows.entries()) {
          for (const [column, tile] of tiles.entries()) {
            const [x, y] = [left + column * side, top + row * side];
            if (tile !== "0") fill("#fd9", x + 4, y + 4, side - 8, side - 8);
            if (Number(tile) > 0) write("#321", tile, x + side / 2, y + side / 2);
          }
        }
      }
      return canvas.toDataURL(type);
    },
    { boards, type },
  );
  return Buffer.from(address.split(",")[1], "base64");
}
