// What the browser tests use to act on a page as a reader would. `say` reports to the test.
"use strict";

const find = (selector) => [...document.querySelectorAll(selector)];
const seen = (selector) => find(selector).filter((element) => element.checkVisibility());
const texts = (selector) => seen(selector).map((element) => element.textContent).join(",");
const press = (selector, text) => seen(selector).find((it) => it.textContent.includes(text)).click();

function type(text) {
  const input = seen("input")[0];
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

function say(answer) {
  const line = document.body.appendChild(document.createElement("samp"));
  line.textContent = encodeURIComponent(answer);
}
