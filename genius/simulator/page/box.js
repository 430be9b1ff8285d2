// Draws what the pins and the LCD say, and sends presses back. There is no game here.
import { listen } from "./controls.js";
import { drawLcd } from "./lcd.js";
import { sound } from "./sound.js";

const $ = (id) => document.getElementById(id);
const buttons = [...document.querySelectorAll("#box button")];
const pads = [...document.querySelectorAll(".pad")];
let socket;

function draw({ buttons: down, leds, hz, duty, lcd }) {
  for (const button of buttons) {
    button.hidden = !(button.id in down);
    button.classList.toggle("down", Boolean(down[button.id]));
  }
  // The eye sees a dimmed LED as brighter than its duty.
  pads.forEach((pad, index) => {
    pad.style.setProperty("--main-lit", Math.sqrt(leds[index]));
    pad.style.setProperty("--second-lit", Math.sqrt(leds[index + pads.length] ?? 0));
  });
  sound(hz, $("sound").checked ? duty : 0);
  $("piezo").classList.toggle("sounding", duty > 0);
  $("bezel").hidden = !lcd;
  if (lcd) {
    drawLcd($("lcd"), lcd);
    const text = lcd.rows.join("\n");
    if ($("text").textContent !== text) $("text").textContent = text;
  }
}

function setOnline(online) {
  $("box").classList.toggle("offline", !online);
  $("note").textContent = online ? "Pads: click, 1 to 4, or Q W A S" : "The box is off. Waiting…";
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/box`);
  socket.onopen = () => setOnline(true);
  socket.onmessage = (message) => draw(JSON.parse(message.data));
  socket.onclose = () => {
    setOnline(false);
    sound(0, 0);
    setTimeout(connect, 1000);
  };
}

listen(buttons, (button, down) => {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ button: button.id, down }));
});
connect();
