// The addresses of the seats that this browser has held, so that the server's root leads back to
// one. Unlike a cookie, local storage is kept apart for each port.
export const ROOT = new URL("..", import.meta.url);
const KEY = `seats at ${ROOT.pathname}`;
const MOST = 12;

function stored() {
  return JSON.parse(localStorage.getItem(KEY) ?? "[]");
}

export function rememberSeat() {
  const seat = { address: new URL(".", location).href, isGm: document.body.classList.contains("gm") };
  const others = stored().filter(({ address }) => address !== seat.address);
  localStorage.setItem(KEY, JSON.stringify([seat, ...others].slice(0, MOST)));
}

// The GM's first, and then the newest.
export function knownSeats() {
  return stored()
    .sort((one, other) => other.isGm - one.isGm)
    .map(({ address }) => address);
}
