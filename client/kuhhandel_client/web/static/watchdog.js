// Says so if the browser is too old, and loads the page again if one of its files did not arrive.
// It must run in any browser, so it is ES5. The host puts it into index.html.
(function () {
  "use strict";

  var SECONDS_TO_LOAD = 10;
  var root = document.documentElement;
  var retrying = false;

  // Chromium has all of these from 85 on, and iOS from 14.5.
  if (!("replaceAll" in String.prototype && "AudioContext" in window)) {
    root.className = "too-old";
    document.addEventListener("DOMContentLoaded", function () {
      var advice = document.getElementById("too-old");
      if (advice) advice.removeAttribute("hidden");
    });
    return;
  }

  // Reloading while the host is out of reach would leave the browser's own error page.
  function reloadOnceTheHostAnswers() {
    var request = new XMLHttpRequest();
    request.open("GET", "/icon.svg");
    request.timeout = 3000;
    request.onloadend = function () {
      if (request.status === 200) location.reload();
      else setTimeout(reloadOnceTheHostAnswers, 1000);
    };
    request.send();
  }

  function retry() {
    if (!retrying) setTimeout(reloadOnceTheHostAnswers, 1000);
    retrying = true;
  }

  /** @param {Event} event */
  function noteFailure(event) {
    var file = event.target;
    if (file instanceof HTMLScriptElement) retry();
    if (file instanceof HTMLLinkElement && file.rel === "stylesheet") retry();
  }

  addEventListener("error", noteFailure, true);
  setTimeout(function () {
    if (!root.classList.contains("started")) retry();
  }, SECONDS_TO_LOAD * 1000);
})();
