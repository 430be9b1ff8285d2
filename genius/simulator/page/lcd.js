// The dot matrix. A cell is a character of the ROM, or the eight rows of a custom glyph.

// From "!" to "}": seven rows of five dots each, a base-32 digit to a row.
const ROM = `
  4444404 aaa0000 aavavaa 4fke5u4 op248j3 cik8lid 4480000 2488842 8422248 04lel40 044v440 0000c48
  000v000 00000cc 01248g0 ehjlphe 4c4444e eh1248v v2421he 26aiv22 vgu11he 68guhhe v124888 ehhehhe
  ehhf12c 0cc0cc0 0cc0c48 248g842 00v0v00 8421248 eh12404 eh1dlle ehhvhhh uhhuhhu ehggghe sihhhis
  vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic hikokih ggggggv hrllhhh hhpljhh ehhhhhe uhhuggg
  ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllla hha4ahh hhha444 v1248gv e88888e 0g84210
  e22222e 4ah0000 000000v 8420000 00e1fhf ggmphhu 00egghe 11djhhf 00ehvge 698s888 0fhhf1e ggmphhh
  40c444e 20622ic ggikoki c44444e 00qllhh 00mphhh 00ehhhe 00uhugg 00djf11 00mpggg 00ege1u 88s8896
  00hhhjd 00hhha4 00hhlla 00ha4ah 00hhf1e 00v248v 2448442 4444444 8442448`.trim().split(/\s+/);

const DOT = 8;
const MARGIN = 3;
const COLOURS = {
  lit: { glass: "#9bcb2f", off: "#8fbe29", on: "#15240a" },
  dark: { glass: "#2f3a1b", off: "#2c3719", on: "#141b0b" },
};
let drawn;

function bitmap(cell) {
  if (Array.isArray(cell)) return cell;
  return [...(ROM[cell.charCodeAt(0) - 33] ?? "")].map((digit) => parseInt(digit, 32));
}

export function drawLcd(canvas, { cells, backlight }) {
  const frame = JSON.stringify([cells, backlight]);
  if (frame === drawn) return;
  drawn = frame;
  const colours = backlight ? COLOURS.lit : COLOURS.dark;
  canvas.width = (cells[0].length * 6 - 1 + 2 * MARGIN) * DOT;
  canvas.height = (cells.length * 9 - 1 + 2 * MARGIN) * DOT;
  const pen = canvas.getContext("2d");
  pen.fillStyle = colours.glass;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  cells.forEach((row, line) => row.map(bitmap).forEach((dots, column) => {
    for (let y = 0; y < 8; y++) {
      for (let x = 0; x < 5; x++) {
        pen.fillStyle = (dots[y] >> (4 - x)) & 1 ? colours.on : colours.off;
        pen.fillRect((MARGIN + column * 6 + x) * DOT, (MARGIN + line * 9 + y) * DOT, DOT - 1, DOT - 1);
      }
    }
  }));
}
