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
