// The token arrives after the #, so that it never crosses the network unencrypted.
const onward = document.querySelector("#onward");

function carryToken() {
  const token = location.hash.slice(1);
  if (/^\w+$/.test(token)) onward.search = `?token=${token}`;
}

function device(agent) {
  if (/Firefox/.test(agent)) return "firefox";
  if (/Android|CriOS/.test(agent)) return "android";
  if (/Chrome/.test(agent)) return "chrome";
  // An iPad calls itself a Mac.
  return /iPhone|iPad/.test(agent) || navigator.maxTouchPoints > 1 ? "ios" : "safari";
}

carryToken();
addEventListener("hashchange", carryToken);
const yours = document.getElementById(device(navigator.userAgent));
yours.open = true;
yours.parentElement.prepend(yours);
